"""`godeps show`: tell about one type, member, declaration, package or component."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from godeps.commands.current_folder import note_partial_module
from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.commands.show.lookup import FoundDeclaration, FoundPackage, find_subject
from godeps.commands.show.member import MemberFinder
from godeps.commands.show.source import ShowSource
from godeps.config import options
from godeps.config.invocation import Flags, invoke
from godeps.errors import GodepsError
from godeps.golang.check.node_objects import object_of
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.graphs.members import with_members
from godeps.golang.graphs.package_docs import package_synopsis, with_plain_links
from godeps.golang.implements.search import ImplementsSearch
from godeps.golang.types.model import deep_recursion
from godeps.graph import Graph, Node
from godeps.progress_listener import Listener
from godeps.reports.document import Block
from godeps.reports.formats import render_answer
from godeps.reports.show.data import (
    DeclarationProfile,
    declaration_profile,
    member_profile,
    package_profile,
)
from godeps.reports.show.text import declaration_blocks, package_blocks, with_cut_note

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
            with deep_recursion():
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
    checked, top = CheckedProgram(program), source.settings[options.SHOW_TOP]

    def profile_of(node: Node) -> DeclarationProfile:
        pairs = ImplementsSearch(checked, graph.nodes).pairs_with([node.id])
        return declaration_profile(graph, node, source.components.get(node.package), pairs)

    node = _described(node, checked)
    if name is None:
        profile = profile_of(node)
        return profile, declaration_blocks(profile, graph, top)

    finder = MemberFinder(graph, checked)
    owner = _described(finder.declaring_type(node, name), checked)
    if owner.id != node.id:
        source.listener.message(f"{node.name} gets {name} from {owner.id}", "note")
    member = next(found for found in owner.members or () if found.name == name)
    profile = profile_of(owner)
    requiring = [interface for interface in profile.implements if finder.has(interface, name)]
    bodies = source.read("decl", only=owner.package)[0] if graph.level == "type" else graph
    profile = member_profile(profile, member, bodies.edges, requiring)
    nodes = {found.id: found for found in (*bodies.nodes, *graph.nodes)}
    graph = replace(graph, nodes=tuple(nodes.values()), level="decl")
    return profile, declaration_blocks(profile, graph, top)


def _described(node: Node, checked: CheckedProgram) -> Node:
    """Add the members and texts, and the doc sentence that only a type comes with."""
    node = with_members(Graph(nodes=(node,), edges=()), checked.program).nodes[0]
    if node.external or node.members is not None or not (found := object_of(checked, node)):
        return node
    return replace(node, doc=with_plain_links(checked.checker.doc(found)))
