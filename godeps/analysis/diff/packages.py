"""Compares two graphs of packages: which packages moved, and which imports came and went."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from godeps.analysis.diff.difference import Difference
from godeps.analysis.views import group_edges
from godeps.graph import LEVELS_OF_SOURCE, Edge, Graph


def moves_behind(found: Difference, old: Graph, new: Graph) -> dict[str, str]:
    """Map each package whose nodes all went to one new package to that package.

    This finds the moves between saved graphs, whose source is not at hand.
    """
    if found.level not in (*LEVELS_OF_SOURCE, "package"):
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
