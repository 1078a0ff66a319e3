"""`godeps show`: tell about one type, member, declaration, package or component."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from godeps.commands.current_folder import note_partial_module
from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.commands.show_lookup import FoundDeclaration, FoundPackage, find_subject
from godeps.commands.show_source import ShowSource
from godeps.config import options
from godeps.config.invocation import Flags, invoke
from godeps.errors import GodepsError, did_you_mean
from godeps.golang.graphs.members import with_members
from godeps.golang.graphs.package_docs import package_synopsis, value_synopsis
from godeps.golang.types.definitions import Definitions
from godeps.golang.types.promotion import levels
from godeps.graph import Graph, Member, Node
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
    source = ShowSource(invocation, listener)
    try:
        subject = find_subject(source, name)
        if isinstance(subject, FoundPackage):
            profile, blocks = _package(source, subject)
        else:
            profile, blocks = _declaration(source, subject)
    finally:  # A name may be unknown because its file was not read.
        listener.diagnostics(source.diagnostics())
    content = render_answer(destination.format, profile, with_cut_note(blocks))
    return Outcome(destination, content, wrote(destination))


def _package(source: ShowSource, subject: FoundPackage) -> _Answer:
    graph, node_id = subject
    if not (node := next((node for node in graph.nodes if node.id == node_id), None)):
        raise GodepsError(f"no package of this build is in the component {node_id!r}")
    paths = {node_id}
    if graph.level == "component":
        paths = {n.id for n in source.packages.nodes if source.components.get(n.id) == node_id}
    main = next((p for p in source.program.packages if p.path == node.package), None)
    doc = package_synopsis(source.program, main) if main and main.path in paths else ""
    types = source.graph("type")
    profile = package_profile(graph, node, paths, types, doc)
    top = source.settings[options.SHOW_TOP]
    return profile, package_blocks(profile, graph, source.packages, types, top)


def _declaration(source: ShowSource, subject: FoundDeclaration) -> _Answer:
    graph, program, node, name = subject
    nodes = {found.id: found for found in graph.nodes}
    embedded = defaultdict(list)
    for edge in graph.edges:
        if not {"embed", "alias"}.isdisjoint(edge.kinds):
            embedded[edge.source].append(edge.target)

    def described(ids: Iterable[str]) -> Sequence[Node]:
        part = Graph(nodes=tuple(nodes[node_id] for node_id in ids), edges=())
        return with_members(part, source.definitions(program)).nodes

    def sources_of(node_id: str) -> Iterator[Sequence[Node]]:
        """Yield the type, then what it embeds or is an alias of, one depth at a time."""
        for level in levels(node_id, embedded.__getitem__, str):
            yield described(provider.owner for provider in level)

    def has_member(node_id: str) -> bool:
        types = chain.from_iterable(sources_of(node_id))
        return any(member.name == name for found in types for member in found.members or ())

    node, member = _with_doc(described([node.id])[0], source.definitions(program)), None
    if name is not None:
        owner, member = _selected(node, name, sources_of(node.id))
        if owner.id != node.id:
            source.listener.message(f"{node.name} gets {name} from {owner.id}", "note")
        node = owner
    profile = declaration_profile(graph, node, source.components.get(node.package))
    if member:
        requiring = list(filter(has_member, profile.implements))
        bodies = graph
        if graph.level == "type" and not node.external:
            bodies = source.read("decl", only=node.package)[0]
        profile = member_profile(profile, member, bodies.edges, requiring)
        nodes = {found.id: found for found in (*bodies.nodes, *graph.nodes)}
        graph = replace(graph, nodes=tuple(nodes.values()), level="decl")
    return profile, declaration_blocks(profile, graph, source.settings[options.SHOW_TOP])


def _selected(node: Node, name: str, depths: Iterable[Sequence[Node]]) -> tuple[Node, Member]:
    """Find a member and the type that declares it. As in Go, a tie in depth is an error."""
    seen: list[Node] = []
    for types in depths:
        matches = {t.id: (t, m) for t in types for m in t.members or () if m.name == name}
        if len(matches) > 1:
            raise GodepsError(f"{name!r} is ambiguous in {node.id}: {', '.join(matches)} have it")
        if matches:
            return matches.popitem()[1]
        seen += types
    message = f"no member {name!r} of {node.id} is known"
    if outside := [found.id for found in seen if found.external]:
        message += f", as those of {', '.join(outside)} are not listed"
    known = {member.name for found in seen for member in found.members or ()}
    raise GodepsError(f"{message}; {did_you_mean(name, known)}" if known else message)


def _with_doc(node: Node, definitions: Definitions) -> Node:
    """Add the doc sentence of a function, variable or constant. A type comes with its own."""
    program = definitions.program
    package = next((p for p in program.packages if p.path == node.package), None)
    found = definitions.in_package(package).get(node.name) if package else None
    if not found or found[0].keyword == "type":
        return node
    return replace(node, doc=value_synopsis(program, found))
