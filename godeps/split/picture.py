"""Draws a plan as a picture."""

from godeps.graph import Graph
from godeps.render import Style
from godeps.split.plan import Plan


def draw_plan(plan: Plan, graph: Graph, style: Style) -> str:
    """Draw the package's graph of declarations, with a region for each part."""
    from godeps.render.picture import make_picture
    from godeps.render.svg import render_svg

    part_of = plan.part_of()
    title = f"A plan for {plan.package}" if style.title is None else style.title or None
    groups = {node.id: part_of[node.name] for node in graph.nodes}
    plain = Style(style.theme, title, style.source_url)
    return render_svg(make_picture(graph, plain, groups=groups))
