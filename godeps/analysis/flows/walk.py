"""Finds the flow around some functions: the calls that lead from them, or to them."""

import re
from collections.abc import Callable, Collection, Iterator
from operator import attrgetter

from godeps.analysis.flows.edges import CALLS, EdgeSource, is_dispatch, is_function
from godeps.graph import Edge, Graph, Node

_DOUBLE = re.compile(r"^(?:mock|fake|stub)(?![a-z])|(?:Mock|Fake|Stub)(?:ed)?(?![a-z])")
_FOR_TESTS = re.compile(r"tests?$|^test|mock|fake")


def is_flow(graph: Graph) -> bool:
    """Tell whether a view has only calls, around a focus that has only functions and methods."""
    focus = set(graph.focus)
    return (
        graph.level == "symbol"
        and bool(focus)
        and all(is_function(node) for node in graph.nodes if node.id in focus)
        and all(CALLS.issuperset(edge.kinds) for edge in graph.edges)
    )


def flow_edges(
    source: EdgeSource, focus: Collection[str], depth: int, direction: str, *, outside: bool
) -> list[Edge]:
    """Return the calls that a walk of `depth` steps follows, in a graph's order.

    A function at the far end is not looked into. So the flow has all of a function's calls or
    none, apart from those that lead to the focus. It leaves out generated getters, mocks and,
    unless `outside`, other projects' code.
    """

    def calls(ids: Collection[str]) -> list[Edge]:
        edges = source.leaving(ids, CALLS)
        targets = [source.node(key) for key in sorted({e.target for e in edges} - set(focus))]
        noise = _getters(source, targets) | {n.id for n in targets if not outside and _is_alien(n)}
        mocks = {node.id for node in targets if _is_mock(node)}
        kept = (edge for edge in edges if not (is_dispatch(edge) and edge.target in mocks))
        return [edge for edge in kept if edge.target not in noise]

    found: set[Edge] = set()
    if direction != "in":
        found.update(walked(focus, depth, calls, "target"))
    if direction != "out":
        found.update(walked(focus, depth, lambda ids: source.entering(ids, CALLS), "source"))
    return sorted(found, key=attrgetter("source", "target"))


def walked(
    start: Collection[str], depth: int, step: Callable[[Collection[str]], list[Edge]], far_end: str
) -> Iterator[Edge]:
    """Yield the edges that `step` gives for the start, then for their far ends, and so on.

    A negative `depth` sets no limit.
    """
    seen, level = set(start), sorted(start)
    while level and depth:
        yield from (edges := step(level))
        level, depth = sorted({getattr(edge, far_end) for edge in edges} - seen), depth - 1
        seen.update(level)


def _is_alien(node: Node) -> bool:
    """A package of the project that lies beside the selection is outside too, but is no noise."""
    return node.external and (not node.file or "vendor" in node.file.split("/"))


def _is_mock(method: Node) -> bool:
    """A name such as `FakeDNS` is not enough: the type is also generated, or among test helpers."""
    is_for_tests = method.generated or _FOR_TESTS.search(method.package_name)
    return bool(is_for_tests and _DOUBLE.search(method.name.partition(".")[0]))


def _getters(source: EdgeSource, nodes: Collection[Node]) -> set[str]:
    """Return the generated methods that only return a field, as those of protobuf's messages do.

    A generated `GetUser` that runs a query or sends a request makes other calls, and so stays.
    """

    def may_be_getter(node: Node) -> bool:
        return node.generated and node.kind == "method" and ".Get" in node.name

    found = {node.id for node in nodes if may_be_getter(node)}
    for edge in source.leaving(sorted(found), CALLS) if found else ():
        callee = source.node(edge.target)
        if not (may_be_getter(callee) and callee.owner == source.node(edge.source).owner):
            found.discard(edge.source)
    return found
