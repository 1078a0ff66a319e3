"""Tells an application, whose packages no other project imports, from a library."""

from godeps.analysis.search import reached
from godeps.golang.load.program import Program

_NO_PRODUCTS = frozenset(
    "_examples demo demos example examples hack sample samples scripts testdata tools".split()
)
_LEAST_LINKED = 2 / 3


def is_application(program: Program, home: str) -> bool:
    """It has no library at its top, and its programs link most of its packages.

    The rest are mostly helpers of tests. A library's examples and tools are no such programs.
    """
    libraries = {package for package in program.packages if package.name != "main"}
    programs = [
        package
        for package in program.packages
        if package.name == "main"
        and _NO_PRODUCTS.isdisjoint(package.folder.removeprefix(home).split("/"))
    ]
    if not programs or any(package.folder == home for package in libraries):
        return False
    linked = reached(programs, lambda package: program.dependencies[package].values())
    return len(linked & libraries) >= _LEAST_LINKED * len(libraries)
