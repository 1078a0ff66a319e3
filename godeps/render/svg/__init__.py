"""Write a graph as an SVG picture."""

from collections.abc import Collection, Mapping
from typing import Any

from godeps.analysis.cycles.tangles import Pair
from godeps.graph import Graph
from godeps.render.picture import make_picture
from godeps.render.svg.elements import document
from godeps.render.svg.frame import draw_frame, draw_gephi_frame
from godeps.render.svg.gephi import draw_gephi
from godeps.render.svg.light_dark import draw_light_or_dark
from godeps.render.svg.saved_scene import layout_attribute, read_scene
from godeps.render.xml_escaping import escape


def render_svg(
    graph: Graph,
    *,
    theme: str = "light",
    source_url: str | None = None,
    title: str | None = None,
    subtitle: str | None = None,
    color_by: str = "community",
    layout: str = "board",
    all_edges: bool = False,
    groups: Mapping[str, str] | None = None,
    focus: Collection[str] = (),
    changes: Mapping[Any, str] | None = None,
    cyclic: frozenset[Pair] | None = None,
    previous: str | None = None,
    stamp: str | None = None,
    jobs: int = 1,
) -> str:
    """Draw a graph. The options from `theme` to `all_edges`, but for `subtitle`, are as the flags.

    `groups` maps each node id to its part in a split plan, and then replaces `color_by`. `focus`
    holds the ids of the nodes to emphasise. `changes` maps a node id, or an edge's source and
    target, to `added`, `removed` or `renamed`. When the graph is only a piece of a larger one,
    `subtitle` replaces the counts under the title, and `cyclic` says which edges lie on cycles.

    `previous` is an earlier SVG whose layout the new one keeps as far as it can. `stamp` is written
    on the root element. Raises GodepsError if the layout needs Graphviz and cannot run it.
    """
    picture = make_picture(
        graph,
        theme=theme,
        color_by=color_by,
        layout=layout,
        all_edges=all_edges,
        focus=focus,
        groups=groups,
        changes=changes,
        cyclic=cyclic,
        jobs=jobs,
        previous_scene=lambda variant: read_scene(previous, graph, variant) if previous else None,
    )
    if diagram := picture.hints.classes:
        from godeps.render.svg.classes import draw_classes, legend_entries

        layers = draw_classes(picture, diagram, source_url)
        frame = draw_frame(picture, title, subtitle, legend_entries(picture, diagram))
    elif picture.hints.flow:
        from godeps.analysis.flows.advice import size_of
        from godeps.render.svg import flow

        layers = flow.draw_flow(picture, source_url)
        frame = draw_frame(picture, title, subtitle or size_of(graph), flow.legend_entries(picture))
    elif picture.hints.gephi:
        layers, frame = draw_gephi(picture, source_url), draw_gephi_frame(picture, title, subtitle)
    elif picture.is_map:
        from godeps.render.svg.map import draw_map

        layers, frame = draw_map(picture, source_url), draw_frame(picture, title, subtitle)
    else:
        layers = draw_light_or_dark(picture, source_url)
        frame = draw_frame(picture, title, subtitle)
    root = f' data-level="{escape(graph.level)}"{layout_attribute(picture.scene, picture.variant)}'
    if graph.left_out:
        root += f' data-left-out="{len(graph.left_out)}"'
    if stamp is not None:
        root += f' data-godeps-stamp="{escape(stamp)}"'
    layers += frame.layers
    return document(frame.box, picture.theme.background, frame.description, layers, root)
