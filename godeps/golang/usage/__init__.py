"""Finds the code that relies on an edge or an import, from the checker's uses."""
