"""Diagrams in documentation: declared files, marked blocks, Python-Markdown and Sphinx."""
