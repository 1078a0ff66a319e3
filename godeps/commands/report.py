"""`godeps report`: describe the design of a project."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from godeps.analysis.move_candidates import MoveCandidate
from godeps.commands.graph_input import GraphInput
from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.config import options
from godeps.config.invocation import Flags
from godeps.extract import graph_of
from godeps.golang.graphs.import_graphs import package_graph
from godeps.golang.load.program import Program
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
    if source.program and graph.level == "type" and survey.strays:
        survey = replace(survey, strays=_with_one_user(survey.strays, source.program))
    blocks = report_blocks(survey, graph, source.settings[options.TOP], components, packages)
    content = render_answer(destination.format, survey, blocks)
    return Outcome(destination, content, wrote(destination, f": {summary(survey)}"))


def _with_one_user(found: Sequence[MoveCandidate], program: Program) -> tuple[MoveCandidate, ...]:
    """A graph of types lacks the functions of other packages, so their text is searched."""
    from godeps.golang.search.candidate_files import CandidateFiles

    files = CandidateFiles(program)

    def users(one: MoveCandidate) -> set[str]:
        types = (member.rpartition(".")[2] for member in one.members)
        names = (name for own in types for name in (own, f"New{own}"))
        return {package.path for name in names for package, _ in files.naming(one.package, name)}

    return tuple(one for one in found if users(one) <= {one.package, one.belongs_with})
