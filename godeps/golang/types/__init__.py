"""Resolves names and compares types, as go/types does."""
