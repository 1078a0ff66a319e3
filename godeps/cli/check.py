"""The flags and the help of `godeps check`."""

import click

from godeps.cli.flags import PATHS, flags_for
from godeps.cli.help import GroupedCommand
from godeps.cli.terminal import Terminal, pass_terminal
from godeps.commands import check as command
from godeps.config import options


@click.command(cls=GroupedCommand, params=[PATHS, *flags_for(options.SECTIONS["check"])])
@pass_terminal
def check(terminal: Terminal, /, paths: tuple[str, ...], **flags: object) -> int:
    """Fail if the code below each PATH (default: .) has a new cycle, or newly breaks a [[rule]].

    Accepted is what godeps.baseline lists, and under --against what the merge base has. So are
    tangles of generated types, a type's own option and slice types, and the cycles that
    [[check.allow]] declares in godeps.toml.

    \b
    Examples:
      godeps baseline && godeps check       accept today's cycles, then hold the line
      godeps check --against origin/main    no file needed
      godeps check --against origin/main --unused   also code that nothing uses any more
      godeps check --level dir --platform windows/amd64
      godeps check --against origin/main -o godeps.sarif

    Exit codes: 0 nothing new, 1 a new finding, 2 could not tell.
    """
    return terminal.deliver(command.check(paths, flags, terminal))
