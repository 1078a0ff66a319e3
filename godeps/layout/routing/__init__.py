"""The algorithms that draw the edges between nodes that are already placed."""
