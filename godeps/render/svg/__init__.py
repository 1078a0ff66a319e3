"""Write a graph as an SVG picture."""

from godeps.render.picture import Picture
from godeps.render.saved_scene import layout_attribute
from godeps.render.svg.elements import document
from godeps.render.svg.frame import draw_frame, draw_gephi_frame
from godeps.render.svg.gephi import draw_gephi
from godeps.render.svg.light_dark import draw_light_or_dark
from godeps.render.xml_escaping import escape


def render_svg(picture: Picture, subtitle: str | None = None) -> str:
    """Draw a picture. A `subtitle` replaces the counts under its title."""
    graph, style = picture.graph, picture.style
    if diagram := picture.hints.classes:
        from godeps.render.svg.classes import draw_classes, legend_entries

        layers = draw_classes(picture, diagram)
        frame = draw_frame(picture, subtitle, legend_entries(picture, diagram))
    elif picture.hints.flow:
        from godeps.analysis.flows.advice import size_of
        from godeps.render.svg import flow

        layers = flow.draw_flow(picture)
        frame = draw_frame(picture, subtitle or size_of(graph), flow.legend_entries(picture))
    elif picture.hints.gephi:
        layers, frame = draw_gephi(picture), draw_gephi_frame(picture, subtitle)
    elif picture.is_map:
        from godeps.render.svg.map import draw_map

        layers, frame = draw_map(picture), draw_frame(picture, subtitle)
    else:
        layers = draw_light_or_dark(picture)
        frame = draw_frame(picture, subtitle)
    root = f' data-level="{escape(graph.level)}"{layout_attribute(picture.scene, picture.variant)}'
    if graph.left_out:
        root += f' data-left-out="{len(graph.left_out)}"'
    if style.stamp is not None:
        root += f' data-godeps-stamp="{escape(style.stamp)}"'
    layers += frame.layers
    return document(frame.box, picture.theme.background, frame.description, layers, root)
