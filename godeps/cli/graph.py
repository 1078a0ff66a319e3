"""godeps graph"""

import shlex
from collections import Counter
from dataclasses import replace
from pathlib import Path

import click

from godeps.analysis.cycles.tangles import cyclic_pairs, tangles
from godeps.analysis.lookup import matching_nodes
from godeps.cli.destination import Destination, choose_destination
from godeps.cli.flags import parameters
from godeps.cli.loading import GraphInput
from godeps.cli.terminal import StatusLine, report_diagnostics, say
from godeps.config import formats, options
from godeps.drawing import style_of, view_of
from godeps.errors import GodepsError
from godeps.graph import Graph
from godeps.render import render
from godeps.wording import counted

_NODES_THAT_TAKE_A_WHILE = 1000
_NODES_ON_A_PAGE = 150
_NEIGHBOURS_ON_A_PAGE = 40
_MOSTLY_WRITTEN = 0.9


@click.command(params=parameters(options.SECTIONS["graph"]))
def graph(paths: tuple[str, ...], **flags: object) -> None:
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
    source = GraphInput("graph", paths, flags)
    project, _, settings = source.run
    default = Destination("svg", Path("godeps.svg"))
    destination = choose_destination(
        project, settings, options.GRAPH_FORMAT, formats.extensions(formats.GRAPH), default
    )
    if (
        destination is default
        and source.saved
        and source.saved.resolve() == Path("godeps.svg").resolve()
    ):
        raise GodepsError("godeps.svg would replace the graph that it is drawn from; give -o FILE")
    whole = source.load()
    try:
        found = view_of(whole, settings)
    except GodepsError:  # A name may be unknown because its file was not read.
        report_diagnostics(whole.diagnostics)
        raise
    report_diagnostics(found.diagnostics)
    with StatusLine() as status:
        if len(found.nodes) > _NODES_THAT_TAKE_A_WHILE:
            status.show(f"Arranging {counted(len(found.nodes), found.level)}")
        style = replace(style_of(settings), file_name=source.saved.name if source.saved else None)
        result = render(found, destination.format, style)
    destination.write(result)
    summary = (
        f"Wrote {destination.path}: {_summary(found)}" if destination.path else _summary(found)
    )
    if destination.format in ("svg", "png") and len(found.nodes) > _NODES_ON_A_PAGE:
        summary += _suggestion(found)
    say(summary)


def _summary(found: Graph) -> str:
    own = [node for node in found.nodes if not node.external]
    parts = [counted(len(own), found.level)]
    if found.level in ("type", "decl", "file"):
        parts[0] += f" in {counted(len({node.package for node in own}), 'package')}"
    if outside := len(found.nodes) - len(own):
        parts.append(f"{outside:,} more from outside")
    parts.append(counted(len(found.edges), "edge"))
    if found.level != "community":  # A cycle among communities is no finding.
        parts.append(counted(len(tangles(cyclic_pairs(found))), "tangle"))
    if unread := {d.file for d in found.diagnostics if d.severity == "error"}:
        parts.append(f"{counted(len(unread), 'file')} not read in full")
    return ", ".join(parts)


def _suggestion(found: Graph) -> str:
    """The focus is the hand-written node with the most neighbours that still fit a page."""
    degree = Counter(end for edge in found.edges for end in (edge.source, edge.target))
    own = [node for node in found.nodes if not node.external] or found.nodes
    written = [node for node in own if not node.generated]
    hub = max(written or own, key=lambda n: (degree[n.id] <= _NEIGHBOURS_ON_A_PAGE, degree[n.id]))
    names = (hub.name, f"{hub.package_name}.{hub.name}", hub.id)
    name = next((name for name in names if matching_nodes(found, name) == [hub]), hub.id)
    groups = "package" if found.level == "op" else "community"
    generated = "--no-generated, " if 0 < len(written) <= _MOSTLY_WRITTEN * len(own) else ""
    return f". For less, try {generated}--collapse {groups} or --focus {shlex.quote(name)}"
