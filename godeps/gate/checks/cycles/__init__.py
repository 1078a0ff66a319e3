"""The check for cycles, which runs once for each level."""
