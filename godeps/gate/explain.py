"""Turn tangles with new cyclic edges into findings that a person can act on."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from godeps.analysis.cycles.feedback_arcs import feedback_arc_set
from godeps.analysis.cycles.tangles import Pair, tangles
from godeps.analysis.lookup import node_names
from godeps.analysis.paths import shortest_chain
from godeps.gate.finding import Finding, Reference
from godeps.gate.rule import Tangle
from godeps.gate.snapshot import LevelView
from godeps.graph import Edge, Site
from godeps.sources.project import Project
from godeps.sources.tree import join

# Nobody edits generated code by hand.
_GENERATED_COST = 1000


class Change:
    """What the work tree has that the merge base lacks."""

    def __init__(self, base: LevelView, view: LevelView, old_names: Mapping[str, str]) -> None:
        self._base = base
        self._old_names = old_names
        self._projects = [v.programs[0].project for v in (base, view) if v.programs]
        self._new_lines: dict[str, set[int]] = {}

    def added_node(self, node_id: str) -> bool:
        return not self._base.node(self._old_names.get(node_id, node_id))

    def added_edge(self, pair: Pair, platform: str) -> bool:
        source, target = (self._old_names.get(end, end) for end in pair)
        return (source, target) not in self._base.pairs_by_platform.get(platform, ())

    def added_site(self, site: Site) -> bool:
        """Whether the file holds this line's text more often than it did."""
        if site.file not in self._new_lines:
            *before, after = (_lines(project, site.file) for project in self._projects)
            more = Counter(after) - Counter(before[0] if before else ())
            self._new_lines[site.file] = {n for n, line in enumerate(after, 1) if line in more}
        return site.line in self._new_lines[site.file]


def explain(
    view: LevelView,
    offending: Sequence[Tangle],
    accepted: Collection[Pair],
    change: Change | None,
    generated: Collection[str],
) -> list[Finding]:
    """One finding for a tangle, even if several platforms or test builds have it."""
    findings = []
    news = [frozenset(tangle.edges.keys() - accepted) for tangle in offending]
    holders: dict[Pair, list[int]] = {}
    for index, new in enumerate(news):
        for pair in new:
            holders.setdefault(pair, []).append(index)
    told: set[Pair] = set()
    for tangle, new in sorted(zip(offending, news, strict=True), key=lambda both: -len(both[1])):
        if new <= told:
            continue
        told |= new
        platforms = {offending[i].platform for i in holders[min(new)] if new <= news[i]}
        builds = tuple(sorted(platforms)) if len(platforms) < len(view.tangled) else ()
        findings.append(_finding(view, tangle, new, change, generated, builds))
    return sorted(findings, key=lambda found: (-len(found.members), found.members, found.builds))


def _finding(
    view: LevelView,
    tangle: Tangle,
    new: frozenset[Pair],
    change: Change | None,
    generated: Collection[str],
    builds: tuple[str, ...],
) -> Finding:
    def reference(edge: Edge) -> Reference:
        def unlikeliness(site: Site) -> tuple[bool, bool]:
            return site.file in generated, not (change and change.added_site(site))

        return Reference(edge.source, edge.target, min(edge.sites, key=unlikeliness), edge.weight)

    references = {pair: reference(edge) for pair, edge in tangle.edges.items()}
    added = {pair for pair in new if change and change.added_edge(pair, tangle.platform)}
    # Among cuts with as many mentions, the one that undoes the change is the natural one.
    costs = {
        pair: 4 * found.mentions * (_GENERATED_COST if found.site.file in generated else 1)
        - (pair in new)
        - (pair in added)
        for pair, found in references.items()
    }
    cut = feedback_arc_set(costs, new)
    in_cut = set(cut)

    def unlikeliness(pair: Pair) -> tuple[object, ...]:
        site = references[pair].site
        return (
            pair not in added,
            not (change and change.added_site(site)),
            site.file in generated,
            bool(change and change.added_node(pair[0])),  # Old code that leans on new is the turn.
            pair not in in_cut,
            costs[pair],
            site[:2],
            pair,
        )

    ordered = sorted(new, key=unlikeliness)
    source, target = ordered[0]
    way_back = shortest_chain(tangle.edges.values(), [target], [source]) or []
    return Finding(
        level=view.level,
        change=_kind_of_change(tangle, new),
        members=tangle.members,
        names=node_names([*filter(None, map(view.node, tangle.members))], view.level),
        references=tuple(references[pair] for pair in ordered),
        cycle=(references[source, target], *(references[e.source, e.target] for e in way_back)),
        cut=tuple(references[pair] for pair in cut),
        undo=tuple(references[pair] for pair in _undo(cut, costs, new, added)),
        builds=builds,
    )


def _undo(
    cut: list[Pair], costs: Mapping[Pair, int], new: Collection[Pair], added: set[Pair]
) -> list[Pair]:
    """The cheapest cut that leaves older code alone."""
    if added and not added.issuperset(cut):
        out_of_reach = sum(costs.values())
        cut = feedback_arc_set(
            {p: c + out_of_reach * (p not in added) for p, c in costs.items()}, new
        )
    return cut if added.issuperset(cut) else []


def _kind_of_change(
    tangle: Tangle, new: Collection[Pair]
) -> Literal["new", "grown", "joined", "inside"]:
    old_edges = [pair for pair in tangle.edges if pair not in new]
    # The change may also have removed an edge, so that the accepted ones close no cycle.
    old = tangles(old_edges) or tangles([*old_edges, *((b, a) for a, b in old_edges)])
    if len(old) != 1:
        return "joined" if old else "new"
    known = {node for pair in old_edges for node in pair}
    return "inside" if len(known) == len(tangle.members) else "grown"


def _lines(project: Project, shown: str) -> list[bytes]:
    try:
        return [
            b" ".join(line.split())
            for line in project.tree.read(join(project.base, shown)).split(b"\n")
        ]
    except OSError:
        return []
