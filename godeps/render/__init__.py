"""The table of output formats. Each is a pure function of a graph, imported when it is used."""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from godeps.graph import OVERVIEW_LEVELS, Graph


@dataclass(frozen=True)
class Style:
    theme: str
    title: str | None
    """None stands for the path that the graph's own packages share."""
    source_url: str | None
    color_by: str = "community"
    layout: str = "board"
    previous: str | None = None
    """The SVG that this one replaces, which is the starting point of its layout."""
    stamp: str | None = None
    file_name: str | None = None
    """Of a saved graph, for an explorer or an overview that would have no title."""


def _svg(graph: Graph, style: Style) -> str:
    from godeps.render.svg import render_svg

    return render_svg(graph, previous=style.previous, stamp=style.stamp, **_look(graph, style))


def _html(graph: Graph, style: Style) -> str:
    from godeps.render.explorer import render_html

    look = _look(graph, style)
    look["title"] = _title(graph, style, named=True)
    return render_html(graph, **look)


def _png(graph: Graph, style: Style) -> bytes:
    from godeps.render.png import render_png

    return render_png(_svg(graph, style))


def _json(graph: Graph, style: Style) -> str:
    from godeps.render.json import render_json

    return render_json(graph)


def _mermaid(graph: Graph, style: Style) -> str:
    from godeps.render.mermaid import render_mermaid

    # The page around a flowchart says what it shows, so it has no title unless asked.
    return render_mermaid(graph, title=style.title)


def _dot(graph: Graph, style: Style) -> str:
    from godeps.render.dot import render_dot

    return render_dot(graph, theme=style.theme, title=_title(graph, style), color_by=style.color_by)


def _gexf(graph: Graph, style: Style) -> str:
    from godeps.render.gexf import render_gexf

    return render_gexf(graph, _svg(graph, style))


def _graphml(graph: Graph, style: Style) -> str:
    from godeps.render.graphml import render_graphml

    return render_graphml(graph)


def _graphdef(graph: Graph, style: Style) -> str:
    from godeps.render.graphdef import render_graphdef

    return render_graphdef(graph, root=_common_path(graph))


FORMATS: dict[str, Callable[[Graph, Style], str | bytes]] = {
    "svg": _svg,
    "html": _html,
    "png": _png,
    "json": _json,
    "mermaid": _mermaid,
    "dot": _dot,
    "gexf": _gexf,
    "graphml": _graphml,
    "graphdef": _graphdef,
}
"""By name. Only PNG gives bytes."""


def render(graph: Graph, format: str, style: Style) -> str | bytes:
    return FORMATS[format](graph, style)


def _look(graph: Graph, style: Style) -> dict[str, Any]:
    return {
        "theme": style.theme,
        "title": _title(graph, style),
        "source_url": style.source_url,
        "color_by": style.color_by,
        "layout": style.layout,
        "focus": graph.focus,
    }


def _title(graph: Graph, style: Style, *, named: bool = False) -> str | None:
    if style.title is not None:
        return style.title or None
    fallback = style.file_name if named or graph.level in OVERVIEW_LEVELS else None
    return _common_path(graph) or fallback


def _common_path(graph: Graph) -> str:
    paths = {node.package.removesuffix("_test") for node in graph.nodes if not node.external}
    return posixpath.commonpath([f"/{path}" for path in paths])[1:] if paths else ""
