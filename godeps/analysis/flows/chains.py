"""Finds the chain of calls from some symbols to others.

It searches from both ends, and always extends the cheaper one. So it looks at little of a large
program, even where there is no chain.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from godeps.analysis.flows.edges import CALLS, EdgeSource, is_dispatch, is_function, of_kinds
from godeps.graph import Edge, Node

_COST_OF_CALLERS = 10
"""The callers of a function take about this many times as long to find as its callees."""


class Goal(NamedTuple):
    """Where a chain may end."""

    ids: frozenset[str]
    packages: frozenset[str] = frozenset()
    """All their symbols count too. As those are not listed, the search cannot start from them."""

    def has(self, node: Node) -> bool:
        return node.id in self.ids or node.package in self.packages


def call_chain(
    source: EdgeSource,
    start: Collection[str],
    goal: Goal,
    kinds: Collection[str],
    *,
    only_calls: bool = False,
    effort: float = float("inf"),
) -> list[Edge]:
    """Return the shortest chain of the surest sort, with edges of these kinds, or an empty one.

    Static calls are surest. Next come calls through interfaces, and last any references, such as
    to a function that is passed on as a value. A chain of calls may end in any use of what is no
    function. Each search gives up after about `effort` functions.
    """
    allowed = frozenset(kinds)
    sorts = [allowed & {"call"}, allowed & CALLS, *([] if only_calls else [allowed])]
    for followed in filter(None, dict.fromkeys(sorts)):
        if chain := _Search(source, start, goal, followed, allowed).run(effort):
            return chain
    return []


class _Side:
    """The nodes that the search has reached from one end."""

    def __init__(self, ids: Iterable[str], near_end: str, far_end: str) -> None:
        self.level = sorted(ids)
        self._near_end, self._far_end = near_end, far_end
        self.reached: dict[str, tuple[int, Edge | None]] = dict.fromkeys(self.level, (0, None))
        """Each has the fewest dispatches on a shortest way to it, and that way's last edge."""

    def dispatches(self, node: str) -> int:
        return self.reached.get(node, (0, None))[0]

    def extend(self, edges: Iterable[Edge]) -> None:
        ways = [(self.dispatches(getattr(e, self._near_end)) + is_dispatch(e), e) for e in edges]
        new: dict[str, tuple[int, Edge | None]] = {}
        for way in sorted(ways, key=lambda way: way[0]):
            if (node := getattr(way[1], self._far_end)) not in self.reached:
                new.setdefault(node, way)
        self.reached |= new
        self.level = sorted(new)

    def way_back(self, node: str) -> Iterator[Edge]:
        while edge := self.reached.get(node, (0, None))[1]:
            yield edge
            node = getattr(edge, self._near_end)


class _Search:
    def __init__(
        self,
        source: EdgeSource,
        start: Collection[str],
        goal: Goal,
        followed: frozenset[str],
        allowed: frozenset[str],
    ) -> None:
        self._source, self._goal, self._followed = source, goal, followed
        self._kinds = followed | (allowed - CALLS)
        self._ahead = _Side(start, "source", "target")
        self._behind = _Side(goal.ids, "target", "source")

    def run(self, effort: float) -> list[Edge]:
        ahead, behind, source = self._ahead, self._behind, self._source
        while ahead.level and (behind.level or self._goal.packages):
            forwards, backwards = len(ahead.level), _COST_OF_CALLERS * len(behind.level)
            is_forward = forwards <= backwards or bool(self._goal.packages)
            if (effort := effort - (forwards if is_forward else backwards)) < 0:
                break
            side, step = (ahead, source.leaving) if is_forward else (behind, source.entering)
            edges = sorted(self._usable(step(side.level, self._kinds)), key=_ends)
            if bridges := [edge for edge in edges if self._joins(edge)]:
                bridge = min(bridges, key=self._dispatches_over)
                before = list(ahead.way_back(bridge.source))[::-1]
                return [*before, bridge, *behind.way_back(bridge.target)]
            side.extend(edges)
        return []

    def _usable(self, edges: Iterable[Edge]) -> Iterator[Edge]:
        for edge in edges:
            target = self._source.node(edge.target)
            is_last = self._goal.has(target) and not is_function(target)
            yield from [edge] if is_last else of_kinds([edge], self._followed)

    def _joins(self, edge: Edge) -> bool:
        target = self._source.node(edge.target)
        is_behind = target.id in self._behind.reached or self._goal.has(target)
        return is_behind and edge.source in self._ahead.reached

    def _dispatches_over(self, edge: Edge) -> int:
        before, after = self._ahead.dispatches(edge.source), self._behind.dispatches(edge.target)
        return before + is_dispatch(edge) + after


def _ends(edge: Edge) -> tuple[str, str]:
    return edge.source, edge.target
