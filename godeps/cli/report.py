"""godeps report"""

import click

from godeps.cli.destination import Destination, choose_destination
from godeps.cli.flags import parameters
from godeps.cli.loading import GraphInput
from godeps.cli.terminal import report_diagnostics, say
from godeps.config import options
from godeps.reports import extensions_for
from godeps.reports.data import as_json
from godeps.reports.document import as_markdown, as_text
from godeps.reports.report import report_blocks, summary
from godeps.reports.survey import survey_of


@click.command(params=parameters(options.SECTIONS["report"]))
def report(paths: tuple[str, ...], **flags: object) -> None:
    """Report on the design of the code below each PATH (default: .), or of a saved graph.

    Tangles come first, each with the references whose removal would untie it; then hubs,
    communities, what may belong with another package, and the coupling of packages.

    \b
    Examples:
      godeps report
      godeps report --top 30 -o design.md
      godeps report --level decl                  functions, variables and constants too
      godeps report --edges declared,implements   who implements each interface
      godeps report --format json | jq '.tangles[0].cut'
    """
    source = GraphInput("report", paths, flags)
    project, _, settings = source.run
    destination = choose_destination(
        project,
        settings,
        options.REPORT_FORMAT,
        extensions_for("text", "markdown", "json"),
        default=Destination("text", None),
    )
    graph = source.load()
    report_diagnostics(graph.diagnostics)
    survey = survey_of(graph)
    if destination.format == "json":
        destination.write(as_json(survey))
    else:
        lay_out = as_markdown if destination.format == "markdown" else as_text
        destination.write(lay_out(report_blocks(survey, graph, settings[options.TOP])))
    if destination.path:
        say(f"Wrote {destination.path}: {summary(survey)}")
