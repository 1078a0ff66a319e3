"""Builds the graph of a program, with one builder for each level."""
