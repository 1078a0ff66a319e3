"""The flags and the help of `godeps show`."""

import click

from godeps.cli.flags import PATHS, flags_for
from godeps.cli.help import GroupedCommand
from godeps.cli.terminal import Terminal, pass_terminal
from godeps.commands.show import command
from godeps.config import options


@click.command(
    cls=GroupedCommand,
    params=[click.Argument(["name"]), PATHS, *flags_for(options.SECTIONS["show"])],
)
@pass_terminal
def show(terminal: Terminal, /, name: str, paths: tuple[str, ...], **flags: object) -> int:
    """Tell about one type, member, function, package or component below each PATH (default: .).

    It says where the thing is, what it holds, what it uses and what uses it.

    \b
    Examples:
      godeps show Cart
      godeps show Cart.Add                  who calls a method, also through interfaces
      godeps show sql.DB.Exec --tests       who uses a symbol of another module
      godeps show ./shop                    a package
      godeps show io.Reader --format json | jq .implementers
    """
    return terminal.deliver(command.show(name, paths, flags, terminal))
