"""`godeps report`: describe the design of a project."""

from collections.abc import Sequence
from functools import partial

from godeps.commands.graph_input import GraphInput
from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.config import options
from godeps.config.invocation import Flags
from godeps.extract import graph_of
from godeps.golang.graphs.import_graphs import package_graph
from godeps.progress_listener import Listener
from godeps.reports.formats import render_answer
from godeps.reports.report.data import survey_of
from godeps.reports.report.text import report_blocks, summary


def report(paths: Sequence[str], flags: Flags, listener: Listener) -> Outcome:
    """Survey the graph of the paths. Source that was not read is only a warning."""
    source = GraphInput("report", paths, flags)
    destination = choose_destination(source.invocation, options.REPORT_FORMAT)
    graph = source.load(listener)
    listener.diagnostics(graph.diagnostics)
    count = None
    if source.program:
        from godeps.golang.usage.edges import count_usage

        count = partial(count_usage, source.program, graph.level)
    components = graph if graph.level == "component" else None
    if source.program and not components and destination.format != "json":
        components = graph_of(source.program, source.settings, level="component")
    packages = package_graph(source.program, "none") if source.program and components else None
    survey = survey_of(graph, count)
    blocks = report_blocks(survey, graph, source.settings[options.TOP], components, packages)
    content = render_answer(destination.format, survey, blocks)
    return Outcome(destination, content, wrote(destination, f": {summary(survey)}"))
