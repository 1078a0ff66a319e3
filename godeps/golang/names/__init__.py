"""Resolves the names of types for the fast tier, without checking any expression."""
