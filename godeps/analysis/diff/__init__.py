"""Compares two graphs."""
