"""Finds the chain of calls from some symbols to others.

It searches from both ends, and always extends the cheaper one. So it looks at little of a large
program, even where there is no chain.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from godeps.analysis.flows.edges import CALLS, EdgeSource, is_dispatch, is_function, of_kinds
from godeps.graph import Edge, Node

_COST_OF_CALLERS = 30
"""The callers of a function take about this many times as long to find as its callees."""
BRIEFLY = 2000
"""A search that nobody asked for ends after this many functions, which take about a second."""
_MOST_COUNTED = 5
"""Among chains with this many dispatches or more, the shortest wins. Each count costs a search."""


class Goal(NamedTuple):
    """Where a chain may end."""

    ids: frozenset[str]
    packages: frozenset[str] = frozenset()
    """All their symbols count too. As those are not listed, the search cannot start from them."""
    is_only_ahead: bool = False
    """This is true if the source cannot tell all the edges that enter a node."""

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
) -> list[Edge] | None:
    """Return the surest chain with edges of these kinds, or an empty one.

    That is the shortest of those with the fewest steps through interfaces: each such step is a
    guess, and two of them lead from `Close` to almost anywhere. A chain of calls may end in any use
    of what is no function. Failing that, it is the shortest chain of any references, such as to a
    function that is passed on as a value. Each search gives up after about `effort` functions,
    and if the widest one does, the answer is None.
    """
    allowed = frozenset(kinds)

    def search(followed: frozenset[str], most: int | None = None) -> list[Edge] | None:
        return _Search(source, start, goal, followed, allowed, most).run(effort) if followed else []

    if chain := search(allowed & {"call"}):
        return chain
    if "dispatch" in allowed and (chain := search(allowed & CALLS)):
        fewer = range(1, min(sum(map(is_dispatch, chain)), _MOST_COUNTED))
        return next(filter(None, (search(allowed & CALLS, most) for most in fewer)), chain)
    return chain if only_calls or allowed <= CALLS else search(allowed)


_Way = tuple[str, int]
"""A node, and how many dispatches lie on a way to it. Without a limit on them, that is 0."""


class _Side:
    """What the search has reached from one end."""

    def __init__(self, ids: Iterable[str]) -> None:
        self.level: list[_Way] = [(node, 0) for node in sorted(ids)]
        self.counts: dict[str, list[int]] = {node: [0] for node, _ in self.level}
        """These are the dispatches on each node's ways. A longer way has fewer."""
        self._previous: dict[_Way, tuple[_Way, Edge]] = {}

    def extend(self, steps: Iterable[tuple[_Way, Edge, _Way]]) -> None:
        self.level = []
        for near, edge, (node, count) in steps:
            if count < min(known := self.counts.setdefault(node, []), default=count + 1):
                known.append(count)
                self.level.append((node, count))
                self._previous[node, count] = near, edge

    def edges_back(self, way: _Way) -> list[Edge]:
        edges = []
        while way in self._previous:
            way, edge = self._previous[way]
            edges.append(edge)
        return edges


class _Search:
    def __init__(
        self,
        source: EdgeSource,
        start: Collection[str],
        goal: Goal,
        followed: frozenset[str],
        allowed: frozenset[str],
        most_dispatches: int | None,
    ) -> None:
        self._source, self._goal, self._followed = source, goal, followed
        self._kinds, self._most = followed | (allowed - CALLS), most_dispatches or 0
        self._ahead, self._behind = _Side(start), _Side(goal.ids)

    def run(self, effort: float) -> list[Edge] | None:
        ahead, behind = self._ahead, self._behind
        is_one_way = bool(self._goal.packages) or self._goal.is_only_ahead
        while ahead.level and (behind.level or is_one_way):
            forwards, backwards = len(ahead.level), _COST_OF_CALLERS * len(behind.level)
            is_forward = forwards <= backwards or is_one_way
            if (effort := effort - (forwards if is_forward else backwards)) < 0:
                return None
            side, other = (ahead, behind) if is_forward else (behind, ahead)
            steps = sorted(self._steps(side, is_forward), key=lambda s: (s[2][1], s[0], s[2]))
            for near, edge, (node, count) in steps:
                is_end = is_forward and self._goal.has(self._source.node(node))
                for rest in [0] if is_end else other.counts.get(node, ()):
                    if count + rest <= self._most:
                        chain = [
                            *side.edges_back(near)[::-1],
                            edge,
                            *other.edges_back((node, rest)),
                        ]
                        return chain if is_forward else chain[::-1]
            side.extend(steps)
        return []

    def _steps(self, side: _Side, is_forward: bool) -> Iterator[tuple[_Way, Edge, _Way]]:
        """Yield each edge by which a way of the last level goes on, between the two ways."""
        source = self._source
        for count in sorted({count for _, count in side.level}):
            ids = [node for node, its_count in side.level if its_count == count]
            kinds = self._kinds - {"dispatch"} if count == self._most > 0 else self._kinds
            for edge in self._usable(
                (source.leaving if is_forward else source.entering)(ids, kinds)
            ):
                near, far = (edge.source, edge.target) if is_forward else (edge.target, edge.source)
                yield (near, count), edge, (far, count + (self._most > 0 and is_dispatch(edge)))

    def _usable(self, edges: Iterable[Edge]) -> Iterator[Edge]:
        for edge in edges:
            target = self._source.node(edge.target)
            is_last = self._goal.has(target) and not is_function(target)
            yield from [edge] if is_last else of_kinds([edge], self._followed)
