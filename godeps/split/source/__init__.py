"""Reads what the planner must know of a package's Go source, beyond its graph."""
