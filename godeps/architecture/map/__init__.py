"""What a map shows besides its boxes and arrows."""
