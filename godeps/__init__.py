"""The exact type graph of a Go repository, with no Go toolchain."""

__version__ = "0.1.0"
