"""The flags and the help of `godeps docs`."""

import click

from godeps.cli.flags import flags_for
from godeps.cli.help import GroupedCommand
from godeps.cli.terminal import Terminal, pass_terminal
from godeps.commands import docs as command
from godeps.config import options


@click.command(cls=GroupedCommand, params=flags_for(options.RUN_OPTIONS))
@click.argument("path", default=".", type=click.Path(readable=False))
@click.option("--check", is_flag=True, help="Write nothing; fail if a diagram is out of date.")
@click.option("--fresh", is_flag=True, help="Lay out each picture anew, not from the last one.")
@pass_terminal
def docs(terminal: Terminal, /, path: str, check: bool, fresh: bool, **flags: object) -> int:
    """Refresh the diagrams that godeps.toml and Markdown files declare.

    Works on the whole project that PATH (default: .) lies in. A diagram takes the options of
    `godeps graph`, as a [[diagram]] in godeps.toml or between markers in a page.

    \b
    Examples:
      <!-- godeps: --focus Server --depth 2 -->    Mermaid, in the page
      <!-- /godeps -->
    \b
      <!-- godeps: --output types.svg -->          an image beside the page
      <!-- /godeps -->

    Exit codes: 0 up to date or refreshed, 1 out of date under --check, 2 could not tell.
    """
    if check and fresh:
        raise click.UsageError("--check writes nothing, so it cannot be used with --fresh")
    return terminal.deliver(command.docs(path, flags, terminal, check, fresh))
