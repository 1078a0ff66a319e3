"""`godeps why`: show how one thing depends on another."""

from collections.abc import Sequence

from godeps.analysis.endpoints import Endpoint, find_endpoint
from godeps.commands.graph_input import GraphInput
from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.config import options
from godeps.config.invocation import Flags
from godeps.errors import GodepsError
from godeps.golang.stdlib.packages import standard_package
from godeps.graph import Graph
from godeps.listener import Listener
from godeps.reports.formats import render_answer
from godeps.reports.why import explain, explanation_blocks


def why(start: str, goal: str, paths: Sequence[str], flags: Flags, listener: Listener) -> Outcome:
    """Find the shortest chain from `start` to `goal`. That there is none counts as a finding."""
    # An outside node leads nowhere, so showing them all changes no chain but those that end there.
    source = GraphInput("why", paths, flags, defaults={options.EXTERNAL: "all"})
    settings = source.settings
    destination = choose_destination(source.invocation, options.WHY_FORMAT)
    graph = source.load(listener)
    listener.diagnostics(graph.diagnostics)
    if graph.level == "type" and not source.saved:
        kinds = settings[options.EDGES]
    else:
        kinds = tuple(sorted({kind for edge in graph.edges for kind in edge.kinds}))
    external = None if source.saved else settings[options.EXTERNAL]
    ends = {n: _endpoint(graph, n, external, listener) for n in dict.fromkeys([start, goal])}
    answer = explain(graph, ends[start], ends[goal], kinds, settings[options.ALL])
    blocks = explanation_blocks(answer, graph, start, goal)
    content = render_answer(destination.format, answer, blocks)
    return Outcome(destination, content, wrote(destination), has_finding=not answer.found)


def _endpoint(graph: Graph, name: str, external: str | None, listener: Listener) -> Endpoint:
    try:
        end = find_endpoint(graph, name)
    except GodepsError:
        if not _is_unused_standard_name(graph, name):
            raise
        if external != "all":
            cause = f"--external {external}" if external else "the saved graph"
            raise GodepsError(f"{name} is in the standard library, and {cause} lacks it") from None
        return Endpoint((name,))
    if end.passed_over:
        listener.message(f"{name!r} is taken as a package, not as {end.passed_over}", "note")
    return end


def _is_unused_standard_name(graph: Graph, name: str) -> bool:
    """Tell a name like `sync.Mutex`, which is valid even if nothing in the graph uses it."""
    path, _, type_name = name.rpartition(".")
    package = standard_package(path or name)
    is_known = package is not None and (not path or type_name in package.types)
    return is_known and not any(node.name == name for node in graph.nodes)
