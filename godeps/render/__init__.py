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


def _svg(graph: Graph, style: Style) -> str:
    from godeps.render.svg import render_svg

    title = _common_path(graph) if style.title is None else style.title
    return render_svg(graph, theme=style.theme, source_url=style.source_url, title=title or None)


def _json(graph: Graph, style: Style) -> str:
    from godeps.render.json import render_json

    return render_json(graph)


FORMATS: dict[str, Callable[[Graph, Style], str]] = {"svg": _svg, "json": _json}
"""By name, which is also the extension of the file."""


def render(graph: Graph, format: str, style: Style) -> str:
    return FORMATS[format](graph, style)


def _common_path(graph: Graph) -> str:
    paths = {node.package.removesuffix("_test") for node in graph.nodes if not node.external}
    return posixpath.commonpath([f"/{path}" for path in paths])[1:] if paths else ""
