"""Resolves a name that the user typed, in one order for every command."""
