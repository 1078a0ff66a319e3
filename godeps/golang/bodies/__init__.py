"""Function bodies and the other package-level declarations: what they name, and their graphs."""
