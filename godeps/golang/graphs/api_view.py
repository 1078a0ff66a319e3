"""Reduces a graph of types or declarations to what importers can see."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from godeps.analysis.multimap import multimap
from godeps.analysis.search import reached
from godeps.golang.api.exposure import Exposure
from godeps.golang.api.packages import exported, id_of, log_notes, notes_of
from godeps.golang.api.visible_mentions import Mentions
from godeps.golang.api.walks import JointExposures
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.load.program import Program
from godeps.golang.types.lookup import own_members
from godeps.golang.types.model import Interface, TypeName, deep_recursion
from godeps.golang.types.type_sets import type_set
from godeps.graph import Edge, Graph, Site


@deep_recursion()
def only_api(graph: Graph, program: Program, kinds: Collection[str]) -> Graph:
    """Keep the exported declarations, the types that they show, and the mentions that show them.

    An unexported embedded type stays if it promotes something, since it links the two sides.
    At the level of types, `kinds` are the kinds of edges that the graph was built with.
    """
    checked = CheckedProgram(program)
    declared = [found for p in program.packages for found in exported(checked, p, True)]
    kept, exposures = set(map(id_of, declared)), JointExposures(Mentions(checked), declared).found
    promoting = _promoting({found for found in exposures if not found.is_shown})
    log_notes(program, notes_of(checked, checked.checker.loaded()))
    visible: dict[tuple[str, str], set[Site]] = defaultdict(set)
    for owner, target, site, is_shown, *_ in exposures:
        if is_shown or target in promoting:
            kept.add(id_of(target))
            if graph.level != "type" or site.kind in kinds:
                visible[owner, id_of(target)].add(site)
    nodes = {node.id: node for node in graph.nodes if node.id in kept}
    written = {(edge.source, edge.target): edge.sites for edge in graph.edges}
    edges = [
        Edge.from_sites(*pair, sites)
        for pair in sorted(written.keys() | visible.keys())
        if pair[0] != pair[1] and pair[0] in nodes and pair[1] in nodes
        if not nodes[pair[0]].external
        if (sites := list(_visible_sites(written.get(pair, ()), visible.get(pair, ()))))
    ]
    used = {edge.target for edge in edges}
    return replace(
        graph,
        nodes=tuple(node for node in nodes.values() if not node.external or node.id in used),
        edges=tuple(edges),
        diagnostics=program.log.diagnostics(),
    )


def _promoting(links: set[Exposure]) -> set[TypeName]:
    """Return the embedded types that have an exported member, or embed one that has.

    `links` are the mentions that importers cannot see, but through which they may get members.
    """
    targets = {id_of(link.target): link.target for link in links}
    embedded_by = multimap((k.target, targets[k.owner]) for k in links if k.owner in targets)
    promoting = [target for target in targets.values() if _has_exported_member(target)]
    return reached(promoting, embedded_by.__getitem__)


def _has_exported_member(name: TypeName) -> bool:
    found = name.type()
    if name.is_absent or (isinstance(found.underlying(), Interface) and type_set(found).terms):
        return True  # It may have one, or it shows its terms.
    return any(member.is_exported for member in own_members(found).values())


def _visible_sites(written: Collection[Site], visible: Collection[Site]) -> Iterator[Site]:
    """Yield the sites of one edge: those `written` in the graph that are also `visible`.

    A visible line that has none of those gets a site too. That is because the graph gives
    `a, B T` to the field `a` alone, and lacks a variable's inferred type.
    """
    places = {(site.file, site.line, site.member) for site in visible}
    lines = set()
    for site in written:
        if site.kind == "implements":
            yield site
        elif site.kind != "body" and (site.file, site.line, site.member) in places:
            lines.add(site[:2])
            yield site
    for site in sorted(visible, key=lambda site: (site.kind, site.member or "")):
        if site[:2] not in lines:
            lines.add(site[:2])
            yield site
