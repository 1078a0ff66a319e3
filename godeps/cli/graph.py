"""The flags and the help of `godeps graph`."""

import click

from godeps.cli.flags import PATHS, flags_for
from godeps.cli.help import GroupedCommand
from godeps.cli.terminal import Terminal, pass_terminal
from godeps.commands import graph as command
from godeps.config import options


@click.command(cls=GroupedCommand, params=[PATHS, *flags_for(options.SECTIONS["graph"])])
@pass_terminal
def graph(terminal: Terminal, /, paths: tuple[str, ...], **flags: object) -> int:
    """Draw or export the graph of the types below each PATH (default: .).

    PATH may also be a saved graph: godeps JSON, an SVG in the class scheme, or GraphDef text.

    \b
    Examples:
      godeps graph                          write godeps.svg
      godeps graph -o docs/types.svg --theme dark
      godeps graph --package ./internal/... --external none
      godeps graph -o types.html            explore in a browser
      godeps graph --focus Server --depth 2 --format mermaid
      godeps graph --collapse community     an overview
      godeps graph --no-generated --exclude examples
      godeps graph --source-url https://example.com/repo/blob/main
      godeps graph --format json | jq '.edges | length'

    Each option can also be set under [graph] in godeps.toml.
    """
    return terminal.deliver(command.graph(paths, flags, terminal))
