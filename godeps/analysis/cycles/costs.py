"""The cost of removing an edge, by which `check`, `report` and `split` all choose their cuts."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair
from godeps.graph import Edge

DEFINING_KINDS = ("underlying", "alias", "constraint", "signature", "type")
"""A mention of these kinds is part of what its source is, so all users of the source rely on it."""

# A cost is a number of lines, times this. The rest is room for the terms that break ties.
_LINE = 4
# An exported name may have users in other packages, which are not read.
_LINES_FOR_AN_EXPORT = 4
# These stand in for the uses that cannot be counted when there is no source.
_ASSUMED_USES = {"method": 1, "field": 3, "embed": 5, **dict.fromkeys(DEFINING_KINDS, 5)}
# Beside its uses, an embedding or a definition takes a new design, and a field some other way to
# get at its value. A method only has to become a function.
_REDESIGN = {"field": 1, "embed": 4 * _LINE, "underlying": 4 * _LINE, "alias": 4 * _LINE}
# Nobody edits generated code by hand, so this outweighs any cut in written code.
_GENERATED = 10**9


class Usage(NamedTuple):
    """What is known of the code that relies on an edge."""

    lines: int | None = None
    """How many lines of its package hold its mentions, or use the members that hold them.

    It is None if they were not counted.
    """
    exported: int = 0
    """How many exported names would change or go."""
    is_generated: bool = False
    """Whether generated code holds one of its mentions."""


UsageCounter = Callable[[Iterable[Edge]], Mapping[Pair, Usage]]
"""Reads the source to find the usage of each of these edges."""


def _own_cost(edge: Edge, usage: Usage) -> int:
    """Estimate the work of removing an edge. Only the ratios of costs mean anything."""
    kinds = [site.kind for site in edge.sites] or [*edge.kinds[:1]] * edge.weight or [""]
    if (lines := usage.lines) is None:
        lines = sum(1 + _ASSUMED_USES.get(kind, 0) for kind in kinds)
    lines += _LINES_FOR_AN_EXPORT * usage.exported
    redesign = sum(_REDESIGN.get(kind, 0) for kind in kinds)
    return _LINE * lines + redesign + _GENERATED * usage.is_generated


def removal_costs(edges: Mapping[Pair, Edge], usage: Mapping[Pair, Usage]) -> dict[Pair, int]:
    """Return the cost of each edge. One that `usage` lacks is priced by its mentions alone.

    Dropping `type Pages []Page` only moves the cycle to those that name `Pages`. So a definition
    also costs what the edges into its type cost.
    """
    costs = {pair: _own_cost(edge, usage.get(pair, Usage())) for pair, edge in edges.items()}
    entering: Counter[str] = Counter()
    for (_, target), cost in costs.items():
        entering[target] += cost % _GENERATED
    for pair, edge in edges.items():
        if "underlying" in edge.kinds or "alias" in edge.kinds:
            costs[pair] += entering[edge.source]
    return costs


def lines_touched(counts: Iterable[int | None]) -> int | None:
    """Add up the `Usage.lines` of a cut, or return None unless all of them were counted."""
    counts = list(counts)
    return None if None in counts else sum(filter(None, counts))
