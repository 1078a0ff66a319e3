"""`godeps diff`, from its arguments to the review of two revisions."""
