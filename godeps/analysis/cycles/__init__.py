"""Finds the cycles of a graph, and the edges to cut to remove them."""
