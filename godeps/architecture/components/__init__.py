"""Tells which component each package is in: as declared, or as the folders suggest."""
