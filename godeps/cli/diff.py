"""The flags and the help of `godeps diff`."""

import click

from godeps.cli.flags import flags_for
from godeps.cli.help import GroupedCommand
from godeps.cli.terminal import Terminal, pass_terminal
from godeps.commands.diff import command
from godeps.config import options

_SIDES = [click.Argument(["old"]), click.Argument(["new"], required=False)]


@click.command(cls=GroupedCommand, params=[*_SIDES, *flags_for(options.SECTIONS["diff"])])
@pass_terminal
def diff(terminal: Terminal, /, old: str, new: str | None, **flags: object) -> int:
    """Review the change from OLD to NEW, with what could hurt first.

    OLD alone is a git ref, whose merge base with HEAD is compared with the work tree; or it is
    A..B or A...B, as for git diff.

    Otherwise each is a folder, a saved graph or a git ref. A path that exists wins over a ref of
    the same name; 'NAME~0' is always the ref. A ref stands for the folder that it is compared with,
    or else for the current folder, as that was in the commit.

    \b
    Examples:
      godeps diff origin/main -o comment.md   what this branch changed
      godeps diff HEAD                        what is not yet committed
      godeps diff v1.2.0..v1.3.0 --fail-on breaking
      godeps diff main ./store -o change.svg
      godeps diff saved.json .

    Exit codes: 0 whatever changed, 1 for a change that --fail-on names, 2 could not tell.
    """
    return terminal.deliver(command.diff(old, new, flags, terminal))
