"""The table of output formats. Each is a pure function of a graph, imported when it is used."""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass

from godeps.graph import Graph

THEMES = ("light", "dark", "gephi")


@dataclass(frozen=True)
class Style:
    theme: str
    title: str | None
    """None stands for the path that the graph's own packages share."""
    source_url: str | None
    color_by: str = "community"
    layout: str = "board"


def _svg(graph: Graph, style: Style) -> str:
    from godeps.render.svg import render_svg

    title = _title(graph, style)
    return render_svg(graph, theme=style.theme, source_url=style.source_url, title=title)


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


def _graphml(graph: Graph, style: Style) -> str:
    from godeps.render.graphml import render_graphml

    return render_graphml(graph)


def _graphdef(graph: Graph, style: Style) -> str:
    from godeps.render.graphdef import render_graphdef

    return render_graphdef(graph, root=_common_path(graph))


FORMATS: dict[str, Callable[[Graph, Style], str | bytes]] = {
    "svg": _svg,
    "png": _png,
    "json": _json,
    "mermaid": _mermaid,
    "dot": _dot,
    "graphml": _graphml,
    "graphdef": _graphdef,
    "pbtxt": _graphdef,
}
"""By name. Only PNG gives bytes."""

EXTENSIONS = {
    ".svg": "svg",
    ".png": "png",
    ".json": "json",
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
    ".dot": "dot",
    ".gv": "dot",
    ".graphml": "graphml",
    ".pbtxt": "graphdef",
}
"""The format that a file's suffix, in lower case, stands for."""


def render(graph: Graph, format: str, style: Style) -> str | bytes:
    return FORMATS[format](graph, style)


def _title(graph: Graph, style: Style) -> str | None:
    return (_common_path(graph) if style.title is None else style.title) or None


def _common_path(graph: Graph) -> str:
    paths = {node.package.removesuffix("_test") for node in graph.nodes if not node.external}
    return posixpath.commonpath([f"/{path}" for path in paths])[1:] if paths else ""
