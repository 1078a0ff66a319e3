"""Compares two graphs of packages: which packages moved, and which imports came and went."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from godeps.analysis.diff.confirmed_renames import find_renames
from godeps.analysis.diff.difference import Difference, EdgeChanges
from godeps.analysis.diff.similarity import Members
from godeps.analysis.views import group_edges
from godeps.graph import Edge, Graph


def moved_packages(old: Graph, new: Graph, names: tuple[Members, Members]) -> dict[str, str]:
    """Map the old path of each own package that moved to its new path.

    `names` give what a package declares. A move hides changes, so half of those must have stayed.
    """
    own_before, own_after = ({n.id for n in g.nodes if not n.external} for g in (old, new))
    gone, fresh = own_before - own_after, own_after - own_before
    if not (gone and fresh):
        return {}
    moves = {}
    for was, now in find_renames(old, new, names).items():
        if was in gone and now in fresh:
            before, after = names[0](was), names[1](now)
            if 2 * len(before & after) >= max(len(before), len(after)):
                moves[was] = now
    # A small package may leave too little in the graph, but its names are evidence enough.
    alike: dict[frozenset[str], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, paths in enumerate([gone - moves.keys(), fresh - set(moves.values())]):
        for path in paths:
            alike[names[side](path)][side].append(path)
    for declared, (olds, news) in alike.items():
        if declared - {"main", "init"} and len(olds) == len(news) == 1:
            moves[olds[0]] = news[0]
    return dict(sorted(moves.items()))


def moves_behind(found: Difference, old: Graph, new: Graph) -> dict[str, str]:
    """Map each package whose nodes all went to one new package to that package.

    This finds the moves between saved graphs, whose source is not at hand.
    """
    if found.level not in ("type", "decl", "file", "package"):
        return {}
    before, after = ({n.id: n.package for n in g.nodes if not n.external} for g in (old, new))
    new_id = {rename.old: rename.new for rename in found.renamed_nodes}
    went_to = defaultdict(set)
    for node, package in before.items():
        went_to[package].add(after.get(new_id.get(node, node)))
    fresh = set(after.values()) - set(before.values())
    ends = ((was, now) for was, homes in went_to.items() if len(homes) == 1 for now in homes)
    return {was: now for was, now in ends if now and now in fresh}


def new_component_edges(
    imports: tuple[Collection[Edge], Collection[Edge]],
    components: tuple[Mapping[str, str], Mapping[str, str]],
) -> dict[tuple[str, str], list[Edge]]:
    """Return each pair of components that only the new imports join, with those imports."""
    (old, new), (was_in, is_in) = imports, components
    known = group_edges((e for e in old if e.source in was_in and e.target in was_in), was_in)
    pairs = {(edge.source, edge.target) for edge in known}
    found = defaultdict(list)
    for edge in new:
        source, target = is_in.get(edge.source), is_in.get(edge.target)
        if source and target and source != target and (source, target) not in pairs:
            found[source, target].append(edge)
    return dict(sorted(found.items()))


def new_third_party(old: Graph, changes: EdgeChanges, third_party: Collection[str]) -> set[str]:
    """Return the third-party packages that nothing imported before."""
    known = {node.id for node in old.nodes}
    return {e.target for e in changes.added if e.target in third_party and e.target not in known}
