"""Puts the answers of `why`, `report` and `diff` into words, through one document model."""
