"""Finds what the NAME of `godeps show` stands for."""

from dataclasses import replace
from typing import NamedTuple

from godeps.commands.show.source import ShowSource
from godeps.config import options
from godeps.errors import GodepsError
from godeps.golang.types.model import TypeName, deep_recursion
from godeps.graph import Graph, Node
from godeps.query.resolver import only, resolve
from godeps.query.spellings import is_glob
from godeps.query.subject import Subject, UnknownNameError
from godeps.query.symbol_names import SymbolNames, may_be_type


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
    search = source.search
    names = SymbolNames(search, source.packages)
    # Only the graph of declarations has a name such as `init@main.go`.
    level = "decl" if source.settings[options.SHOW_LEVEL] == "decl" or "@" in name else "type"
    found = None if is_glob(name) else names.find(name)
    if found and not found.ids:
        return _package(source, found, name)
    node = search.nodes[found.ids[0]] if found else None
    if not node or may_be_type(node) or (level == "decl" and not node.owner):
        graph = source.graph_of_declarations(level, node)
        if declared := _in_graph(source, graph, names, node.id if node else name):
            return declared
        if name.startswith("."):
            raise GodepsError(f"no package is in the folder {name!r}")
        if node and isinstance(search.find(search.symbol(node)), TypeName):
            return FoundDeclaration(replace(graph, nodes=(*graph.nodes, node)), node)
    if is_glob(name) or "@" in name:
        every = Graph(nodes=tuple(names.declarations()), edges=(), level="symbol")
        return search.node(search.symbol(_node(every, resolve(every, name).ids, name)))
    found = found or names.resolve(name)
    source.notes += filter(None, [found.note])
    return search.nodes[found.ids[0]]


def find_id(source: ShowSource, name: str) -> str | None:
    """Return the id of the one declaration, member or package that the name stands for, if any."""
    try:
        with deep_recursion():
            found = find_subject(source, name)
    except GodepsError:
        return None
    if isinstance(found, FoundPackage):
        return found.node_id if found.graph.level == "package" else None
    return found.id if isinstance(found, Node) else found.node.id


def _in_graph(
    source: ShowSource, graph: Graph, names: SymbolNames, name: str
) -> FoundPackage | FoundDeclaration | None:
    """The graph also knows globs, and an outside type by its bare name."""
    try:
        found = resolve(graph, name.removeprefix("*") or name, lambda: names.packages)
    except UnknownNameError:
        return None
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
