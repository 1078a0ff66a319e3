"""Compares two graphs, and recognises what was only renamed."""
