"""Builds the graph of package-level declarations, from all the references among them."""

from collections import defaultdict
from functools import cache

from godeps.golang.facts import Decl
from godeps.golang.graphs.assembly import Sites, assemble, is_shown, new_site
from godeps.golang.graphs.edge_kinds import decl_mentions
from godeps.golang.graphs.nodes import named_decls, object_node, own_types, type_node
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.stdlib.declarations import standard_declarations
from godeps.golang.types.implements import implements_sites
from godeps.golang.types.objects import Object, TypeName
from godeps.golang.types.references import References
from godeps.golang.types.scopes import Scopes
from godeps.graph import Graph, Node

_KINDS = {"func": "function", "var": "var", "const": "const"}


def decl_graph(program: Program, external: str, implements: bool = False) -> Graph:
    """Build the decl level. The program must have been read with `Detail.BODIES`."""
    program.prefetch_imports()
    scopes = Scopes(program)
    references = References(scopes)
    nodes: dict[str, Node] = {}
    outside: dict[str, Object] = {}
    sites: Sites = defaultdict(list)

    @cache
    def shown_id(target: Object) -> str | None:
        if not _is_selected(target):
            if not is_shown(target.is_standard, external):
                return None
            outside[target.id] = target
        return target.id

    for package, file in program.selected_files():
        shown = program.project.shown(file.path)
        for name, decl in named_decls(program, package, file):
            source = f"{package.path}.{name}"
            if source not in nodes:
                nodes[source] = _own_node(scopes, package, file, name, decl)
            mentions = decl_mentions(scopes, package, file, decl)
            for (_, _, _, kind, member, line), target in references.targets(
                package, file, mentions
            ):
                if (target_id := shown_id(target)) and target_id != source:
                    sites[source, target_id].append(new_site((shown, line, kind, member)))
    if implements:
        named = (target for target in outside.values() if isinstance(target, TypeName))
        for source, interface, site in implements_sites(scopes, own_types(program).values(), named):
            sites[source, interface].append(site)
    for key, target in outside.items():
        if key not in nodes:
            nodes[key] = _external_node(scopes, target)
    return assemble(program, "decl", nodes, sites)


def _is_selected(target: Object) -> bool:
    declaration = target.declaration
    return declaration is not None and declaration[1].selected


def _own_node(scopes: Scopes, package: Package, file: SourceFile, name: str, decl: Decl) -> Node:
    if name in package.types:
        return type_node(scopes, TypeName(package.path, name, package), external=False)
    return Node(
        id=f"{package.path}.{name}",
        name=name,
        package=package.path,
        package_name=package.name,
        kind=scopes.kind_of_blank(package, decl.spec, file) if decl.spec else _KINDS[decl.keyword],
        generated=file.facts.generated,
        file=scopes.program.project.shown(file.path),
        line=decl.line,
    )


def _external_node(scopes: Scopes, target: Object) -> Node:
    if isinstance(target, TypeName):
        return type_node(scopes, target, external=True)
    found = target.declaration
    known = found[0] if found else standard_declarations(target.path).get(target.name)
    return object_node(scopes, target, _KINDS[known.keyword] if known else "unknown", external=True)
