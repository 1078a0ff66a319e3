"""Turns the bytes of one Go file into its facts, as go/parser does. Only this knows tree-sitter."""
