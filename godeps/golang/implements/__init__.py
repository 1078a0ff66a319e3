"""Finds which types implement which interfaces, and how a change alters that."""
