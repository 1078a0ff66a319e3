"""The table of output formats.

Each format is a pure function of a graph and a style, and its module is imported only when it is
used. A new format also needs its name in `config/formats.py`, and the mark of `own_output.py`.
"""

import posixpath
from collections.abc import Callable
from dataclasses import replace

from godeps.graph import OVERVIEW_LEVELS, Graph
from godeps.render.style import Style as Style
from godeps.wording import main_folder, noun


def _svg(graph: Graph, style: Style) -> str:
    from godeps.render.picture import make_picture
    from godeps.render.svg import render_svg

    return render_svg(make_picture(graph, replace(style, title=_title(graph, style))))


def _html(graph: Graph, style: Style) -> str:
    from godeps.render.explorer import render_html

    return render_html(graph, replace(style, title=_title(graph, style, or_file_name=True)))


def _png(graph: Graph, style: Style) -> bytes:
    from godeps.render.png import render_png

    return render_png(_svg(graph, style))


def _json(graph: Graph, style: Style) -> str:
    from godeps.render.json import render_json

    return render_json(graph)


def _mermaid(graph: Graph, style: Style) -> str:
    title = _noting_left_out(style.title, graph)
    if style.layout == "classes":
        from godeps.render.classes.mermaid import render_mermaid_classes

        return render_mermaid_classes(graph, title=title, all_edges=style.all_edges)
    from godeps.render.mermaid import render_mermaid, render_mermaid_flow

    if style.layout == "flow":
        return render_mermaid_flow(graph, title=style.title)
    # The page around a flowchart says what it shows, so it has no title unless asked.
    return render_mermaid(graph, title=title, **_map_options(graph, style))


def _dot(graph: Graph, style: Style) -> str:
    title = _noting_left_out(_title(graph, style), graph)
    if style.layout == "classes":
        from godeps.render.classes.dot import render_dot_classes

        return render_dot_classes(graph, theme=style.theme, title=title, all_edges=style.all_edges)
    from godeps.render.dot import render_dot, render_dot_flow

    if style.layout == "flow":
        return render_dot_flow(graph, theme=style.theme, title=_title(graph, style))
    return render_dot(
        graph,
        theme=style.theme,
        title=title,
        color_by=style.color_by,
        **_map_options(graph, style),
    )


def _plantuml(graph: Graph, style: Style) -> str:
    from godeps.render.classes.plantuml import render_plantuml, render_plantuml_classes

    theme, title = style.theme, _noting_left_out(style.title, graph)
    if style.layout == "classes":
        return render_plantuml_classes(graph, theme=theme, title=title, all_edges=style.all_edges)
    return render_plantuml(graph, theme=theme, title=title)


def _gexf(graph: Graph, style: Style) -> str:
    from godeps.render.gexf import render_gexf
    from godeps.render.picture import make_picture

    return render_gexf(make_picture(graph, style))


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
    "plantuml": _plantuml,
    "gexf": _gexf,
    "graphml": _graphml,
    "graphdef": _graphdef,
}
"""The keys are the values of `--format`. PNG gives bytes, and the others give text."""
PICTURES = ("svg", "png", "mermaid", "dot", "plantuml")
"""The formats that are made to be looked at. The others are data, and hold the whole view."""
_MOST_IN_A_TITLE = 3
_WITH_FLOWS = ("svg", "png", "mermaid", "dot")
_WITH_MAPS = (*_WITH_FLOWS, "gexf")


def render(graph: Graph, format: str, style: Style) -> str | bytes:
    """Write a graph in one of `FORMATS`."""
    graph = drawn_part(graph, format, style)
    return FORMATS[format](graph, replace(style, layout=layout_for(graph, format, style)))


def drawn_part(graph: Graph, format: str, style: Style) -> Graph:
    """Return what the format shows of a view. A picture leaves out most generated types."""
    if format not in PICTURES or style.all_generated or graph.left_out:
        return graph
    from godeps.analysis.written_code import around_written_code

    return around_written_code(graph)


def layout_for(graph: Graph, format: str, style: Style) -> str:
    """Return the layout that the style names, or else the one that suits the graph.

    A graph with members is drawn as a class diagram, and the calls around a function as a flow.
    No option can name their layouts, `classes` and `flow`.
    """
    if format in PICTURES and any(node.members is not None for node in graph.nodes):
        return "classes"
    if format in _WITH_FLOWS and graph.level == "symbol" and style.layout in (None, "layers"):
        from godeps.analysis.flows.walk import is_flow

        if is_flow(graph):
            return "flow"
    if format not in _WITH_MAPS:
        return style.layout or "board"
    from godeps.layout.hints import default_layout

    return style.layout or default_layout(graph)


def _map_options(graph: Graph, style: Style) -> dict[str, bool]:
    """Mermaid and DOT have no positions, so components are a map there in any layout."""
    as_map = style.layout == "layers" or graph.level == "component"
    return {"as_map": as_map, "all_edges": style.all_edges}


def _title(graph: Graph, style: Style, *, or_file_name: bool = False) -> str | None:
    if style.title is not None:
        return style.title or None
    if style.layout in ("classes", "flow") and 0 < len(graph.focus) <= _MOST_IN_A_TITLE:
        focus = [node for node in graph.nodes if node.id in graph.focus]
        return ", ".join(f"{node.package_name}.{node.name}" for node in focus)
    fallback = style.file_name if or_file_name or graph.level in OVERVIEW_LEVELS else None
    title = _common_path(graph) or fallback
    if not title and graph.level != "op":
        title = main_folder([node.package for node in graph.nodes if not node.external])
    is_map = style.layout == "layers"
    return title or (f"{noun(graph.level).capitalize()} map" if is_map else None)


def _noting_left_out(title: str | None, graph: Graph) -> str | None:
    """A format that has no subtitle counts the nodes that are left out in its title."""
    if not (graph.left_out or graph.edges_left_out):
        return title
    from godeps.analysis.written_code import left_out_note

    note = left_out_note(graph)
    return f"{title} ({note})" if title else note


def _common_path(graph: Graph) -> str:
    paths = {node.package.removesuffix("_test") for node in graph.nodes if not node.external}
    return posixpath.commonpath([f"/{path}" for path in paths])[1:] if paths else ""
