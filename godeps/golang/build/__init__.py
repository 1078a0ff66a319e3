"""Decides which files and packages are in a build, as go/build does."""
