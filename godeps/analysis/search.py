"""Searches a graph breadth first. It is written out because `check` must not import networkx."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

_Node = TypeVar("_Node", bound=Hashable)


def breadth_first(
    starts: Iterable[_Node], neighbours: Callable[[_Node], Iterable[_Node]], depth: int = -1
) -> Iterator[tuple[_Node, _Node | None]]:
    """Yield each node within `depth` steps, nearest first, with the node that led to it.

    The starts come first, with None. Ties keep the order of the starts and of the neighbours.
    """
    level = list(dict.fromkeys(starts))
    seen = set(level)
    yield from ((node, None) for node in level)
    while level and depth:
        parents, level, depth = level, [], depth - 1
        for parent in parents:
            for node in neighbours(parent):
                if node not in seen:
                    seen.add(node)
                    level.append(node)
                    yield node, parent


def reached(
    starts: Iterable[_Node], neighbours: Callable[[_Node], Iterable[_Node]], depth: int = -1
) -> set[_Node]:
    """Return the starts and all that they lead to, within `depth` steps if that is given."""
    return {node for node, _ in breadth_first(starts, neighbours, depth)}
