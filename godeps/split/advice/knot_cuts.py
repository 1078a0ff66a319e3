"""Finds the knots that prevent a better division, and the references to cut first."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, zip_longest

from godeps.analysis.cycles.costs import lines_touched, removal_costs
from godeps.analysis.cycles.feedback_arcs import feedback_arc_set
from godeps.analysis.cycles.tangles import Pair, by_tangle, on_cycles, tangles
from godeps.analysis.multimap import multimap
from godeps.graph import DECLARED_KINDS, Edge
from godeps.split.model.package import PackageModel
from godeps.split.partition.condensation import Condensation
from godeps.split.plan import Knot, KnotCut

Pairs = tuple[Pair, ...]

_NOTABLE_SHARE = 0.15
_FEWEST_MEMBERS = 5
_MOST_CUTS = 5
_MOST_REFERENCES_IN_A_CUT = 6
_EDGE_VISITS_FOR_A_CUT = 40_000


def find_knots(model: PackageModel, sccs: Condensation, part_of: dict[str, str]) -> Iterator[Knot]:
    """Yield the knots with a notable share of the declarations or lines, the largest first."""
    for scc in sorted(sccs.members, key=len, reverse=True):
        lines = model.lines_of(scc)
        share = max(len(scc) / len(model.decls), lines / max(model.total_lines, 1))
        if share < _NOTABLE_SHARE or len(scc) < _FEWEST_MEMBERS:
            continue
        references = _inside(model.references, set(scc))
        if found := tangles(references):
            fixed = _inside(sccs.constraints, set(scc)).keys() | _kept_by_check(model, references)
            yield Knot(
                part=part_of[scc[0]],
                members=model.by_importance(scc),
                lines=lines,
                tangle=len(found[0]),
                cuts=tuple(_cuts(model, set(scc), references, fixed)),
            )


def _inside(edges: Sequence[Edge], members: Collection[str]) -> dict[Pair, Edge]:
    return {(e.source, e.target): e for e in edges if e.source in members and e.target in members}


def _kept_by_check(model: PackageModel, references: Mapping[Pair, Edge]) -> set[Pair]:
    """Return the references in each tangle of types that `check` and `report` would not cut.

    They form no cycle, so the knot can be untied without them, and all three name the same cure.
    """
    declared = {}
    for pair, edge in references.items():
        sites = [site for site in edge.sites if site.kind in DECLARED_KINDS]
        if sites and all(map(model.is_type, pair)):
            declared[pair] = Edge.from_sites(*pair, sites)
    cyclic = {pair: declared[pair] for pair in sorted(on_cycles(declared))}
    usage = model.count_usage(cyclic.values())
    kept: set[Pair] = set()
    for edges in by_tangle(cyclic).values():
        costs = removal_costs(edges, usage)
        kept |= costs.keys() - feedback_arc_set(costs, costs)
    return kept


def _cuts(
    model: PackageModel, knot: set[str], references: Mapping[Pair, Edge], fixed: set[Pair]
) -> Iterator[KnotCut]:
    """Choose cuts greedily: each frees the most for its cost, once the earlier ones are made.

    The edges in `fixed` are never cut.
    """
    free = {pair: edge for pair, edge in references.items() if pair not in fixed}
    usage = model.count_usage(free.values())
    costs = removal_costs(free, usage)
    for _ in range(_MOST_CUTS):
        if not costs:
            return
        size, pairs, options = model.size_of(knot), costs.keys() | fixed, []
        trials = max(2, _EDGE_VISITS_FOR_A_CUT // len(pairs))
        for cut in _candidates(model, costs, fixed)[:trials]:
            left = max(tangles(pairs.difference(cut)), key=model.size_of, default=[])
            gain = (size - model.size_of(left)) / sum(costs[pair] for pair in cut)
            options.append((-gain, cut, left))
        negated_gain, cut, left = min(options, default=(0, (), []))
        if not negated_gain:
            return
        freed = model.by_importance(knot.difference(left))
        work = lines_touched(usage[pair].lines for pair in cut) if usage else None
        edges = tuple(references[pair] for pair in cut)
        yield KnotCut(edges, freed, len(left), model.lines_of(left), work)
        knot = set(left)
        costs = {p: cost for p, cost in costs.items() if knot.issuperset(p) and p not in cut}
        fixed = set(filter(knot.issuperset, fixed))


def _candidates(model: PackageModel, costs: Mapping[Pair, int], fixed: set[Pair]) -> list[Pairs]:
    """Return small sets of references that are worth trying as a cut, the most promising first."""

    def price(cut: Iterable[Pair]) -> int:
        return sum(costs[pair] for pair in cut)

    pairs = sorted(costs.keys() | fixed)
    entries = [
        *_dominator_cuts(model, pairs),
        *(
            (size, [(b, a) for a, b in cut])
            for size, cut in _dominator_cuts(model, [(b, a) for a, b in pairs])
        ),
    ]
    ranked = sorted((-size / price(cut), cut) for size, cut in entries if fixed.isdisjoint(cut))
    all_costs = {**costs, **dict.fromkeys(fixed, price(costs) + 1)}
    backward = [pair for pair in feedback_arc_set(all_costs, all_costs) if pair in costs]
    bundles = sorted(_by_shared_endpoint(backward), key=price)
    mixed = chain.from_iterable(zip_longest((cut for _, cut in ranked), bundles))
    small = (cut for cut in mixed if cut and len(cut) <= _MOST_REFERENCES_IN_A_CUT)
    return list(dict.fromkeys(tuple(sorted(cut)) for cut in small))


def _dominator_cuts(model: PackageModel, pairs: Sequence[Pair]) -> Iterator[tuple[int, list[Pair]]]:
    """For each node, yield the size of all that it dominates, and the edges that lead into that.

    Dominators are taken from the best connected node. Cutting those edges takes all the dominated
    nodes off every cycle through it.
    """
    import networkx

    graph: networkx.DiGraph[str] = networkx.DiGraph(pairs)
    hub = max(graph, key=lambda name: (len(graph.pred[name]) * len(graph.succ[name]), name))
    dominator = networkx.immediate_dominators(graph, hub)
    tree: networkx.DiGraph[str] = networkx.DiGraph()
    tree.add_edges_from((above, name) for name, above in dominator.items() if name != hub)
    # In this order, all that a node dominates comes right before it.
    order = list(networkx.dfs_postorder_nodes(tree, hub)) if tree else [hub]
    position = {name: index for index, name in enumerate(order)}
    counts, sizes = dict.fromkeys(order, 1), {name: model.size_of([name]) for name in order}
    for index, entry in enumerate(order[:-1]):
        counts[dominator[entry]] += counts[entry]
        sizes[dominator[entry]] += sizes[entry]
        dominated = range(index + 1 - counts[entry], index + 1)
        outside = (name for name in graph.pred[entry] if position.get(name, -1) not in dominated)
        yield sizes[entry], [(name, entry) for name in outside]


def _by_shared_endpoint(pairs: Sequence[Pair]) -> list[list[Pair]]:
    """Group the edges by source, and again by target, so that each is in two groups."""
    return list(multimap((end, pair) for pair in pairs for end in enumerate(pair)).values())
