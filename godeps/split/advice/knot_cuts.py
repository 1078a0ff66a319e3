"""The knots that prevent a better division, and the references to cut first."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, zip_longest

from godeps.analysis.cycles.feedback_arcs import feedback_arc_set
from godeps.analysis.cycles.tangles import Pair, tangles
from godeps.graph import Edge
from godeps.split.model.package import PackageModel
from godeps.split.partition.condensation import Units
from godeps.split.plan import Cut, Knot

Pairs = tuple[Pair, ...]

_NOTABLE_SHARE = 0.15
_FEWEST_MEMBERS = 5
_MOST_CUTS = 5
_MOST_REFERENCES_IN_A_CUT = 6
_EDGE_VISITS_FOR_A_CUT = 40_000
# A type that holds another is much harder to part from it than a body that calls it.
_COSTS = {"body": 1, "embed": 16}
_DEFINITION_COST = 4


def find_knots(model: PackageModel, units: Units, part_of: Mapping[str, str]) -> Iterator[Knot]:
    """Those with a notable share of the declarations or of the lines, the largest first."""
    for unit in sorted(units.members, key=len, reverse=True):
        lines = model.lines_of(unit)
        share = max(len(unit) / len(model.decls), lines / max(model.total_lines, 1))
        if share < _NOTABLE_SHARE or len(unit) < _FEWEST_MEMBERS:
            continue
        references = _inside(model.references, set(unit))
        if found := tangles(references):
            ties = _inside(units.ties, set(unit)).keys()
            yield Knot(
                part=part_of[unit[0]],
                members=model.by_standing(unit),
                lines=lines,
                tangle=len(found[0]),
                cuts=tuple(_cuts(model, set(unit), references, set(ties))),
            )


def _inside(edges: Sequence[Edge], members: Collection[str]) -> dict[Pair, Edge]:
    return {(e.source, e.target): e for e in edges if e.source in members and e.target in members}


def _cuts(
    model: PackageModel, knot: set[str], references: Mapping[Pair, Edge], ties: set[Pair]
) -> Iterator[Cut]:
    """Each is the one that frees the most for its cost, once those before it are made."""
    costs = {pair: _cost(edge) for pair, edge in references.items() if pair not in ties}
    for _ in range(_MOST_CUTS):
        if not costs:
            return
        bulk, pairs, options = model.bulk_of(knot), costs.keys() | ties, []
        trials = max(2, _EDGE_VISITS_FOR_A_CUT // len(pairs))
        for cut in _candidates(model, costs, ties)[:trials]:
            left = max(tangles(pairs.difference(cut)), key=model.bulk_of, default=[])
            gain = (bulk - model.bulk_of(left)) / sum(costs[pair] for pair in cut)
            options.append((-gain, cut, left))
        loss, cut, left = min(options, default=(0, (), []))
        if not loss:
            return
        freed = model.by_standing(knot.difference(left))
        yield Cut(tuple(references[pair] for pair in cut), freed, len(left), model.lines_of(left))
        knot = set(left)
        costs = {p: cost for p, cost in costs.items() if knot.issuperset(p) and p not in cut}
        ties = set(filter(knot.issuperset, ties))


def _candidates(model: PackageModel, costs: Mapping[Pair, int], ties: set[Pair]) -> list[Pairs]:
    """The most promising first."""

    def price(cut: Iterable[Pair]) -> int:
        return sum(costs[pair] for pair in cut)

    pairs = sorted(costs.keys() | ties)
    gates = [
        *_gates(model, pairs),
        *(
            (bulk, [(b, a) for a, b in cut])
            for bulk, cut in _gates(model, [(b, a) for a, b in pairs])
        ),
    ]
    ranked = sorted((-bulk / price(cut), cut) for bulk, cut in gates if ties.isdisjoint(cut))
    backward = feedback_arc_set(costs, costs)
    bundles = sorted(_bundles(backward), key=price)
    mixed = chain.from_iterable(zip_longest((cut for _, cut in ranked), bundles))
    small = (cut for cut in mixed if cut and len(cut) <= _MOST_REFERENCES_IN_A_CUT)
    return list(dict.fromkeys(tuple(sorted(cut)) for cut in small))


def _gates(model: PackageModel, pairs: Sequence[Pair]) -> Iterator[tuple[int, list[Pair]]]:
    """For each member, the bulk that the hub reaches only through it, and the ways in to it."""
    import networkx

    graph: networkx.DiGraph[str] = networkx.DiGraph(pairs)
    hub = max(graph, key=lambda name: (len(graph.pred[name]) * len(graph.succ[name]), name))
    dominator = networkx.immediate_dominators(graph, hub)
    behind: dict[str, set[str]] = defaultdict(set)
    for name in dominator:
        gate = name
        while gate != hub:
            behind[gate].add(name)
            gate = dominator[gate]
    for gate, names in behind.items():
        yield model.bulk_of(names), [(n, gate) for n in graph.pred[gate] if n not in names]


def _bundles(pairs: Sequence[Pair]) -> list[list[Pair]]:
    """Grouped by source, and by target."""
    bundles = defaultdict(list)
    for pair in pairs:
        for end in enumerate(pair):
            bundles[end].append(pair)
    return list(bundles.values())


def _cost(edge: Edge) -> int:
    return sum(_COSTS.get(site.kind, _DEFINITION_COST) for site in edge.sites)
