"""Which types implement which interfaces, as the compiler decides it."""
