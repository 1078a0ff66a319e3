"""`godeps why`: show how one thing depends on another."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from godeps.analysis.package_lookup import Endpoint, find_endpoint
from godeps.architecture.components import Components, with_components
from godeps.architecture.selector_lookup import find_selected
from godeps.commands.current_folder import from_here, note_partial_module
from godeps.commands.graph_input import GraphInput
from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.config import options
from godeps.config.invocation import Flags
from godeps.errors import GodepsError
from godeps.golang.stdlib.packages import standard_package
from godeps.graph import LEVELS_IN_PACKAGES, Graph
from godeps.progress_listener import Listener
from godeps.reports.formats import render_answer
from godeps.reports.why import Explanation, Imports, explain, explanation_blocks, import_evidence
from godeps.wording import noun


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
    external = None if source.saved else settings[options.EXTERNAL]
    packages = cache(partial(_package_graph, source, graph.level))
    ends = {
        name: _endpoint(graph, from_here(name, source.program), external, packages, listener)
        for name in dict.fromkeys([start, goal])
    }
    answer = explain(graph, ends[start], ends[goal], kinds, settings[options.ALL])
    imports = _imports(answer, ends[start], ends[goal], packages)
    blocks = explanation_blocks(answer, graph, start, goal, imports)
    content = render_answer(destination.format, answer, blocks)
    return Outcome(destination, content, wrote(destination), has_finding=not answer.found)


def _package_graph(source: GraphInput, level: str) -> Graph:
    """Return the graph of imports. It is empty if there is no source, or nothing new to learn."""
    if not source.program or level not in LEVELS_IN_PACKAGES:
        return Graph(nodes=(), edges=(), level="package")

    from godeps.golang.graphs.import_graphs import package_graph

    return package_graph(source.program, source.settings[options.EXTERNAL])


def _imports(
    answer: Explanation, start: Endpoint, goal: Endpoint, packages: Callable[[], Graph]
) -> Imports | None:
    """Return how imports join two sets of packages: forwards, or else in the other direction."""
    if answer.found or not (start.packages and goal.packages) or start == goal:
        return None
    graph, sources, targets = packages(), set(start.packages), set(goal.packages)
    if forwards := import_evidence(graph, sources, targets, is_reverse=False):
        return forwards
    return None if answer.reverse else import_evidence(graph, targets, sources, is_reverse=True)


def _endpoint(
    graph: Graph, name: str, external: str | None, packages: Callable[[], Graph], listener: Listener
) -> Endpoint:
    if name in Components.of_graph(graph).declared and (end := _selected(graph, name, external)):
        return end
    try:
        end = find_endpoint(graph, name)
    except GodepsError:
        if paths := _packages_without_nodes(graph, name, packages()):
            return Endpoint(paths, packages=paths)
        if not _is_unused_standard_name(graph, name):
            if end := _selected(graph, name, external):
                return end
            raise
        if external != "all":
            cause = f"--external {external}" if external else "the saved graph"
            raise GodepsError(f"{name} is in the standard library, and {cause} lacks it") from None
        return Endpoint((name,))
    if end.passed_over:
        listener.message(f"{name!r} is taken as a package, not as {end.passed_over}", "note")
    return end


def _selected(graph: Graph, name: str, external: str | None) -> Endpoint | None:
    """Resolve a component or a selector. One that has no node lies on no chain."""
    if not (end := find_selected(graph, name)) or end.ids:
        return end
    if external != "all":
        cause = f"--external {external}" if external else "the saved graph"
        raise GodepsError(f"no {noun(graph.level)} is in {name!r}, or {cause} lacks it") from None
    return end._replace(ids=(name,))


def _packages_without_nodes(graph: Graph, name: str, packages: Graph) -> tuple[str, ...]:
    """Resolve a name to packages that the graph lacks, such as those that declare no type."""
    try:
        if name == ".":
            paths = tuple(n.id for n in packages.nodes if n.file and "/" not in n.file)
        else:
            paths = find_endpoint(packages, name).ids
    except GodepsError:
        return ()
    is_ambiguous = any(node.package in paths or node.name == name for node in graph.nodes)
    return () if is_ambiguous else paths


def _is_unused_standard_name(graph: Graph, name: str) -> bool:
    """Tell a name like `sync.Mutex`, which is valid even if nothing in the graph uses it."""
    path, _, type_name = name.rpartition(".")
    package = standard_package(path or name)
    is_known = package is not None and (not path or type_name in package.types)
    return is_known and not any(node.name == name for node in graph.nodes)
