"""Gather the nodes and edges of a file into a graph that keeps the model's rules."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from godeps.errors import GodepsError
from godeps.graph import Diagnostic, Edge, Graph, Node

LARGEST_NUMBER = 10**15


class Damage(Exception):
    """Something wrong in a file, found by code that does not know the line."""


@contextmanager
def located(shown: str, line: Callable[[], int]) -> Iterator[None]:
    """Turn damage into a message with file and line. The line is looked for only then."""
    try:
        yield
    except Damage as damage:
        raise GodepsError(f"{shown}:{line()}: {damage}") from None


class GraphBuilder:
    """Takes all the nodes first, then the edges."""

    def __init__(self) -> None:
        self._nodes: dict[str, Node] = {}
        self._edges: dict[tuple[str, str], list[Edge]] = defaultdict(list)

    def add_node(self, node: Node) -> None:
        if not node.id:
            raise Damage("a node has no name")
        if node.id in self._nodes:
            raise Damage(f"the node {excerpt(node.id)} is declared twice")
        if not 1 <= node.size <= LARGEST_NUMBER:
            raise Damage("a node's size must be a whole number from 1 up")
        self._nodes[node.id] = node

    def add_edge(self, edge: Edge) -> None:
        for end in (edge.source, edge.target):
            if end not in self._nodes:
                raise Damage(f"an edge names {excerpt(end)}, which is not among the nodes")
        if not edge.kinds or not all(edge.kinds):
            raise Damage("an edge has no kind")
        if not 1 <= edge.weight <= LARGEST_NUMBER:
            raise Damage("an edge's weight must be a whole number from 1 up")
        if edge.source != edge.target:
            self._edges[edge.source, edge.target].append(edge)

    def build(self, level: str, diagnostics: Iterable[Diagnostic] = ()) -> Graph:
        return Graph(
            nodes=tuple(self._nodes[node_id] for node_id in sorted(self._nodes)),
            edges=tuple(Edge.merged(*pair, self._edges[pair]) for pair in sorted(self._edges)),
            diagnostics=tuple(diagnostics),
            level=level,
        )


def node_at_path(path: str, kind: str) -> Node:
    """A node from another tool, whose folder or name scope acts as its package."""
    scope, _, name = path.rpartition("/")
    return Node(id=path, name=name or path, package=scope, package_name=tail(scope), kind=kind)


def tail(path: str) -> str:
    return path.rpartition("/")[2]


def excerpt(value: object) -> str:
    """A value from the file, short and harmless enough for a terminal."""
    text = repr(value)
    return text if len(text) <= 160 else f"{text[:160]}..."
