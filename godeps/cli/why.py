"""The flags and the help of `godeps why`."""

import click

from godeps.cli.flags import PATHS, flags_for
from godeps.cli.help import GroupedCommand
from godeps.cli.terminal import Terminal, pass_terminal
from godeps.commands import why as command
from godeps.config import options

_ENDS = [click.Argument(["start"], metavar="FROM"), click.Argument(["goal"], metavar="TO")]


@click.command(cls=GroupedCommand, params=[*_ENDS, PATHS, *flags_for(options.SECTIONS["why"])])
@pass_terminal
def why(
    terminal: Terminal, /, start: str, goal: str, paths: tuple[str, ...], **flags: object
) -> int:
    """Show the shortest chain of references from FROM to TO, in the code below each PATH.

    FROM and TO are names ('Cart', 'shop.Cart', a full id or a glob) or packages ('shop', './shop',
    './internal/...'). The standard library counts too. PATH may also be a saved graph.

    If either is a function, method, field, variable or constant, the chain is one of calls. It goes
    through interfaces if no static chain exists.

    \b
    Examples:
      godeps why Server Cart
      godeps why Server.Checkout sql.DB.Exec
      godeps why Cart Cart                  the shortest cycle through Cart
      godeps why Cart context.Context --edges declared,body
      godeps why ./api ./store --all --level decl
      godeps why cmd/server net/http --level package

    Exit codes: 0 there is a chain, 1 there is none, 2 could not tell. With --all, only a direct
    reference counts: if FROM leads to TO only through others, the chain is shown and the code is 1.
    """
    return terminal.deliver(command.why(start, goal, paths, flags, terminal))
