"""Finds the imports that came and went, and the new dependencies that they make."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from godeps.analysis.diff.difference import EdgeChanges, edge_changes, renamed
from godeps.analysis.diff.packages import new_component_edges
from godeps.analysis.diff.review import Review
from godeps.commands.diff.revisions import Revision
from godeps.golang.graphs.import_graphs import package_graph
from godeps.golang.load.program import Program
from godeps.graph import Edge, Graph
from godeps.sources.tree import ancestors

_NOTHING = Graph(nodes=(), edges=())


def with_import_changes(found: Review, old: Revision, new: Revision) -> Review:
    before, after = (package_graph(s.program, "all") if s.program else _NOTHING for s in (old, new))
    moved = renamed(before, found.moves)
    imports = edge_changes(moved, after)
    standard, third_party = _outside(new, imports.added)
    third_party -= {node.id for node in moved.nodes}
    found = replace(
        found,
        imports=imports,
        standard=standard | _outside(old, imports.removed)[0],
        new_third_party=third_party,
        new_modules=_new_modules(new.program, moved, imports, third_party) if new.program else (),
        new_packages={*found.packages} - {n.id for n in (*before.nodes, *moved.nodes)},
        removed_packages={*found.packages} - {n.id for n in after.nodes} - found.moves.keys(),
    )
    if not (new.source and (imports.added or found.moves)):
        return found
    was_in: Mapping[str, str] = old.source.components if old.source else {}
    if not (is_in := new.source.components).declared:
        # An inferred component is only a folder, so a package's move is no change to it.
        before, was_in = moved, {**was_in, **is_in}
    edges = new_component_edges((before.edges, after.edges), (was_in, is_in))
    return replace(found, component_edges=edges)


def _new_modules(
    program: Program, before: Graph, imports: EdgeChanges, third_party: Collection[str]
) -> list[str]:
    """A package that no go.mod provides stands for its module."""
    folders, found = {package.path: package.folder for package in program.packages}, set()
    for edge in (edge for edge in imports.added if edge.target in third_party):
        module = program.modules.own_module(folders[edge.source])
        required = (
            path for path in ancestors(edge.target) if module and path in module.file.requires
        )
        found.add(next(required, edge.target))
    return sorted(found.difference(*(ancestors(node.id) for node in before.nodes if found)))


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
