"""Defines what a name resolves to."""

from typing import NamedTuple

from godeps.errors import GodepsError


class Subject(NamedTuple):
    """What a name stands for in one graph."""

    ids: tuple[str, ...]
    """The nodes. There are none if the graph lacks what a valid name stands for."""
    packages: tuple[str, ...] = ()
    """The import paths, if the name gives whole packages."""
    component: str | None = None
    is_exact: bool = False
    """Whether the name is that of one node, and not of a group or a pattern."""
    note: str | None = None
    """This tells the user of a node that the name could also mean."""


class UnknownNameError(GodepsError):
    """A name stands for nothing in the graph. One that is ambiguous is a plain GodepsError."""
