"""Derives the conventional name of a package from its import path."""

import re
from functools import cache

_VERSION = re.compile(r"v\d+")


@cache
def usual_names(path: str) -> tuple[str, ...]:
    """Return the names that the package at a path is likely to have, the most literal first."""
    *parents, last = path.split("/")
    names = [last]
    if parents and _VERSION.fullmatch(last):  # A major version, or an API's: both are in use.
        last = parents[-1]
    bare = re.sub(r"^go[-.]|[-.]go$|\.git$", "", re.sub(r"\.v\d+$", "", last))
    names += [last, bare]
    return tuple(dict.fromkeys(name for name in names if name.isidentifier()))
