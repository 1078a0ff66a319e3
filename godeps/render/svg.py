"""The graph as an SVG picture."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from godeps.analysis.communities.detection import find_communities
from godeps.analysis.communities.given_groups import given_groups, package_groups
from godeps.analysis.cycles.tangles import Pair
from godeps.graph import Graph
from godeps.layout.api import lay_out
from godeps.layout.hints import CHANGES, LayoutHints
from godeps.render.markup import escape
from godeps.render.svg_board import draw_board
from godeps.render.svg_gephi import draw_gephi
from godeps.render.svg_job import Job
from godeps.render.svg_memory import memory_attribute, recall_scene
from godeps.render.themes import DARK, LIGHT

THEMES = ("light", "dark", "gephi")


def render_svg(
    graph: Graph,
    *,
    theme: str = "light",
    source_url: str | None = None,
    title: str | None = None,
    subtitle: str | None = None,
    color_by: str = "community",
    layout: str = "board",
    groups: Mapping[str, str] | None = None,
    focus: Collection[str] = (),
    changes: Mapping[Any, str] | None = None,
    cyclic: frozenset[Pair] | None = None,
    previous: str | None = None,
    stamp: str | None = None,
) -> str:
    """Draw a graph in one of `THEMES` and with one `--layout`, under the heading `title`.

    `source_url` makes each node that has a file a link. It is a template with `{file}` and
    perhaps `{line}`, or else a base to which `/<file>#L<line>` is added.

    The regions and colours are communities or packages, as `color_by` says, unless `groups` names
    a group for each node id. `focus` holds the ids of nodes to emphasise. `changes` says `added`,
    `removed` or `renamed`, by node id or by an edge's source and target. `subtitle` replaces the
    counts under the title, and `cyclic` the edges on cycles, for a part of a larger graph.

    `previous` is an earlier picture to start from, and is ignored if it is unfit for that.
    `stamp` is written on the root. Raises GodepsError if the layout needs Graphviz and cannot run.
    """
    _check("theme", theme, THEMES)
    _check("color_by", color_by, ("community", "package"))
    for change in (changes or {}).values():
        _check("change", change, CHANGES)
    if groups is not None:
        grouping, parts = "group", given_groups(graph, groups)
    else:
        grouping = color_by
        parts = package_groups(graph) if color_by == "package" else find_communities(graph)
    gephi = theme == "gephi"
    hints = LayoutHints(
        layout=layout,
        gephi=gephi,
        groups_given=grouping != "community",
        focus=frozenset(focus),
        changes=changes or {},
        cyclic=cyclic,
    )
    # Light and dark share their geometry, so either can start from the other.
    kind = ",".join(["gephi" if gephi else "themed", layout, grouping, *["focus"] * bool(focus)])
    scene = lay_out(graph, parts, hints, recall_scene(previous, graph, kind) if previous else None)
    attributes = f' data-level="{escape(graph.level)}"{memory_attribute(scene, kind)}'
    if stamp is not None:
        attributes += f' data-godeps-stamp="{escape(stamp)}"'
    job = Job(
        graph=graph,
        groups=parts,
        grouping=grouping,
        hints=hints,
        scene=scene,
        title=title,
        subtitle=subtitle,
        source_url=source_url,
        root_attributes=attributes,
    )
    return draw_gephi(job) if gephi else draw_board(job, DARK if theme == "dark" else LIGHT)


def _check(what: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise ValueError(f"unknown {what} {value!r}; choose from {', '.join(choices)}")
