"""Describes the standard library, from tables that `tools/stdtable` generates."""
