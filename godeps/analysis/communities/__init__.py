"""Clusters a graph into communities, and names them."""
