"""Turns the upward imports that nothing accepts into findings."""

from collections.abc import Collection, Iterator

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.shortest_chain import shortest_chain
from godeps.gate.additions import Additions
from godeps.gate.checks.cycle_findings import (
    CYCLE_ROWS,
    CYCLES,
    builds_to_name,
    cycle_data,
    cycle_finding_type,
)
from godeps.gate.checks.upward.imports import GroupedImports, PackageImports, Upward
from godeps.gate.finding import Evidence, Finding, Reference
from godeps.golang.graphs.build_tangles import BuildTangle
from godeps.graph import Edge
from godeps.reports.document import Code
from godeps.wording import noun


def explain_upward(
    now: GroupedImports,
    cut: list[Upward],
    accepted: Collection[PackageImports],
    additions: Additions | None,
) -> Iterator[Finding]:
    """Give one finding for each edge that points up."""
    known = {now.edge_of[one] for one in accepted if one in now.edge_of}
    for edge, tangle, imports in cut:
        yield _finding(now, tangle, edge, list(imports.values()), known, additions)


def _finding(
    now: GroupedImports,
    tangle: BuildTangle,
    edge: Pair,
    imports: list[Edge],
    known: Collection[Pair],
    additions: Additions | None,
) -> Finding:
    """`known` are the edges that have accepted imports."""
    program, level = tangle.finder.program, now.level

    def is_old(found: Reference) -> bool:
        return not (additions and additions.has_site(found.site))

    def reference(found: Edge) -> Reference:
        each = (Reference(found.source, found.target, site, found.weight) for site in found.sites)
        return min(each, key=is_old)

    def short_name(node: str) -> str:
        if level == "component" and node in tangle.members:
            return node
        folder = program.modules.folder_of(node, program.project.top)
        shown = "." if folder is None else program.project.shown(folder)
        return node if shown == "." else shown

    upward = sorted(map(reference, imports), key=is_old)
    cause = upward[0]._replace(source=edge[0], target=edge[1], mentions=tangle.edges[edge].weight)
    way_back = shortest_chain(tangle.edges.values(), [edge[1]], [edge[0]]) or []
    cycle = [cause, *map(reference, way_back)]
    builds = builds_to_name([tangle], [edge], 1)
    lower, upper = (Code(short_name(end)) for end in edge)
    is_inside = any(set(tangle.members).issuperset(pair) for pair in known)
    note = "Other imports in this direction are accepted, but such a debt may not grow."
    lists = {"edges": [cause], "cycle": cycle, "cut": [cause], "upward": upward}
    lists["undo"] = [] if is_old(cause) else [cause]
    return Finding(
        category=CYCLES,
        type=cycle_finding_type(level),
        title=(f"A new {noun(level)} cycle leads up from ", lower, " to ", upper, builds.phrase()),
        anchor=upward[0],
        is_anchor_certain=bool(additions) or edge in known,
        name_of=short_name,
        notes=(note,) * (edge in known),
        evidence=lambda: [
            Evidence("The imports that point up", upward),
            Evidence("The way back down", cycle[1:], CYCLE_ROWS),
        ],
        builds=builds,
        identity=(level, upward[0].source, upward[0].target, *map(str, builds)),
        data=lambda: [cycle_data(level, "inside" if is_inside else "new", tangle, builds, lists)],
    )
