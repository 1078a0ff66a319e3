"""Decides how a map shows each edge, so that few arrows are left, and makes their routes."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from godeps.analysis.cycles.tangles import Pair, cyclic_pairs
from godeps.analysis.layering import Layering
from godeps.graph import Edge, Graph
from godeps.layout.geometry import Box, Point, arrowhead, step
from godeps.layout.hints import LayoutHints
from godeps.layout.labels import text_width
from godeps.layout.layers.arrangement import arrow_along
from godeps.layout.map_boxes import NOTE_SIZE, note_arrow
from godeps.layout.scene import MapEdge, NodeBox, Route

MOST_UPWARD_ARROWS = 6
MOST_OUTSIDE_ARROWS = 8
_HEAD = 7
_COUNT_HEIGHT = 14


@dataclass(frozen=True, slots=True)
class EdgePlan:
    """How one edge is shown."""

    edge: Edge
    upward: bool
    implied: bool
    breach: str | None
    cyclic: bool
    has_arrow: bool
    """Without an arrow, an upward edge is listed in its source's box, and any other is hidden."""

    @property
    def is_listed(self) -> bool:
        return self.upward and not self.has_arrow

    @property
    def count_size(self) -> tuple[float, float] | None:
        """The room for the count that an upward arrow or a breach carries."""
        if not (self.has_arrow and (self.upward or self.breach)):
            return None
        return 2 * ceil(text_width(f"{self.edge.weight:,}", NOTE_SIZE) / 2 + 5), _COUNT_HEIGHT


def plan_edges(graph: Graph, layering: Layering, hints: LayoutHints) -> list[EdgePlan]:
    """Give an arrow to each breach, the heaviest upward edges, and what no other edges imply."""
    breaches, cyclic = hints.annotations.rules_broken(), cyclic_pairs(graph)
    outside = {node.id for node in graph.nodes if node.external}
    weights = {(edge.source, edge.target): edge.weight for edge in graph.edges}
    implied = layering.implied - breaches.keys()
    leaving = {pair for pair in weights if pair[1] in outside} - implied
    upward = sorted(layering.upward - breaches.keys(), key=lambda pair: (-weights[pair], pair))
    without_arrow: set[Pair] = set()
    if not hints.all_edges:
        # Among many, a few arrows must stand out. The gephi theme has no boxes to list the rest in.
        shown = MOST_UPWARD_ARROWS if len(upward) <= MOST_UPWARD_ARROWS else MOST_UPWARD_ARROWS // 2
        without_arrow = {*implied, *(() if hints.gephi else upward[shown:])}
        # An outside component is there because the config names it, so it is worth more arrows.
        most = MOST_OUTSIDE_ARROWS * (2 if graph.level == "component" else 1)
        if len(leaving) > most and not graph.focus:
            without_arrow |= leaving - breaches.keys()
    return [
        EdgePlan(
            edge,
            pair in layering.upward,
            pair in implied,
            breaches.get(pair),
            pair in cyclic,
            pair not in without_arrow,
        )
        for pair, edge in zip(weights, graph.edges, strict=True)
    ]


def route_of(
    plan: EdgePlan, line: Sequence[Point], count: Box | None, source: NodeBox, target: NodeBox
) -> Route:
    """Make the route that follows a line. An edge without an arrow has no line."""
    head = _HEAD - 2 * plan.is_listed
    if plan.is_listed and source.upward:
        line = note_arrow(source.upward)
    width = 2.4 if plan.breach else 1.4
    if line:
        curve, arrow = arrow_along(line, head, head + width - 1, head - 1)
    else:
        # Only a viewer that lights up a box's edges would show this curve.
        x, y = source.box.centre[0], source.box.bottom
        vector, tip = (0.0, 1.0), (target.box.centre[0], target.box.top)
        middle = (y + tip[1]) / 2
        curve = (x, y), (x, middle), (tip[0], middle), step(tip, vector, 1 - head)
        arrow = arrowhead(tip, vector, head, head + width - 1)
    is_hidden = not (plan.has_arrow or plan.upward)
    marks = MapEdge(plan.upward, plan.implied, is_hidden, plan.breach, count)
    return Route(plan.edge.source, plan.edge.target, curve, arrow, width, plan.cyclic, on_map=marks)
