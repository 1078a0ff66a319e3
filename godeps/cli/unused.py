"""The flags and the help of `godeps unused`."""

import click

from godeps.cli.flags import PATHS, flags_for
from godeps.cli.help import GroupedCommand
from godeps.cli.terminal import Terminal, pass_terminal
from godeps.commands import unused as command
from godeps.config import options


@click.command(cls=GroupedCommand, params=[PATHS, *flags_for(options.SECTIONS["unused"])])
@pass_terminal
def unused(terminal: Terminal, /, paths: tuple[str, ...], **flags: object) -> int:
    """List the code below each PATH (default: .) that nothing live uses, in any build or test.

    The whole repository is read. What only tests use, what need not be exported, and what
    reflection or absent code could reach are listed apart. `//godeps:keep` above a declaration
    keeps it.

    \b
    Examples:
      godeps unused                 a library: its public API counts as used
      godeps unused --public ""     an application: no other project imports it
      godeps unused ./store --top 100
      godeps unused --format json | jq '.unused[] | select(.class == "unused")'

    Exit codes: 0 whatever it finds, 2 could not tell. `godeps check --unused` is the gate.
    """
    return terminal.deliver(command.unused(paths, flags, terminal))
