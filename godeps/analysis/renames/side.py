"""Defines what is known of each of the two revisions between which renames are looked for."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair
from godeps.graph import Node

Members = Callable[[str], frozenset[str]]
"""A function that gives the names in a node: a type's fields and methods, or a folder's files."""


class Side(NamedTuple):
    """The old or the new revision. A baseline has only the first two fields."""

    pairs: Collection[Pair]
    changed: Collection[str]
    """The nodes that the other side lacks."""
    members: Members | None = None
    nodes: Mapping[str, Node] = {}
    """All nodes of the graph, which only a diff needs."""
    source: Callable[[str], str] | None = None
    """Gives the text of a package's files."""
    modules: Collection[str] = ()
    """The paths of the project's modules."""
