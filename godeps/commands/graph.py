"""`godeps graph`: draw or export the graph."""

import shlex
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from godeps.analysis.cycles.tangles import Pair, cyclic_pairs, tangles
from godeps.analysis.written_code import left_out_note
from godeps.commands.current_folder import from_here, note_partial_module
from godeps.commands.graph_input import GraphInput
from godeps.commands.outcome import Destination, Outcome, choose_destination, wrote
from godeps.config import options
from godeps.config.invocation import Flags
from godeps.config.settings import Settings
from godeps.errors import GodepsError
from godeps.graph import LEVELS_OF_DECLARATIONS, LEVELS_OF_SOURCE, MAP_LEVELS, Graph
from godeps.progress_listener import Listener
from godeps.query.subject import Subject
from godeps.render import drawn_part, layout_for, render
from godeps.sources.workers import meanwhile
from godeps.view_and_style import style_of, view_of
from godeps.wording import counted

_NODES_THAT_TAKE_A_WHILE = 1000
_EDGES_WORTH_A_WORKER = 30_000
_NODES_ON_A_PAGE = 150
_NEIGHBOURS_ON_A_PAGE = 40
_MOSTLY_WRITTEN = 0.9
_PACKAGES_WORTH_A_MAP = 5


def graph(paths: Sequence[str], flags: Flags, listener: Listener) -> Outcome:
    """Render a view of the graph of the paths. Source that was not read is only a warning."""
    source = GraphInput("graph", paths, flags)
    settings, saved = source.settings, source.saved
    default = Destination("svg", Path("godeps.svg"))
    destination = choose_destination(source.invocation, options.GRAPH_FORMAT, default)
    if destination is default and saved and saved.resolve() == Path("godeps.svg").resolve():
        raise GodepsError("godeps.svg would replace the graph that it is drawn from; give -o FILE")
    # The explorer's panel shows members, unless a flag or the config says otherwise.
    wants_members = destination.format == "html" and not settings.given_with(options.MEMBERS).values
    if wants_members and not saved and settings[options.LEVEL] in LEVELS_OF_DECLARATIONS:
        source.settings = settings.overriding({options.MEMBERS: "all"})
    whole, settings = _graph_to_view(source, listener)
    try:
        view = view_of(whole, settings)
    except GodepsError:  # A name may be unknown because its file was not read.
        listener.diagnostics(whole.diagnostics)
        raise
    if source.program and settings[options.FOCUS]:
        from godeps.commands.members_in_view import with_members_in_view

        view = with_members_in_view(view, source.program, source.settings)
    listener.diagnostics(view.diagnostics)
    for name in (*settings[options.FOCUS], *settings[options.HIDE]):
        if note := _resolved(whole, name).note:
            listener.message(note, "note")
    jobs = source.program.jobs if source.program else 1
    style = replace(style_of(settings), file_name=saved.name if saved else None, jobs=jobs)
    view = drawn_part(view, destination.format, style)
    if len(view.nodes) > _NODES_THAT_TAKE_A_WHILE:
        listener.status(f"Arranging {counted(len(view.nodes), view.level)}")
    content: str | bytes | bytearray
    if destination.format == "json":
        content, summary = _json_and_summary(view, jobs)
    else:
        cyclic = cyclic_pairs(view)
        content = render(view, destination.format, replace(style, cyclic=cyclic))
        summary = _summary(view, cyclic)
    if view.focus and layout_for(view, destination.format, style) == "flow":
        summary = _flow_summary(view, destination.format, settings)
        if not paths:
            note_partial_module(source.invocation.project, listener)
    elif destination.format in ("svg", "png") and len(view.nodes) > _NODES_ON_A_PAGE:
        summary += _suggestion(view, from_source=not saved)
    return Outcome(destination, content, wrote(destination, f": {summary}") or summary)


def _graph_to_view(source: GraphInput, listener: Listener) -> tuple[Graph, Settings]:
    """A focus may choose the level, and one on symbols needs only a part of the graph."""
    settings = source.settings
    if source.saved or not settings[options.FOCUS] or settings[options.LEVEL] in MAP_LEVELS:
        return source.load(listener, may_stop_at_imports=True), _with_paths_from_here(source)
    from godeps.commands.members_in_view import graph_without_members

    questions = source.questions(listener, graph_without_members)
    questions.settings = _with_paths_from_here(source)
    try:
        whole, notes = questions.graph_to_view()
    except GodepsError:
        listener.diagnostics(questions.diagnostics())
        raise
    for note in notes:
        listener.message(note, "note")
    return whole, questions.settings


def _json_and_summary(view: Graph, jobs: int) -> tuple[bytearray, str]:
    """A large graph's communities take as long as all the rest, so a worker finds them."""
    from godeps.analysis.communities.detection import find_communities
    from godeps.render.json import json_bytes

    is_large = len(view.edges) >= _EDGES_WORTH_A_WORKER
    with meanwhile(partial(find_communities, view), jobs > 1 and is_large) as communities:
        summary = _summary(view, cyclic_pairs(view))
        return json_bytes(view, communities), summary


def _with_paths_from_here(source: GraphInput) -> Settings:
    """A path in a flag starts at the current folder. One in the config does not."""
    flags = source.invocation.settings.flags.values
    names = {
        option: tuple(from_here(name, source.program) for name in flags[option])
        for option in (options.FOCUS, options.HIDE)
        if option in flags
    }
    return source.settings.overriding(names)


def _resolved(graph: Graph, name: str) -> Subject:
    """Resolve a name. One that is unknown or ambiguous stands for nothing."""
    from godeps.query.resolver import resolve

    with suppress(GodepsError):
        return resolve(graph, name)
    return Subject(())


def _summary(found: Graph, cyclic: frozenset[Pair]) -> str:
    own = [node for node in found.nodes if not node.external]
    parts = [counted(len(own), found.level)]
    if found.level in LEVELS_OF_SOURCE:
        parts[0] += f" in {counted(len({node.package for node in own}), 'package')}"
    if outside := len(found.nodes) - len(own):
        parts.append(f"{outside:,} more from outside")
    parts.append(counted(len(found.edges), "edge"))
    if found.level != "community":  # A cycle among communities is no finding.
        parts.append(counted(len(tangles(cyclic)), "tangle"))
    parts += _unread(found)
    if note := left_out_note(found):
        parts.append(f"{note} (see --all-generated)")
    return ", ".join(parts)


def _flow_summary(flow: Graph, format: str, settings: Settings) -> str:
    from godeps.analysis.flows.advice import how_to_narrow, size_of

    advice = how_to_narrow(flow, settings[options.DIRECTION], has_cards=format in ("svg", "png"))
    return ", ".join([size_of(flow), *_unread(flow)]) + (f". {advice}" if advice else "")


def _unread(found: Graph) -> list[str]:
    unread = {d.file for d in found.diagnostics if d.severity == "error"}
    return [f"{counted(len(unread), 'file')} not read in full"] if unread else []


def _suggestion(found: Graph, *, from_source: bool) -> str:
    """Suggest smaller views. The focus is the best connected node whose view still fits a page."""
    degree = Counter([edge.source for edge in found.edges] + [edge.target for edge in found.edges])
    own = [node for node in found.nodes if not node.external] or found.nodes
    written = [node for node in own if not node.generated]
    hub = max(written or own, key=lambda n: (degree[n.id] <= _NEIGHBOURS_ON_A_PAGE, degree[n.id]))
    # Resolving is slow where it fails, so a bare name that another node has is not tried.
    is_shared = sum(node.name == hub.name for node in own) > 1
    names = (hub.name, f"{hub.package_name}.{hub.name}")[is_shared:]
    name = next((name for name in names if _resolved(found, name).ids == (hub.id,)), hub.id)
    groups = "package" if found.level == "op" else "community"
    generated = "--no-generated, " if 0 < len(written) <= _MOSTLY_WRITTEN * len(own) else ""
    less = f"For less, try {generated}--collapse {groups} or --focus {shlex.quote(name)}"
    has_parts = len({node.package for node in own}) >= _PACKAGES_WORTH_A_MAP
    if from_source and has_parts and found.level != "component":
        return f". For a map of the main parts, try --level component. {less}"
    return f". {less}"
