"""Turns tangles with new cyclic edges into findings that a person can act on."""

from collections.abc import Collection, Mapping, Sequence

from godeps.analysis.cycles.costs import Usage, lines_touched, removal_costs
from godeps.analysis.cycles.cuts import ranked_cut
from godeps.analysis.cycles.feedback_arcs import feedback_arc_set
from godeps.analysis.cycles.tangles import Pair, tangles
from godeps.analysis.multimap import multimap
from godeps.analysis.node_names import node_names
from godeps.analysis.shortest_chain import shortest_chain
from godeps.gate.additions import Additions
from godeps.gate.checks.cycle_findings import (
    CYCLE_ROWS,
    CYCLES,
    builds_to_name,
    cycle_data,
    cycle_finding_type,
)
from godeps.gate.finding import BuildNames, Evidence, Finding, Reference
from godeps.gate.snapshot import LevelGraphs
from godeps.golang.graphs.build_tangles import BuildTangle
from godeps.golang.usage.edges import count_usage
from godeps.graph import Edge, Site
from godeps.reports.names import touching
from godeps.wording import counted, noun

_CUT_ROWS = 8
_TITLES = {
    "new": "makes a tangle of",
    "grown": "grows a tangle to",
    "joined": "joins tangles into one of",
    "inside": "lies inside a tangle of",
}


def explain_tangles(
    graphs: LevelGraphs,
    offending: Sequence[BuildTangle],
    new: set[Pair],
    additions: Additions | None,
    generated: Collection[str],
) -> list[Finding]:
    """Give one finding for a tangle, even if several platforms or test builds have it."""
    new_in = [frozenset(tangle.edges.keys() & new) for tangle in offending]
    tangles_with = multimap((pair, index) for index, pairs in enumerate(new_in) for pair in pairs)
    chosen = []
    reported: set[Pair] = set()
    for tangle, pairs in sorted(zip(offending, new_in, strict=True), key=lambda t: -len(t[1])):
        if not pairs <= reported:
            reported |= pairs
            having = [offending[i] for i in tangles_with[min(pairs)] if pairs <= new_in[i]]
            chosen.append((tangle, pairs, builds_to_name(having, pairs, len(graphs.programs))))
    chosen.sort(key=lambda one: (-len(one[0].members), one[0].members, one[2]))
    usage = {}
    for program in graphs.programs:
        if edges := [
            e for t, *_ in chosen if t.finder.program is program for e in t.edges.values()
        ]:
            usage[program] = count_usage(program, graphs.level, edges)
    return [
        _finding(graphs, *one, additions, generated, usage[one[0].finder.program]) for one in chosen
    ]


def _finding(
    graphs: LevelGraphs,
    tangle: BuildTangle,
    new: frozenset[Pair],
    builds: BuildNames,
    additions: Additions | None,
    generated: Collection[str],
    usage: Mapping[Pair, Usage],
) -> Finding:
    def site_rank(site: Site) -> tuple[bool, bool]:
        return site.file in generated, not (additions and additions.has_site(site))

    def reference(edge: Edge) -> Reference:
        return Reference(edge.source, edge.target, min(edge.sites, key=site_rank), edge.weight)

    references = {pair: reference(edge) for pair, edge in tangle.edges.items()}
    platform = tangle.finder.program.selection.target.platform
    added = {pair for pair in new if additions and additions.has_edge(pair, platform)}
    # Among cuts that cost the same, the one that undoes the change is the natural one.
    costs = {
        pair: cost + (pair not in new) + bool(added and pair not in added)
        for pair, cost in removal_costs(tangle.edges, usage).items()
    }
    is_self_import = len(tangle.members) == 1
    cut = list(new if is_self_import else ranked_cut(costs, new))
    in_cut = set(cut)

    def cause_rank(pair: Pair) -> tuple[object, ...]:
        """Sort the edge that most likely caused the cycle first."""
        site = references[pair].site
        return (
            pair not in added,
            not (additions and additions.has_site(site)),
            site.file in generated,
            # A new type may well use old ones. It is an old type using a new one that is suspect.
            bool(additions and additions.has_node(pair[0])),
            pair not in in_cut,
            costs[pair],
            site[:2],
            pair,
        )

    edges = sorted(new, key=cause_rank)
    source, target = edges[0]
    way_back = None if is_self_import else shortest_chain(tangle.edges.values(), [target], [source])
    cycle = [edges[0], *((edge.source, edge.target) for edge in way_back or ())]
    undo = _cut_of_added_edges(cut, costs, new, added)
    by_role = {"edges": edges, "cycle": cycle, "cut": cut, "undo": undo}
    lists = {role: tuple(references[pair] for pair in by_role[role]) for role in by_role}
    level, anchor, how = graphs.level, references[edges[0]], _kind_of_change(tangle, new)
    title = f"A new {noun(level)} cycle {_TITLES[how]} {counted(len(tangle.members), level)}"
    return Finding(
        category=CYCLES,
        type=cycle_finding_type(level),
        title=("A package imports itself" if is_self_import else title) + builds.phrase(),
        anchor=anchor,
        is_anchor_certain=bool(additions) or len(edges) == 1,
        name_of=node_names([*filter(None, map(graphs.node, tangle.members))], level).__getitem__,
        evidence=lambda: _evidence(usage, **lists),
        builds=builds,
        identity=(level, source, target, *map(str, builds)),
        data=lambda: [cycle_data(level, how, tangle, builds, lists)],
    )


def _evidence(
    usage: Mapping[Pair, Usage],
    edges: Sequence[Reference],
    cycle: Sequence[Reference],
    cut: Sequence[Reference],
    undo: Sequence[Reference],
) -> tuple[Evidence, ...]:
    def work(references: Sequence[Reference]) -> str:
        return touching(lines_touched(usage[r.source, r.target].lines for r in references))

    on_cycle = set(cycle)
    undo = () if undo == cut else undo
    cure = "A cheaper cure, in older code," if undo else "The cheapest cure"
    lists = (
        Evidence("The shortest cycle through it", cycle, CYCLE_ROWS),
        Evidence("Also newly on a cycle", [found for found in edges if found not in on_cycle]),
        Evidence(
            f"To undo it, remove {_these(undo)}, which the change added{work(undo)}",
            undo,
            _CUT_ROWS,
        ),
        Evidence(f"{cure} is to remove {_these(cut)}{work(cut)}", cut, _CUT_ROWS),
    )
    return tuple(evidence for evidence in lists if evidence.references)


def _these(references: Sequence[Reference]) -> str:
    return "this reference" if len(references) == 1 else f"these {len(references):,} references"


def _cut_of_added_edges(
    cut: list[Pair], costs: Mapping[Pair, int], new: Collection[Pair], added: set[Pair]
) -> list[Pair]:
    """Return the cheapest way to break the new cycles by removing only what the change added.

    That is `cut` itself if it holds only added edges. The list is empty if there is no such way.
    """
    if added and not added.issuperset(cut):
        penalty = sum(costs.values())
        cut = feedback_arc_set({p: c + penalty * (p not in added) for p, c in costs.items()}, new)
    return cut if added.issuperset(cut) else []


def _kind_of_change(tangle: BuildTangle, new: Collection[Pair]) -> str:
    """Tell what the new edges did to the tangles that were there, as a key of `_TITLES`."""
    old_edges = [pair for pair in tangle.edges if pair not in new]
    # The change may also have removed an edge, so that the accepted ones close no cycle.
    old = tangles(old_edges) or tangles([*old_edges, *((b, a) for a, b in old_edges)])
    if len(old) != 1:
        return "joined" if old else "new"
    known = {node for pair in old_edges for node in pair}
    return "inside" if len(known) == len(tangle.members) else "grown"
