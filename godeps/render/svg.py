"""The graph as an SVG picture."""

from collections.abc import Collection, Mapping
from typing import Any

from godeps.analysis.communities import find_communities
from godeps.graph import Graph
from godeps.layout.board import lay_out_board
from godeps.layout.cloud import lay_out_cloud
from godeps.render.markup import escape
from godeps.render.svg_board import draw_board
from godeps.render.svg_gephi import draw_gephi
from godeps.render.themes import DARK, LIGHT

THEMES = ("light", "dark", "gephi")


def render_svg(
    graph: Graph,
    *,
    theme: str = "light",
    source_url: str | None = None,
    title: str | None = None,
    color_by: str = "community",
    layout: str = "board",
    groups: Mapping[str, str] | None = None,
    focus: Collection[str] = (),
    changes: Mapping[Any, str] | None = None,
    previous: str | None = None,
    stamp: str | None = None,
) -> str:
    """Draw a graph in one of `THEMES`, under the heading `title`.

    `source_url` makes each node that has a file a link. It is a template with `{file}` and
    perhaps `{line}`, or else a base to which `/<file>#L<line>` is added.
    """
    if theme not in THEMES:
        raise ValueError(f"unknown theme {theme!r}; choose from {', '.join(THEMES)}")
    communities = find_communities(graph)
    if theme == "gephi":
        svg = draw_gephi(lay_out_cloud(graph, communities), source_url=source_url, title=title)
    else:
        scene = lay_out_board(graph, communities)
        colours = DARK if theme == "dark" else LIGHT
        svg = draw_board(scene, colours, level=graph.level, source_url=source_url, title=title)
    root = " aria-label="
    return svg.replace(root, f' data-godeps-stamp="{escape(stamp)}"{root}', 1) if stamp else svg
