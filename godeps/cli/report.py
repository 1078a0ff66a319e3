"""The flags and the help of `godeps report`."""

import click

from godeps.cli.flags import PATHS, flags_for
from godeps.cli.help import GroupedCommand
from godeps.cli.terminal import Terminal, pass_terminal
from godeps.commands import report as command
from godeps.config import options


@click.command(cls=GroupedCommand, params=[PATHS, *flags_for(options.SECTIONS["report"])])
@pass_terminal
def report(terminal: Terminal, /, paths: tuple[str, ...], **flags: object) -> int:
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
    return terminal.deliver(command.report(paths, flags, terminal))
