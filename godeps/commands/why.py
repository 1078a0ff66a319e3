"""`godeps why`: show how one thing depends on another."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from godeps.analysis.flows.chains import BRIEFLY
from godeps.analysis.flows.edges import KnownEdges
from godeps.architecture.components.lazy import with_components
from godeps.commands.current_folder import from_here, whole_module
from godeps.commands.graph_input import GraphInput
from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.config import options
from godeps.config.invocation import Flags
from godeps.errors import GodepsError
from godeps.golang.stdlib.packages import standard_package
from godeps.graph import LEVELS_IN_PACKAGES, Graph
from godeps.progress_listener import Listener
from godeps.query.resolver import find_packages, resolve, with_members
from godeps.query.subject import Subject, UnknownNameError
from godeps.reports.call_chains import call_blocks, calls_aside, explain_calls, goal_of
from godeps.reports.document import Block, Paragraph
from godeps.reports.formats import render_answer
from godeps.reports.why import (
    ChainNames,
    Explanation,
    ImportEvidence,
    explain,
    explanation_blocks,
    import_evidence,
)
from godeps.wording import noun

if TYPE_CHECKING:
    from godeps.questions import Questions

_Answer = tuple[Explanation, list[Block], list[Subject]]
"""The JSON, the text, and what FROM and TO stand for."""


def why(start: str, goal: str, paths: Sequence[str], flags: Flags, listener: Listener) -> Outcome:
    """Find the shortest chain from `start` to `goal`. That there is none counts as a finding."""
    # An outside node leads nowhere, so showing them all changes no chain but those that end there.
    source = GraphInput("why", paths, flags, defaults={options.EXTERNAL: "all"})
    destination = choose_destination(source.invocation, options.WHY_FORMAT)
    names = [start, goal]
    if module := whole_module(source.invocation, paths, listener):
        names = _ids_nearby(source, names, listener)
        source.invocation = source.invocation._replace(project=module)
    if source.saved:
        graph = source.load(listener)
        listener.diagnostics(graph.diagnostics)
        answer, blocks, ends = _from_graph(source, graph, names, start, goal)
    else:
        questions = source.questions(listener)
        try:
            answer, blocks, ends = _from_source(
                source, questions, names, start, goal, destination.format
            )
        finally:  # A name may be unknown because its file was not read.
            listener.diagnostics(questions.diagnostics())
    for note in dict.fromkeys(end.note for end in ends if end.note):
        listener.message(note, "note")
    content = render_answer(destination.format, answer, blocks)
    return Outcome(destination, content, wrote(destination), has_finding=not answer.found)


def _ids_nearby(source: GraphInput, names: Sequence[str], listener: Listener) -> list[str]:
    """Let each name mean what the current folder has, if that is one node or one package."""
    from godeps.golang.load.folder_choice import NothingSelectedError

    with suppress(NothingSelectedError):
        questions = source.questions(listener)
        return [questions.own_id(from_here(name, source.program)) or name for name in names]
    return list(names)


def _from_source(
    source: GraphInput,
    questions: "Questions",
    names: Sequence[str],
    start: str,
    goal: str,
    format: str,
) -> _Answer:
    from godeps.golang.types.model import deep_recursion

    names = [from_here(name, source.program) for name in names]
    packages = cache(lambda: _package_graph(source, "type"))
    questions.choose_level(names, lambda graph, name: _end(source, graph, name, packages))
    source.settings = settings = questions.settings
    if questions.is_lazy(names):
        with deep_recursion():
            return _from_symbols(questions, names, start, goal, format, packages)
    answer, blocks, ends = _from_graph(source, questions.whole_graph(), names, start, goal)
    chosen = settings.given_with(options.LEVEL, options.EDGES, options.API, options.ALL)
    if chosen.values or answer.found or format == "json" or ends[0] == ends[1]:
        return answer, blocks, ends
    # The level `type` decides the exit code and the JSON, but a reader should know of the calls.
    if not (imports := _imports(answer, ends[0], ends[1], packages)) or imports.is_reverse:
        with deep_recursion():
            if (chain := questions.calls_between(ends[0], ends[1])) is None:
                blocks.append(Paragraph("`--level symbol` follows calls, through interfaces too."))
            else:
                blocks += calls_aside("at `--level symbol`", chain, questions.symbols)
    return answer, blocks, ends


def _from_symbols(
    questions: "Questions",
    names: Sequence[str],
    start: str,
    goal: str,
    format: str,
    packages: Callable[[], Graph],
) -> _Answer:
    """Only the JSON waits for the reverse chain, which can take far longer than the answer."""
    first, last = ends = [questions.subject(name) for name in names]
    edges, every = questions.symbols, questions.settings[options.ALL]
    effort = float("inf") if format == "json" else BRIEFLY
    answer = explain_calls(edges, first, last, questions.kinds, every=every, reverse_effort=effort)
    imports = _imports(answer, first, last, packages)
    blocks = list(call_blocks(answer, edges, start, goal, imports))
    if not (answer.found or answer.chain or format == "json") and first != last:
        lead = "through an outside or unnamed interface"
        if aside := [*calls_aside(lead, *questions.loose_calls(first, goal_of(last)))]:
            # What follows the verdict only says which ways were not tried.
            blocks = [*(blocks if imports else blocks[:1]), *aside]
    return answer, blocks, ends


def _from_graph(
    source: GraphInput, graph: Graph, names: Sequence[str], start: str, goal: str
) -> _Answer:
    graph, every = with_components(graph), source.settings[options.ALL]
    packages = cache(lambda: _package_graph(source, graph.level))
    if graph.level == "type" and not source.saved:
        kinds = source.settings[options.EDGES]
    else:
        kinds = tuple(sorted({kind for edge in graph.edges for kind in edge.kinds}))
    ends = [_end(source, graph, from_here(name, source.program), packages) for name in names]
    if graph.level != "symbol":
        answer = explain(graph, ends[0], ends[1], kinds, every)
        imports = _imports(answer, ends[0], ends[1], packages)
        labels = ChainNames(graph.nodes, graph.level)
        return answer, list(explanation_blocks(answer, labels, start, goal, imports)), ends
    ends = [with_members(graph, end) for end in ends]
    answer = explain_calls(edges := KnownEdges(graph), ends[0], ends[1], kinds, every=every)
    imports = _imports(answer, ends[0], ends[1], packages)
    return answer, list(call_blocks(answer, edges, start, goal, imports)), ends


def _end(source: GraphInput, graph: Graph, name: str, packages: Callable[[], Graph]) -> Subject:
    """Resolve FROM or TO. A valid name that has no node stands for itself, and lies on no chain."""
    external = source.settings[options.EXTERNAL]
    # With a filter, the graph may have lost the very nodes that the question is about.
    lossy = "the saved graph" if source.saved else external != "all" and f"--external {external}"
    try:
        end = resolve(graph, name, packages)
    except UnknownNameError:
        if not _is_standard_name(name):
            raise
        if lossy:
            raise GodepsError(f"{name} is in the standard library, and {lossy} lacks it") from None
        return Subject((name,))
    if end.ids:
        return end
    if not end.component and end.packages and find_packages(packages(), name) == end.packages:
        return end._replace(ids=end.packages)
    if lossy:
        raise GodepsError(f"no {noun(graph.level)} is in {name!r}, or {lossy} lacks it")
    return end._replace(ids=(name,))


def _is_standard_name(name: str) -> bool:
    """Tell a name like `sync.Mutex`, which is valid even if nothing in the graph uses it."""
    path, _, type_name = name.rpartition(".")
    package = standard_package(path or name)
    return package is not None and (not path or type_name in package.types)


def _package_graph(source: GraphInput, level: str) -> Graph:
    """Build the graph of imports. It is empty if there is no source, or nothing new to learn."""
    if not source.program or level not in LEVELS_IN_PACKAGES:
        return Graph(nodes=(), edges=(), level="package")

    from godeps.golang.graphs.import_graphs import package_graph

    return package_graph(source.program, source.settings[options.EXTERNAL])


def _imports(
    answer: Explanation, start: Subject, goal: Subject, packages: Callable[[], Graph]
) -> ImportEvidence | None:
    """Return how imports join two sets of packages: forwards, or else in the other direction."""
    if answer.found or not (start.packages and goal.packages) or start == goal:
        return None
    graph, sources, targets = packages(), set(start.packages), set(goal.packages)
    if forwards := import_evidence(graph, sources, targets, is_reverse=False):
        return forwards
    return None if answer.reverse else import_evidence(graph, targets, sources, is_reverse=True)
