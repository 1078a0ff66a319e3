"""The algorithms that decide where cards, nodes and labels go."""
