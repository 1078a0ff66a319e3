"""`godeps why`: show how one thing depends on another."""

from collections.abc import Sequence

from godeps.analysis.package_lookup import Endpoint
from godeps.architecture.components import with_components
from godeps.commands.current_folder import note_partial_module
from godeps.commands.graph_input import GraphInput
from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.commands.why_lookup import EndpointFinder
from godeps.config import options
from godeps.config.invocation import Flags
from godeps.progress_listener import Listener
from godeps.reports.formats import render_answer
from godeps.reports.why import Explanation, Imports, explain, explanation_blocks, import_evidence


def why(start: str, goal: str, paths: Sequence[str], flags: Flags, listener: Listener) -> Outcome:
    """Find the shortest chain from `start` to `goal`. That there is none counts as a finding."""
    # An outside node leads nowhere, so showing them all changes no chain but those that end there.
    source = GraphInput("why", paths, flags, defaults={options.EXTERNAL: "all"})
    settings = source.settings
    destination = choose_destination(source.invocation, options.WHY_FORMAT)
    if not paths:
        note_partial_module(source.invocation.project, listener)
    graph = with_components(source.load(listener))
    listener.diagnostics(graph.diagnostics)
    if graph.level == "type" and not source.saved:
        kinds = settings[options.EDGES]
    else:
        kinds = tuple(sorted({kind for edge in graph.edges for kind in edge.kinds}))
    finder = EndpointFinder(source, graph, listener)
    ends = {name: finder.find(name) for name in dict.fromkeys([start, goal])}
    answer = explain(graph, ends[start], ends[goal], kinds, settings[options.ALL])
    imports = _imports(answer, ends[start], ends[goal], finder)
    blocks = explanation_blocks(answer, graph, start, goal, imports)
    content = render_answer(destination.format, answer, blocks)
    return Outcome(destination, content, wrote(destination), has_finding=not answer.found)


def _imports(
    answer: Explanation, start: Endpoint, goal: Endpoint, finder: EndpointFinder
) -> Imports | None:
    """Return how imports join two sets of packages: forwards, or else in the other direction."""
    if answer.found or not (start.packages and goal.packages) or start == goal:
        return None
    graph, sources, targets = finder.packages, set(start.packages), set(goal.packages)
    if forwards := import_evidence(graph, sources, targets, is_reverse=False):
        return forwards
    return None if answer.reverse else import_evidence(graph, targets, sources, is_reverse=True)
