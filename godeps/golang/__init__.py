"""Reads Go source and builds its graphs.

Data flows from `scan/` through `cache/` and `load/` to `graphs/`. What needs more than declared
names takes the way through `syntax/`, `types/` and `check/`. All of them may use facts.py.
"""
