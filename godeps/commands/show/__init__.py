"""`godeps show`, from a name to what is told about it."""
