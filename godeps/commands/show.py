"""`godeps show`: tell about one type, member, declaration, package or component."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from godeps.analysis.node_lookup import find_nodes, listed_names, matching_nodes
from godeps.commands.current_folder import from_here, note_partial_module
from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.config import options
from godeps.config.invocation import Flags, Invocation, invoke
from godeps.errors import GodepsError, did_you_mean
from godeps.extract import extract_with_program, graph_of
from godeps.golang.build.selection import Pattern, is_relative, match_package
from godeps.golang.graphs.members import with_members
from godeps.golang.graphs.package_docs import package_synopsis
from godeps.golang.load.program import Program
from godeps.golang.types.definitions import Definitions
from godeps.golang.types.promotion import levels
from godeps.graph import DECLARED_KINDS, Diagnostic, Graph, Member, Node
from godeps.progress_listener import Listener
from godeps.reports.document import Block
from godeps.reports.formats import render_answer
from godeps.reports.show import declaration_blocks, package_blocks, with_cut_note
from godeps.reports.show_data import declaration_profile, member_profile, package_profile

_Answer = tuple[object, Iterable[Block]]


def show(name: str, paths: Sequence[str], flags: Flags, listener: Listener) -> Outcome:
    """Describe what the name stands for. Source that was not read is only a warning."""
    invocation = invoke("show", paths, flags)
    invocation.require_one_platform()
    destination = choose_destination(invocation, options.WHY_FORMAT)
    if not paths:
        note_partial_module(invocation.project, listener)
    source = _Source(invocation, listener)
    try:
        profile, blocks = source.describe(name)
    finally:  # A name may be unknown because its file was not read.
        listener.diagnostics(source.diagnostics())
    content = render_answer(destination.format, profile, with_cut_note(blocks))
    return Outcome(destination, content, wrote(destination))


class _Source:
    """Finds what a name means, and reads no more detail than that takes."""

    def __init__(self, invocation: Invocation, listener: Listener) -> None:
        self._project, self._listener = invocation.project, listener
        self._settings = invocation.settings.overriding({options.EXTERNAL: "all"})
        self._top = self._settings[options.SHOW_TOP]
        self._programs: list[Program] = []
        self._packages, self._program = self._read("package")
        self._components = self._packages.components or {}
        self._definitions = cache(Definitions)

    def diagnostics(self) -> Sequence[Diagnostic]:
        """Leave out the doubts about single names, which mostly concern other parts of the code."""
        found = (d for program in self._programs for d in program.log.diagnostics())
        return [
            d for d in dict.fromkeys(found) if d.severity == "error" or d.code.startswith("no-")
        ]

    def describe(self, name: str) -> _Answer:
        """A declared component comes first, then an own package, then a declaration or member."""
        if name in self._settings.architecture(self._project.top).components:
            return self._part(self._graph("component"), name)
        packages = self._packages_named(from_here(name, self._program))
        if own := [package for package in packages if not package.external]:
            return self._part(self._packages, _only(self._packages, own, name).id)
        level = self._settings[options.SHOW_LEVEL]
        graph, program = self._read(level)
        if nodes := matching_nodes(graph, name):
            return self._declaration(graph, program, _only(graph, nodes, name), None)
        if name in self._components.values():
            return self._part(self._graph("component"), name)
        if packages:
            return self._part(self._packages, _only(self._packages, packages, name).id)
        owner, _, member = re.sub(r"[()]|(?<=\()\*|^\*", "", name).rpartition(".")
        owners = matching_nodes(graph, owner or member)
        if owners and not (owner and self._packages_named(owner)):
            node = _only(graph, owners, owner or member)
            return self._declaration(graph, program, node, member if owner else None)
        # Reading every body is slow, so first make sure that there is such a function or value.
        every = replace(graph, nodes=(*graph.nodes, *self._values(program)), level="decl")
        found = _only(every, find_nodes(every if level == "type" else graph, name), name)
        graph, program = self._read("decl")
        return self._declaration(graph, program, matching_nodes(graph, found.id)[0], None)

    def _read(self, level: str, only: str | None = None) -> tuple[Graph, Program]:
        """Read the selection with its `implements` edges, or `only` one package without them."""
        kinds = (*self._settings[options.EDGES], "implements")
        wanted: dict[options.Option[Any], object] = {options.LEVEL: level}
        wanted |= (
            {options.PACKAGE: (only.removesuffix("_test"),)} if only else {options.EDGES: kinds}
        )
        settings = self._settings.overriding(wanted)
        graph, program = extract_with_program(self._project, settings, self._listener.progress)
        self._programs.append(program)
        return graph, program

    def _graph(self, level: str) -> Graph:
        """Build a graph that needs only the facts which have been read already."""
        settings = self._settings.overriding({options.LEVEL: level, options.EDGES: DECLARED_KINDS})
        return graph_of(self._program, settings)

    def _packages_named(self, name: str) -> list[Node]:
        if not is_relative(name):
            named = {package.path for package in self._program.packages if package.name == name}
            found = matching_nodes(self._packages, name)
            return found or [node for node in self._packages.nodes if node.id in named]
        pattern = Pattern(name, (*self._project.folders, self._project.base))
        for root in pattern.roots:
            rooted = pattern._replace(roots=(root,))
            paths = {p.path for p in self._program.packages if match_package(rooted, p.folder, "")}
            if paths:
                return [node for node in self._packages.nodes if node.id in paths]
        raise GodepsError(f"no package is in the folder {name!r}")

    def _values(self, program: Program) -> Iterator[Node]:
        definitions = self._definitions(program)
        definitions.read(program.packages)
        for package in program.packages:
            for name, (found, _) in definitions.in_package(package).items():
                if found.keyword != "type":
                    path, short = package.path, package.name
                    yield Node(
                        id=f"{path}.{name}", name=name, package=path, package_name=short, kind="var"
                    )

    def _part(self, graph: Graph, node_id: str) -> _Answer:
        if not (node := next((node for node in graph.nodes if node.id == node_id), None)):
            raise GodepsError(f"no package of this build is in the component {node_id!r}")
        paths = {node_id}
        if graph.level == "component":
            paths = {n.id for n in self._packages.nodes if self._components.get(n.id) == node_id}
        main = next((p for p in self._program.packages if p.path == node.package), None)
        doc = package_synopsis(self._program, main) if main and main.path in paths else ""
        types = self._graph("type")
        profile = package_profile(graph, node, paths, types, doc)
        return profile, package_blocks(profile, graph, self._packages, types, self._top)

    def _declaration(self, graph: Graph, program: Program, node: Node, name: str | None) -> _Answer:
        nodes = {found.id: found for found in graph.nodes}
        embedded = defaultdict(list)
        for edge in graph.edges:
            if not {"embed", "alias"}.isdisjoint(edge.kinds):
                embedded[edge.source].append(edge.target)

        def described(ids: Iterable[str]) -> Sequence[Node]:
            part = Graph(nodes=tuple(nodes[node_id] for node_id in ids), edges=())
            return with_members(part, self._definitions(program)).nodes

        def members_of(node_id: str) -> Iterator[tuple[Node, Member]]:
            """Yield the type's own members, then those of what it embeds or is an alias of."""
            for level in levels(node_id, embedded.__getitem__, str):
                for current in described(layer.owner for layer in level):
                    yield from ((current, member) for member in current.members or ())

        node, member = described([node.id])[0], None
        if name is not None:
            members = list(members_of(node.id))
            if not (matches := [both for both in members if both[1].name == name]):
                hint = f"; {did_you_mean(name, {m.name for _, m in members})}" if members else ""
                raise GodepsError(f"no member {name!r} of {node.id} is known{hint}")
            if matches[0][0].id != node.id:
                self._listener.message(f"{node.name} gets {name} from {matches[0][0].id}", "note")
            node, member = matches[0]
        profile = declaration_profile(graph, node, self._components.get(node.package))
        if member:
            requiring = [
                i for i in profile.implements if any(m.name == name for _, m in members_of(i))
            ]
            bodies = graph
            if graph.level == "type" and not node.external:
                bodies = self._read("decl", only=node.package)[0]
            profile = member_profile(profile, member, bodies.edges, requiring)
            nodes = {found.id: found for found in (*bodies.nodes, *graph.nodes)}
            graph = replace(graph, nodes=tuple(nodes.values()), level="decl")
        return profile, declaration_blocks(profile, graph, self._top)


def _only(graph: Graph, nodes: Sequence[Node], name: str) -> Node:
    """Prefer the project's node to an outside one, and refuse a name that leaves several."""
    own = [node for node in nodes if not node.external] or nodes
    if own[1:]:
        choices = listed_names(graph, (node.id for node in own))
        raise GodepsError(f"{name!r} stands for {len(own):,} things; give one of {choices}")
    return own[0]
