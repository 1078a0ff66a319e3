"""Answers questions about single symbols, and checks only the code whose text has their names."""
