"""godeps docs"""

import click

from godeps.cli.flags import parameters
from godeps.cli.terminal import StatusLine, refuse_unread, report_diagnostics, say
from godeps.config import options
from godeps.config.file import CONFIG_NAME
from godeps.config.settings import Layer
from godeps.docs.declarations import declared_diagrams
from godeps.docs.project_graphs import ProjectGraphs
from godeps.docs.refresh import Refresher
from godeps.output import write_file
from godeps.unread import UnreadSourceError
from godeps.wording import counted, visible

_HOW_TO_DECLARE = f"""\
No diagram is declared. Put these two lines in a Markdown file:

  <!-- godeps: --output types.svg -->
  <!-- /godeps -->

or these in {CONFIG_NAME}, and run `godeps docs` again:

  [[diagram]]
  output = "docs/types.svg"\
"""


@click.command(params=parameters(options.RUN_OPTIONS)[1:])
@click.argument("path", default=".", type=click.Path(readable=False))
@click.option("--check", is_flag=True, help="Write nothing; fail if a diagram is out of date.")
@click.option("--fresh", is_flag=True, help="Lay out each picture anew, not from the last one.")
def docs(path: str, check: bool, fresh: bool, **flags: object) -> int:
    """Refresh the diagrams that godeps.toml and Markdown files declare.

    Works on the whole project that PATH (default: .) lies in. A diagram takes the options of
    `godeps graph`, as a [[diagram]] in godeps.toml or between markers in a page.

    \b
    Examples:
      <!-- godeps: --focus Server --depth 2 -->    Mermaid, in the page
      <!-- /godeps -->
    \b
      <!-- godeps: --output types.svg -->          an image beside the page
      <!-- /godeps -->

    Exit codes: 0 up to date or refreshed, 1 out of date under --check, 2 could not tell.
    """
    if check and fresh:
        raise click.UsageError("--check writes nothing, so it cannot be used with --fresh")
    reading = Layer.parse({option: flags[option.keyword] for option in options.RUN_OPTIONS}, "--")
    try:
        with StatusLine() as status:
            graphs = ProjectGraphs(path, reading, status.reading)
            diagrams = declared_diagrams(graphs)
            plan = Refresher(graphs, draw=not check, fresh=fresh).plan(diagrams)
    except UnreadSourceError as error:
        refuse_unread(error.unread)
        raise
    if not diagrams:
        for line in _HOW_TO_DECLARE.split("\n"):
            say(line)
        return 0
    report_diagnostics(list(plan.diagnostics))
    if check and plan.stale:
        for place, reason in plan.stale.items():
            click.echo(visible(f"{place}: out of date: {reason}"))
        say("Run `godeps docs`, and commit what it changes")
        return 1
    for file, content in plan.files.items():
        write_file(file, content)
        say(f"Wrote {graphs.shown(file)}")
    say(f"Up to date: {counted(len(diagrams), 'diagram')}")
    return 0
