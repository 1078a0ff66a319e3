"""The flags and the help of `godeps init`."""

import click

from godeps.cli.flags import flags_for
from godeps.cli.help import GroupedCommand
from godeps.cli.terminal import Terminal, pass_terminal
from godeps.commands import init as command
from godeps.config import options


@click.command(cls=GroupedCommand, params=[*flags_for((options.EXCLUDE, *options.RUN_OPTIONS))])
@click.argument("path", default=".", type=click.Path(readable=False))
@click.option("-o", "--output", metavar="-", help="Print the config, and write nothing.")
@pass_terminal
def init(terminal: Terminal, /, path: str, **flags: object) -> int:
    """Set up godeps for the project at PATH (default: .).

    Writes godeps.toml, with the project's components and some rules to choose from; a baseline of
    today's cycles; and a map. After that, `godeps check` passes. No file is ever overwritten.

    \b
    Examples:
      godeps init
      godeps init --exclude examples
      godeps init -o -                  only show the config
    """
    return terminal.deliver(command.init(path, flags, terminal))
