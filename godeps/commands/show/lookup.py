"""Finds what the NAME of `godeps show` stands for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from godeps.commands.show.source import ShowSource
from godeps.config import options
from godeps.errors import GodepsError
from godeps.golang.load.declared_names import declared_names
from godeps.golang.load.program import Program
from godeps.golang.types.model import TypeName
from godeps.graph import Graph, Node
from godeps.query.package_matching import with_clause_names
from godeps.query.resolver import only, resolve, resolve_before_nodes
from godeps.query.subject import Subject, UnknownNameError
from godeps.query.symbols import find_bare_member, find_symbol


class FoundPackage(NamedTuple):
    """A package or a component, in the graph of its level."""

    graph: Graph
    node_id: str


class FoundDeclaration(NamedTuple):
    """A type, or at the level `decl` any declaration, in the graph of that level."""

    graph: Graph
    node: Node


def find_subject(source: ShowSource, name: str) -> FoundPackage | FoundDeclaration | Node:
    """Resolve the name, and read no more of the source than that takes. A Node is a symbol."""
    named = with_clause_names(source.packages, {p.path: p.name for p in source.program.packages})
    if found := resolve_before_nodes(named, name):
        return _package(source, found, name)
    # Only the graph of declarations has a name such as `init@main.go`.
    is_decl = source.settings[options.SHOW_LEVEL] == "decl" or "@" in name
    search, level = source.search, "decl" if is_decl else "type"
    if found := find_symbol(search, named, name):
        if found.note:
            source.notes.append(found.note)
        # Only the graph can tell that a name of an absent package is a type.
        node = search.nodes[found.ids[0]]
        if node.owner or (level == "type" and node.kind != "unknown"):
            return node
    graph = source.graph_of_declarations(level)
    try:
        found = resolve(graph, name.removeprefix("*") or name, lambda: named)
    except UnknownNameError:
        if name.startswith("."):
            raise GodepsError(f"no package is in the folder {name!r}") from None
        if found := find_bare_member(search, name) or find_symbol(search, named, name, types=True):
            node = search.nodes[found.ids[0]]
            if isinstance(search.find(search.symbol(node)), TypeName):
                return FoundDeclaration(replace(graph, nodes=(*graph.nodes, node)), node)
            return node
        # This is for the hint at what was meant, and for a glob.
        every = replace(graph, nodes=(*graph.nodes, *_values(source.program)), level="decl")
        return search.node(search.symbol(_node(every, resolve(every, name).ids, name)))
    if found.packages or found.component:
        return _package(source, found, name)
    return FoundDeclaration(graph, _node(graph, found.ids, name))


def _package(source: ShowSource, found: Subject, name: str) -> FoundPackage:
    if found.component:
        return FoundPackage(source.graph("component"), found.component)
    return FoundPackage(source.packages, _node(source.packages, found.packages, name).id)


def _node(graph: Graph, ids: tuple[str, ...], name: str) -> Node:
    wanted = set(ids)
    if not (nodes := {node.id: node for node in graph.nodes if node.id in wanted}):
        raise GodepsError(f"this build has nothing in {name!r}")
    return only(graph, [*nodes.values()], name)


def _values(program: Program) -> Iterator[Node]:
    """Yield a bare node for each function, variable and constant."""
    packages = {file: package for package, file in program.selected_files()}
    for file, names in declared_names(program, packages).items():
        path, short, types = packages[file].path, packages[file].name, packages[file].types
        for name in names:
            if "." not in name and name not in types:
                yield Node(
                    id=f"{path}.{name}", name=name, package=path, package_name=short, kind="var"
                )
