"""Answers questions about a graph with pure functions, which touch neither disk nor terminal."""
