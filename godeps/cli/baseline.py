"""The flags and the help of `godeps baseline`."""

import click

from godeps.cli.flags import PATHS, flags_for
from godeps.cli.help import GroupedCommand
from godeps.cli.terminal import Terminal, pass_terminal
from godeps.commands import baseline as command
from godeps.config import options


@click.command(cls=GroupedCommand, params=[PATHS, *flags_for(options.BASELINE_OPTIONS)])
@click.option("--accept-new", is_flag=True, help="Add what is new, and move to new settings.")
@pass_terminal
def baseline(
    terminal: Terminal, /, paths: tuple[str, ...], accept_new: bool, **flags: object
) -> int:
    """Record the cycles and the violations of rules that `godeps check` accepts.

    The first run writes them all to godeps.baseline. Later runs only drop what is no longer needed
    and follow renames, unless --accept-new is given. Options are read from [check] in godeps.toml.

    \b
    Examples:
      godeps baseline                 start, or shrink
      godeps baseline --accept-new    grow on purpose
    """
    command.baseline(paths, flags, terminal, accept_new)
    return 0
