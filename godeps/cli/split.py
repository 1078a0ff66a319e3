"""The flags and the help of `godeps split`."""

import click

from godeps.cli.flags import flags_for
from godeps.cli.help import GroupedCommand
from godeps.cli.terminal import Terminal, pass_terminal
from godeps.commands import split as command
from godeps.config import options

_PATH = click.Argument(["path"], required=False, type=click.Path(readable=False))


@click.command(
    cls=GroupedCommand,
    params=[click.Argument(["package"]), _PATH, *flags_for(options.SECTIONS["split"])],
)
@pass_terminal
def split(terminal: Terminal, /, package: str, path: str | None, **flags: object) -> int:
    """Plan the division of PACKAGE into packages with no import cycle. No source is changed.

    PACKAGE is '.' or './dir', relative to PATH (default: .); an import path; or the name of one
    package below PATH.

    \b
    Examples:
      godeps split .
      godeps split ./tsdb --parts 5 -o plan.md
      godeps split engine --together Node,Graph --apart Parser,Planner
      godeps split example.com/m/engine -o plan.svg
      godeps split . --format json | jq '.parts[] | {name, imports}'
    """
    return terminal.deliver(command.split(package, path, flags, terminal))
