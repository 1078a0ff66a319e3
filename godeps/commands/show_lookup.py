"""Finds what the NAME of `godeps show` stands for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from godeps.analysis.node_lookup import find_nodes, listed_names, matching_nodes, owner_and_member
from godeps.commands.current_folder import from_here
from godeps.commands.show_source import ShowSource
from godeps.config import options
from godeps.errors import GodepsError
from godeps.golang.build.selection import Pattern, is_relative, match_package
from godeps.golang.load.program import Program
from godeps.graph import Graph, Node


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
    """A declared component comes first, then an own package, then a declaration or member."""
    if name in source.settings.architecture(source.project.top).components:
        return FoundPackage(source.graph("component"), name)
    packages = _packages_named(source, from_here(name, source.program))
    if own := [package for package in packages if not package.external]:
        return FoundPackage(source.packages, _only(source.packages, own, name).id)
    level = source.settings[options.SHOW_LEVEL]
    graph, program = source.read(level)
    if nodes := matching_nodes(graph, name):
        return FoundDeclaration(graph, program, _only(graph, nodes, name))
    if name in source.components.values():
        return FoundPackage(source.graph("component"), name)
    if packages:
        return FoundPackage(source.packages, _only(source.packages, packages, name).id)
    owner, member = owner_and_member(name.removeprefix("*"))
    owners = matching_nodes(graph, owner or member)
    if owners and not (owner and _packages_named(source, owner)):
        node = _only(graph, owners, owner or member)
        return FoundDeclaration(graph, program, node, member if owner else None)
    if level == "type" and owner and _is_outside(_packages_named(source, owner)):
        graph, program = source.read("decl")  # Only functions and variables may name it.
        return FoundDeclaration(graph, program, _only(graph, find_nodes(graph, name), name))
    # Reading every body is slow, so first make sure that there is such a function or value.
    every = replace(graph, nodes=(*graph.nodes, *_values(source, program)), level="decl")
    found = _only(every, find_nodes(every if level == "type" else graph, name), name)
    graph, program = source.read("decl")
    return FoundDeclaration(graph, program, matching_nodes(graph, found.id)[0])


def _packages_named(source: ShowSource, name: str) -> list[Node]:
    if not is_relative(name):
        named = {package.path for package in source.program.packages if package.name == name}
        found = matching_nodes(source.packages, name)
        return found or [node for node in source.packages.nodes if node.id in named]
    pattern = Pattern(name, (*source.project.folders, source.project.base))
    for root in pattern.roots:
        rooted = pattern._replace(roots=(root,))
        paths = {p.path for p in source.program.packages if match_package(rooted, p.folder, "")}
        if paths:
            return [node for node in source.packages.nodes if node.id in paths]
    raise GodepsError(f"no package is in the folder {name!r}")


def _is_outside(packages: Sequence[Node]) -> bool:
    return bool(packages) and all(package.external for package in packages)


def _values(source: ShowSource, program: Program) -> Iterator[Node]:
    """Yield a bare node for each function, variable and constant."""
    definitions = source.definitions(program)
    definitions.read(program.packages)
    for package in program.packages:
        for name, (found, _) in definitions.in_package(package).items():
            if found.keyword != "type":
                path, short = package.path, package.name
                yield Node(
                    id=f"{path}.{name}", name=name, package=path, package_name=short, kind="var"
                )


def _only(graph: Graph, nodes: Sequence[Node], name: str) -> Node:
    """Prefer the project's node to an outside one, and refuse a name that leaves several."""
    own = [node for node in nodes if not node.external] or nodes
    if own[1:]:
        choices = listed_names(graph, (node.id for node in own))
        raise GodepsError(f"{name!r} stands for {len(own):,} things; give one of {choices}")
    return own[0]
