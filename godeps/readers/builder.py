"""Collect the nodes and edges that a reader finds, and check that they form a valid graph."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from posixpath import basename

from godeps.errors import GodepsError
from godeps.graph import Diagnostic, Edge, Graph, Node

LARGEST_NUMBER = 10**15


class FormatError(Exception):
    """A fault in a saved graph, raised by code that does not know the file and line."""


@contextmanager
def with_location(shown: str, line: Callable[[], int]) -> Iterator[None]:
    """Turn a FormatError into a GodepsError with file and line. Only then is `line` called."""
    try:
        yield
    except FormatError as error:
        raise GodepsError(f"{shown}:{line()}: {error}") from None


class GraphBuilder:
    """Merges parallel edges and drops self-loops. Nodes must be added before their edges."""

    def __init__(self) -> None:
        self._nodes: dict[str, Node] = {}
        self._edges: dict[tuple[str, str], list[Edge]] = defaultdict(list)

    def add_node(self, node: Node) -> None:
        if not node.id:
            raise FormatError("a node has no name")
        if node.id in self._nodes:
            raise FormatError(f"the node {excerpt(node.id)} is declared twice")
        if not 1 <= node.size <= LARGEST_NUMBER:
            raise FormatError("a node's size must be a whole number from 1 up")
        self._nodes[node.id] = node

    def add_edge(self, edge: Edge) -> None:
        for end in (edge.source, edge.target):
            if end not in self._nodes:
                raise FormatError(f"an edge names {excerpt(end)}, which is not among the nodes")
        if not edge.kinds or not all(edge.kinds):
            raise FormatError("an edge has no kind")
        if not 1 <= edge.weight <= LARGEST_NUMBER:
            raise FormatError("an edge's weight must be a whole number from 1 up")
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
    """Make a node for another tool's graph. The part before the last slash is its package."""
    scope, _, name = path.rpartition("/")
    return Node(id=path, name=name or path, package=scope, package_name=basename(scope), kind=kind)


def excerpt(value: object) -> str:
    """Quote a value from the file for a message, shortened and with control characters escaped."""
    text = repr(value)
    return text if len(text) <= 160 else f"{text[:160]}..."
