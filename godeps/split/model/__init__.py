"""Holds what the planner knows of a package, and what can be inferred from that alone."""
