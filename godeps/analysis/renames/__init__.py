"""Tells which nodes of one revision are those of another, renamed or moved."""
