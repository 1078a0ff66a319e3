"""Finds what the NAME of `godeps show` stands for."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from godeps.commands.current_folder import from_here
from godeps.commands.show.source import ShowSource
from godeps.config import options
from godeps.errors import GodepsError
from godeps.golang.load.declared_names import declared_names
from godeps.golang.load.program import Program
from godeps.graph import Graph, Node
from godeps.query.package_matching import with_clause_names
from godeps.query.resolver import matching_packages, only, resolve, resolve_before_nodes
from godeps.query.spellings import matching_nodes, owner_and_member
from godeps.query.subject import Subject, UnknownNameError


class FoundPackage(NamedTuple):
    """A package or a component, in the graph of its level."""

    graph: Graph
    node_id: str


class FoundDeclaration(NamedTuple):
    """A declaration, in a graph that was built from `program`."""

    graph: Graph
    program: Program
    node: Node
    member: str | None = None
    """The name of a field or method, which is not yet known to exist."""


def find_subject(source: ShowSource, name: str) -> FoundPackage | FoundDeclaration:
    """Resolve the name, and read no more of the source than that takes."""
    name = from_here(name, source.program)
    named = with_clause_names(source.packages, {p.path: p.name for p in source.program.packages})
    if found := resolve_before_nodes(named, name):
        return _package(source, found, name)
    level = source.settings[options.SHOW_LEVEL]
    graph, program = source.read(level)
    with suppress(UnknownNameError):
        found = resolve(graph, name, lambda: named)
        if found.packages or found.component:
            return _package(source, found, name)
        return FoundDeclaration(graph, program, _node(graph, found.ids, name))
    if name.startswith("."):
        raise GodepsError(f"no package is in the folder {name!r}")
    # The graph has no members, and at level `type` no functions or values.
    owner, member = owner_and_member(name.removeprefix("*"))
    packages = matching_packages(named, owner) if owner else []
    if not packages and (owners := matching_nodes(graph, owner or member)):
        node = only(graph, owners, owner or member)
        return FoundDeclaration(graph, program, node, member if owner else None)
    if level == "type":
        if not packages or not all(package.external for package in packages):
            # Reading every body is slow, so first make sure that there is such a function or value.
            every = replace(graph, nodes=(*graph.nodes, *_values(program)), level="decl")
            name = _node(every, resolve(every, name).ids, name).id
        graph, program = source.read("decl")
    return FoundDeclaration(graph, program, _node(graph, resolve(graph, name).ids, name))


def _package(source: ShowSource, found: Subject, name: str) -> FoundPackage:
    if found.component:
        return FoundPackage(source.graph("component"), found.component)
    return FoundPackage(source.packages, _node(source.packages, found.packages, name).id)


def _node(graph: Graph, ids: tuple[str, ...], name: str) -> Node:
    wanted = set(ids)
    if not (nodes := [node for node in graph.nodes if node.id in wanted]):
        raise GodepsError(f"this build has nothing in {name!r}")
    return only(graph, nodes, name)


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
