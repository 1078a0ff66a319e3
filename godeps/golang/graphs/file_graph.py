"""Builds the graph of files, from the references among their declarations."""

from collections import defaultdict

from godeps.golang.graphs.assembly import Sites, assemble, is_shown
from godeps.golang.graphs.edge_kinds import decl_mentions
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.types.references import References
from godeps.golang.types.scopes import Scopes
from godeps.graph import Graph, Node, Site


def file_graph(program: Program, external: str) -> Graph:
    """Build the file level. The program must have been read with `Detail.BODIES`."""
    program.prefetch_imports()
    scopes = Scopes(program)
    references = References(scopes)
    nodes: dict[SourceFile, Node] = {
        file: _file_node(program, package, file) for package, file in program.selected_files()
    }
    sites: Sites = defaultdict(list)
    for package, file in program.selected_files():
        source = nodes[file].id
        for decl in file.facts.decls:
            member = f"{decl.receiver}.{decl.name}" if decl.receiver else decl.name
            mentions = decl_mentions(scopes, package, file, decl)
            for (*_, kind, _, line), target in references.targets(package, file, mentions):
                if not target.package or not (found := target.declaration) or found[1] is file:
                    continue
                if (target_file := found[1]) not in nodes:
                    if not is_shown(target.is_standard, external):
                        continue
                    nodes[target_file] = _file_node(program, target.package, target_file)
                sites[source, nodes[target_file].id].append(Site(source, line, kind, member))
    return assemble(program, "file", {node.id: node for node in nodes.values()}, sites)


def _file_node(program: Program, package: Package, file: SourceFile) -> Node:
    shown = program.project.shown(file.path)
    return Node(
        id=shown,
        name=shown.rpartition("/")[2],
        package=package.path,
        package_name=package.name,
        kind="file",
        external=not file.selected,
        generated=file.facts.generated,
        file=shown,
        line=1,
    )
