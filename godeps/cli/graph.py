"""godeps graph"""

from pathlib import Path

import click

from godeps import options
from godeps.analysis.cycles import cyclic_pairs, tangles
from godeps.cli.destination import Destination, choose_destination
from godeps.cli.flags import invocation, parameters
from godeps.cli.terminal import StatusLine, report_diagnostics, say
from godeps.errors import GodepsError
from godeps.graph import Graph
from godeps.render import FORMATS, Style, render
from godeps.wording import counted

_NODES_THAT_TAKE_A_WHILE = 1000


@click.command(params=parameters("graph"))
def graph(paths: tuple[str, ...], **flags: object) -> None:
    """Draw or export the graph of the types below each PATH (default: .).

    \b
    Examples:
      godeps graph                          write godeps.svg
      godeps graph -o docs/types.svg --theme dark
      godeps graph --package ./internal/... --external none
      godeps graph --no-generated --exclude examples
      godeps graph --source-url https://example.com/repo/blob/main
      godeps graph --format json | jq '.edges | length'

    Each option can also be set under [graph] in godeps.toml.
    """
    from godeps.extract import extract

    project, config, settings = invocation("graph", paths, flags)
    if settings[options.PLATFORM][1:] and settings.layer_with(options.PLATFORM) is not config.top:
        raise GodepsError("a graph shows one build; give one platform")
    destination = choose_destination(
        project,
        settings,
        options.GRAPH_FORMAT,
        by_extension={f".{name}": name for name in FORMATS},
        default=Destination("svg", Path("godeps.svg")),
    )
    style = Style(settings[options.THEME], settings[options.TITLE], settings[options.SOURCE_URL])
    with StatusLine() as status:
        found = extract(project, settings, status.reading)
    report_diagnostics(found.diagnostics)
    with status:
        if len(found.nodes) > _NODES_THAT_TAKE_A_WHILE:
            status.show(f"Arranging {len(found.nodes):,} types")
        text = render(found, destination.format, style)
    destination.write(text)
    say(f"Wrote {destination.path}: {_summary(found)}" if destination.path else _summary(found))


def _summary(found: Graph) -> str:
    own = [node for node in found.nodes if not node.external]
    packages = {node.package for node in own}
    parts = [f"{counted(len(own), 'type')} in {counted(len(packages), 'package')}"]
    if outside := len(found.nodes) - len(own):
        parts.append(f"{outside:,} from outside")
    parts.append(counted(len(found.edges), "edge"))
    parts.append(counted(len(tangles(cyclic_pairs(found))), "tangle"))
    if unread := {d.file for d in found.diagnostics if d.severity == "error"}:
        parts.append(f"{counted(len(unread), 'file')} not read in full")
    return ", ".join(parts)
