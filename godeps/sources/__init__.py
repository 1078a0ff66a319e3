"""Reads files from a folder or from git, and provides the disk cache and worker processes."""
