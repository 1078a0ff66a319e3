"""Matches the ids of nodes against globs from the config."""

from collections.abc import Iterable
from fnmatch import fnmatchcase


def matches_any(node_id: str, globs: Iterable[str]) -> bool:
    """Match a full id. In these globs, `*` also matches `/` and `.`."""
    return any(fnmatchcase(node_id, glob) for glob in globs)
