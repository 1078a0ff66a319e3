"""Keeps the facts of files, so that each content is parsed only once."""
