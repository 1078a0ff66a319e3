"""Defines the options, and reads their values from flags and godeps.toml."""
