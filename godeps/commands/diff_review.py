"""Compares the two sides of `godeps diff`, and reads more of their source only where it changed."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from godeps.analysis.diff.api import ApiChange, api_changes, is_exported
from godeps.analysis.diff.difference import Difference, difference, edge_changes, renamed
from godeps.analysis.diff.packages import (
    moves_behind,
    new_component_edges,
    new_third_party,
)
from godeps.analysis.diff.review import Review
from godeps.analysis.renames.correspondence import Strictness, correspondence
from godeps.commands.diff_revisions import Revision
from godeps.golang.graphs.api_listing import ApiListing
from godeps.golang.graphs.implementations import compare_implementations
from godeps.golang.graphs.import_graphs import package_graph
from godeps.golang.graphs.member_index import MemberIndex
from godeps.golang.load.changed_packages import changed_packages, changed_unbuilt_files
from godeps.golang.stdlib.packages import is_standard_package
from godeps.graph import Edge, Graph

_NOTHING = Graph(nodes=(), edges=())


def review(old: Revision, new: Revision, external: str) -> Review:
    """Compare the graphs and, if both sides are source, the imports, API and implementations."""
    if old.is_saved or new.is_saved:
        return _of_saved_graphs(old, new)
    listings = ApiListing(old.program), ApiListing(new.program)
    changed = changed_packages(old.program, new.program)
    before, after = (package_graph(s.program, "all") if s.program else _NOTHING for s in (old, new))
    for listing in listings:
        listing.read(changed)
    moves = _moved_packages(old, new)
    found = Review(
        old=old.graph,
        new=new.graph,
        difference=_difference(old, new, moves),
        moves=moves,
        packages={path: p.name for listing in listings for path, p in listing.packages.items()},
        unbuilt_files=changed_unbuilt_files(old.program, new.program),
    )
    found = _with_imports(found, old, new, before, after)
    renamed_types: Mapping[str, str] = {}
    if _may_change_implementations(listings, changed):
        changes, broken, renamed_types = compare_implementations(
            old.program, new.program, external, moves
        )
        found = replace(found, implements=changes, broken=broken)
    return replace(found, api=_api(listings, changed, moves, renamed_types))


def _moved_packages(old: Revision, new: Revision) -> dict[str, str]:
    before, after = (MemberIndex([s.program] if s.program else [], "package") for s in (old, new))
    sides = before.package_side(after.packages), after.package_side(before.packages)
    found = correspondence(*sides, "package", Strictness.FACT)
    return dict(sorted((was, now) for now, was in found.items()))


def _difference(old: Revision, new: Revision, moves: Mapping[str, str]) -> Difference:
    members = (old.members, new.members) if old.members and new.members else None
    return difference(old.graph, new.graph, members, moves)


def _of_saved_graphs(old: Revision, new: Revision) -> Review:
    """Compare graphs without their source. The imports are known only at level `package`."""
    change = _difference(old, new, {})
    nodes = (*old.graph.nodes, *new.graph.nodes)
    found = Review(
        old=old.graph,
        new=new.graph,
        difference=change,
        moves=moves_behind(change, old.graph, new.graph),
        packages={node.package: node.package_name for node in nodes if not node.external},
        not_compared=("the imports", "the API", "the implementations"),
    )
    if change.level != "package":
        return found
    imports = edge_changes(renamed(old.graph, found.moves), new.graph)
    standard = {node.id for node in nodes if node.external and is_standard_package(node.id)}
    return replace(found, imports=imports, standard=standard, not_compared=found.not_compared[1:])


def _with_imports(
    found: Review, old: Revision, new: Revision, before: Graph, after: Graph
) -> Review:
    moved = renamed(before, found.moves)
    imports = edge_changes(moved, after)
    standard = _outside(old, imports.removed)[0] | _outside(new, imports.added)[0]
    third_party = new_third_party(moved, imports, _outside(new, imports.added)[1])
    found = replace(found, imports=imports, standard=standard, new_third_party=third_party)
    found = replace(
        found, new_packages={*found.packages} - {n.id for n in (*before.nodes, *moved.nodes)}
    )
    if new.components is None or not (imports.added or found.moves):
        return found
    was_in: Mapping[str, str] = {} if old.components is None else old.components
    if not new.components.declared:
        # An inferred component is only a folder, so a package's move is no change to it.
        before, was_in = moved, {**was_in, **new.components}
    edges = new_component_edges((before.edges, after.edges), (was_in, new.components))
    return replace(found, component_edges=edges)


def _outside(side: Revision, imports: Collection[Edge]) -> tuple[set[str], set[str]]:
    """Return the standard and the third-party packages among the targets of these imports."""
    standard, third_party = set(), set()
    if (program := side.program) and imports:
        importers = {package.path: package for package in program.packages}
        for edge in (edge for edge in imports if edge.target not in importers):
            imported = program.imported(
                edge.target, importers.get(edge.source, program.packages[0])
            )
            if imported.is_standard:
                standard.add(edge.target)
            elif imported.is_vendored or not imported.package:
                third_party.add(edge.target)
    return standard, third_party


def _may_change_implementations(listings: tuple[ApiListing, ApiListing], changed: set[str]) -> bool:
    before, after = (listing.method_summaries(changed) for listing in listings)
    return before != {name: summary for name, summary in after.items() if summary or name in before}


def _api(
    listings: tuple[ApiListing, ApiListing],
    changed: set[str],
    moves: Mapping[str, str],
    renamed_types: Mapping[str, str],
) -> list[ApiChange]:
    """Compare the changed packages, and then those to which a changed member is promoted."""

    def new_id(node_id: str) -> str:
        path, _, name = node_id.rpartition(".")
        now = renamed_types.get(node_id, node_id)
        # Importers cannot write an unexported name, so for them it has not changed.
        if now != node_id and not (is_exported(node_id) or is_exported(now)):
            return now
        return f"{moves.get(path, path)}.{name}"

    changes: list[ApiChange] = []
    compared: set[str] = set()
    while changed:
        found = api_changes(listings[0].api(changed), listings[1].api(changed), new_id)
        changes += found
        compared |= changed
        changed = listings[1].heirs_of({change.id for change in found if change.member}) - compared
    return sorted(changes, key=lambda change: (change.id, change.member or ""))
