"""`godeps docs`: refresh the diagrams that are declared."""

from godeps.atomic_write import write_file
from godeps.commands.outcome import TEXT_ON_STDOUT, Outcome
from godeps.config import options
from godeps.config.file import CONFIG_NAME
from godeps.config.invocation import Flags, given_flags
from godeps.docs.declared_diagrams import declared_diagrams
from godeps.docs.project_graphs import ProjectGraphs
from godeps.docs.refresh import Refresher
from godeps.progress_listener import Listener
from godeps.wording import counted, visible

_HOW_TO_DECLARE = f"""\
No diagram is declared. Put these two lines in a Markdown file:

  <!-- godeps: --output types.svg -->
  <!-- /godeps -->

or these in {CONFIG_NAME}, and run `godeps docs` again:

  [[diagram]]
  output = "docs/types.svg"\
"""


def docs(path: str, flags: Flags, listener: Listener, check: bool, fresh: bool) -> Outcome:
    """Write what is out of date, or under `check` only list it. Unread source is an error."""
    graphs = ProjectGraphs(path, given_flags(options.RUN_OPTIONS, flags), listener.progress)
    diagrams = declared_diagrams(graphs)
    plan = Refresher(graphs, draw=not check, fresh=fresh).plan(diagrams)
    if not diagrams:
        for line in _HOW_TO_DECLARE.split("\n"):
            listener.message(line)
        return Outcome(TEXT_ON_STDOUT, "")
    listener.diagnostics(list(plan.diagnostics))
    if check and plan.stale:
        lines = (
            visible(f"{location}: out of date: {why}") + "\n"
            for location, why in plan.stale.items()
        )
        advice = "Run `godeps docs`, and commit what it changes"
        return Outcome(TEXT_ON_STDOUT, "".join(lines), advice, has_finding=True)
    for file, content in plan.files.items():
        write_file(file, content)
        listener.message(f"Wrote {graphs.shown(file)}")
    return Outcome(TEXT_ON_STDOUT, "", f"Up to date: {counted(len(diagrams), 'diagram')}")
