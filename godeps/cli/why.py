"""godeps why"""

import click

from godeps.analysis.endpoints import Endpoint, find_endpoint
from godeps.cli.destination import Destination, choose_destination
from godeps.cli.flags import parameters
from godeps.cli.loading import GraphInput
from godeps.cli.terminal import report_diagnostics, say
from godeps.config import options
from godeps.errors import GodepsError
from godeps.golang.stdlib.packages import standard_package
from godeps.graph import Graph
from godeps.reports import extensions_for
from godeps.reports.data import as_json
from godeps.reports.why import explain, explanation_text

_ENDS = [click.Argument(["start"], metavar="FROM"), click.Argument(["goal"], metavar="TO")]


@click.command(params=[*_ENDS, *parameters(options.SECTIONS["why"])])
def why(start: str, goal: str, paths: tuple[str, ...], **flags: object) -> int:
    """Show the shortest chain of references from FROM to TO, in the code below each PATH.

    FROM and TO are names ('Cart', 'shop.Cart', a full id or a glob) or packages ('shop', './shop',
    './internal/...'). The standard library counts too. PATH may also be a saved graph.

    \b
    Examples:
      godeps why Server Cart
      godeps why Cart Cart                  the shortest cycle through Cart
      godeps why Cart context.Context --edges declared,body
      godeps why ./api ./store --all --level decl
      godeps why cmd/server net/http --level package

    Exit codes: 0 there is a chain, 1 there is none, 2 could not tell.
    """
    # An outside node leads nowhere, so showing them all changes no chain but those that end there.
    source = GraphInput("why", paths, flags, defaults={options.EXTERNAL: "all"})
    project, _, settings = source.run
    destination = choose_destination(
        project,
        settings,
        options.WHY_FORMAT,
        extensions_for("text", "json"),
        default=Destination("text", None),
    )
    graph = source.load()
    report_diagnostics(graph.diagnostics)
    every = settings[options.ALL]
    if graph.level == "type" and not source.saved:
        kinds = settings[options.EDGES]
    else:
        kinds = tuple(sorted({kind for edge in graph.edges for kind in edge.kinds}))
    external = None if source.saved else settings[options.EXTERNAL]
    ends = {name: _end(graph, name, external) for name in dict.fromkeys([start, goal])}
    answer = explain(graph, ends[start], ends[goal], kinds, every)
    is_json = destination.format == "json"
    destination.write(as_json(answer) if is_json else explanation_text(answer, graph, start, goal))
    if destination.path:
        say(f"Wrote {destination.path}")
    return 0 if answer.found else 1


def _end(graph: Graph, name: str, external: str | None) -> Endpoint:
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
        say(f"{name!r} is taken as a package, not as {end.passed_over}", "note")
    return end


def _is_unused_standard_name(graph: Graph, name: str) -> bool:
    """That nothing names `sync.Mutex` is an answer, and no mistake in the question."""
    path, _, type_name = name.rpartition(".")
    package = standard_package(path or name)
    is_known = package is not None and (not path or type_name in package.types)
    return is_known and not any(node.name == name for node in graph.nodes)
