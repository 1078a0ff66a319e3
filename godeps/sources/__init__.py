"""Reads files from a folder or a git commit, and provides the disk cache and worker processes."""
