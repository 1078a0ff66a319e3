"""The check for the `[[rule]]` sections of godeps.toml."""
