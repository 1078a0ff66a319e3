"""Tells an application, whose packages no other project imports, from a library."""

import re

from godeps.analysis.search import reached
from godeps.golang.load.program import Program
from godeps.sources.tree import below

_NO_PRODUCTS = frozenset(
    "_examples demo demos example examples hack sample samples scripts testdata tools".split()
)
_LEAST_LINKED = 2 / 3
_CLIENT = re.compile(r"(?:(?!internal/)[^/]+/)*?(?:client|sdk)(?![^/])")


def public_of_application(program: Program, home: str) -> list[str] | None:
    """Return the selectors for an application's `public`, or None for a library.

    An application has no library at its top, and its programs link most of its packages. The rest
    are mostly helpers of tests, or a client for its users. A library's examples and tools are no
    such programs.
    """
    libraries = {package for package in program.packages if package.name != "main"}
    programs = [
        package
        for package in program.packages
        if package.name == "main"
        and _NO_PRODUCTS.isdisjoint(package.folder.removeprefix(home).split("/"))
    ]
    if not programs or any(package.folder == home for package in libraries):
        return None
    linked = reached(programs, lambda package: program.dependencies[package].values())
    if len(linked & libraries) < _LEAST_LINKED * len(libraries):
        return None
    folders = (below(package.folder, home) or "" for package in libraries - linked)
    return sorted({f"./{found[0]}/..." for found in map(_CLIENT.match, folders) if found})
