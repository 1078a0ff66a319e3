"""A plan in each of its output formats."""

from godeps.graph import Graph
from godeps.render import Style
from godeps.reports.data import as_json
from godeps.reports.document import as_markdown, as_text
from godeps.split.messages import plan_blocks
from godeps.split.plan import Plan


def render_plan(plan: Plan, graph: Graph, format: str, style: Style) -> str:
    """`graph` is the package's, at level `decl`."""
    if format == "json":
        return as_json(plan)
    if format == "markdown":
        return as_markdown(plan_blocks(plan, in_full=True))
    if format == "svg":
        return _picture(plan, graph, style)
    return as_text(plan_blocks(plan, in_full=False))


def _picture(plan: Plan, graph: Graph, style: Style) -> str:
    from godeps.render.svg import render_svg

    part_of = plan.part_of()
    return render_svg(
        graph,
        theme=style.theme,
        source_url=style.source_url,
        title=f"A plan for {plan.package}" if style.title is None else style.title or None,
        groups={node.id: part_of[node.name] for node in graph.nodes},
    )
