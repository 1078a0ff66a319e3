"""Holds one function for each use case. None of them prints, or knows the command line."""
