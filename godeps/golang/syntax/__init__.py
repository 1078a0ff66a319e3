"""Gives the checker a file's declarations, and a syntax tree for each that keeps byte offsets."""
