"""The baseline: its format, where it lies, and how it is rewritten without losing a comment."""
