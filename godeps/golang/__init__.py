"""Reads Go source into graphs.

Each folder imports only those after it: graphs, types, load, cache, parse, then build and stdlib.
All of them may use facts.py.
"""
