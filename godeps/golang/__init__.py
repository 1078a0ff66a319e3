"""All that knows Go: per-file facts, and the program that they add up to."""
