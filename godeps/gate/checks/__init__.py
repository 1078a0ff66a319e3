"""The checks. Each flags edges of one revision, and explains those that turn out to be new."""
