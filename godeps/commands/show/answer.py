"""Works out what `godeps show` prints."""

from collections.abc import Iterable

from godeps.commands.show.declarations import declaration_profile, symbol_profile, with_liveness
from godeps.commands.show.lookup import FoundDeclaration, FoundPackage, find_subject
from godeps.commands.show.source import ShowSource
from godeps.commands.show.unread_files import unread_files
from godeps.config import options
from godeps.errors import GodepsError
from godeps.golang.graphs.package_docs import package_synopsis
from godeps.golang.types.model import deep_recursion
from godeps.graph import Node
from godeps.reports.document import Block
from godeps.reports.formats import render_answer
from godeps.reports.show.data import package_profile
from godeps.reports.show.text import declaration_blocks, package_blocks, with_cut_note

_Answer = tuple[object, Iterable[Block]]


def answer(source: ShowSource, name: str, format: str) -> str:
    """Describe what the name stands for."""
    with deep_recursion():
        subject = find_subject(source, name)
        if isinstance(subject, FoundPackage):
            profile, blocks = _package(source, subject)
        else:
            profile, blocks = _declaration(source, subject)
        return render_answer(format, profile, with_cut_note(blocks))


def _package(source: ShowSource, subject: FoundPackage) -> _Answer:
    graph, node_id = subject
    if not (node := next((node for node in graph.nodes if node.id == node_id), None)):
        raise GodepsError(f"no package of this build is in the component {node_id!r}")
    paths = {node_id}
    if graph.level == "component":
        paths = {n.id for n in source.packages.nodes if source.components.get(n.id) == node_id}
    main = next((p for p in source.program.packages if p.path == node.package), None)
    doc = package_synopsis(source.program, main) if main and main.path in paths else ""
    types, tangle = source.graph("type"), source.tangle(node_id, graph.edges, graph.level)
    profile = package_profile(graph, node, paths, types, doc, tangle)
    top = source.settings[options.SHOW_TOP]
    return profile, package_blocks(profile, graph, source.packages, types, top)


def _declaration(source: ShowSource, subject: FoundDeclaration | Node) -> _Answer:
    if isinstance(subject, Node):
        profile, level, nodes = symbol_profile(source, subject), "symbol", {}
    else:
        profile, level = declaration_profile(source, *subject), subject.graph.level
        nodes = {node.id: node for node in subject.graph.nodes}
    profile = with_liveness(source, profile, subject if isinstance(subject, Node) else subject.node)
    nodes = source.search.nodes | nodes
    top = source.settings[options.SHOW_TOP]
    unread = unread_files(source.search, profile)
    source.rests_on_more |= unread.were_sought
    return profile, declaration_blocks(profile, nodes, level, unread, top)
