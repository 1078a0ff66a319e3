"""Decides which declarations share a part, by multilevel partitioning of an acyclic graph."""
