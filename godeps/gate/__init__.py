"""Runs the checks of `godeps check`, and tells which of their findings are new."""
