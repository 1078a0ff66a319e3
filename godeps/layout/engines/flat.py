"""The flat layout, which draws a small view, diff or overview as one diagram without cards.

The nodes start in layers so that edges point downwards, and annealing then refines them.
"""

from collections.abc import Sequence
from math import fsum, sqrt

from godeps.graph import Graph
from godeps.layout.colour_slots import slots_by_size
from godeps.layout.geometry import Box, bounds
from godeps.layout.glyphs import ABOVE, BELOW, MAX_IN_VIEW, RIGHT, Glyph, Position, size_glyphs
from godeps.layout.hints import LayoutHints, is_overview
from godeps.layout.indexed_graph import Arc, IndexedGraph, adjacency
from godeps.layout.placement.annealing import anneal
from godeps.layout.placement.cost_model import CostModel, PlacementProblem
from godeps.layout.placement.occupancy_grid import OccupancyGrid
from godeps.layout.placement.page_packing import pixel_for
from godeps.layout.routing.router import with_routes
from godeps.layout.scene import COLOUR_SLOTS, Scene

_MAX_NODES_IN_OVERVIEW = 90
_MIN_CARD_NODES = 4
_PADDING_FACTOR = 3.6
_MAX_SPACING = 170.0
_ASPECT = 1.7
_MARGIN = 14
_MIN_WIDTH = 520.0
_BUDGET = 600_000
_FOCUS_PULL = 12


def suits(indexed: IndexedGraph, hints: LayoutHints) -> bool:
    """Tell whether this is a view, diff or overview so small that cards would only split it up."""
    graph, groups = indexed.graph, len(indexed.groups)
    if is_overview(graph) and not hints.groups_given:
        linked = {end for edge in graph.edges for end in (edge.source, edge.target)}
        return 0 < len(linked) <= _MAX_NODES_IN_OVERVIEW
    if hints.groups_given and (
        groups > COLOUR_SLOTS or len(graph.nodes) >= _MIN_CARD_NODES * groups
    ):
        return False
    return bool(hints.focus or hints.changes) and 0 < len(graph.nodes) <= MAX_IN_VIEW


def lay_out(indexed: IndexedGraph, hints: LayoutHints) -> Scene:
    """Return a scene with the connected nodes on top and the isolated ones in rows below."""
    graph, communities = indexed.graph, indexed.communities
    glyphs = size_glyphs(indexed, hints)
    linked = [node for node, near in enumerate(indexed.neighbours) if near]
    local = {node: i for i, node in enumerate(linked)}
    arcs = [(local[a], local[b]) for a, b in _layout_arcs(graph, indexed)]
    focus = [graph.nodes[node].id in hints.focus for node in linked]
    positions = dict(zip(linked, _arrange([glyphs[n] for n in linked], arcs, focus), strict=True))

    used = bounds([glyphs[n].box_at(at) for n, at in positions.items()] or [Box(0, 0, 0, 0)])
    widest = max(glyph.box_at(Position(0, 0, RIGHT)).width for glyph in glyphs)
    width = max(_MIN_WIDTH, used.width + 2 * _MARGIN, widest + 2 * _MARGIN)
    dx, dy = width / 2 - used.centre[0], _MARGIN - used.top
    positions = {node: Position(x + dx, y + dy, side) for node, (x, y, side) in positions.items()}
    isolated = sorted(set(range(len(glyphs))) - set(linked), key=lambda n: (-glyphs[n].radius, n))
    below = used.height + 2 * _MARGIN if linked else 0
    rows = _in_rows([glyphs[n] for n in isolated], width, below)
    positions.update(zip(isolated, rows, strict=True))
    height = max(glyphs[n].box_at(at).bottom for n, at in positions.items()) + _MARGIN

    slots = slots_by_size(indexed, hints)
    places = tuple(
        glyphs[n].place(graph.nodes[n], positions[n], communities[group].id, slots[group])
        for n, group in enumerate(indexed.group_of)
    )
    scene = Scene(round(width, 1), round(height, 1), places, (), (), pixel_for(width, height))
    return with_routes(scene, graph, hints)


def _layout_arcs(graph: Graph, indexed: IndexedGraph) -> list[Arc]:
    """Return the edges that guide the placement. In an overview, only the heaviest do."""
    ranked = sorted(zip(indexed.arcs, graph.edges, strict=True), key=lambda pair: -pair[1].weight)
    quota = [2 if is_overview(graph) else len(ranked)] * len(graph.nodes)
    arcs: dict[Arc, None] = {}
    for (source, target), _ in ranked:
        if source != target and (target, source) not in arcs and quota[source] + quota[target]:
            arcs[source, target] = None
            for end in (source, target):
                quota[end] = max(0, quota[end] - 1)
    return list(arcs)


def _arrange(glyphs: Sequence[Glyph], arcs: Sequence[Arc], focus: Sequence[bool]) -> list[Position]:
    """Place the glyphs in layers, anneal a few times from there, and keep the best result."""
    if not glyphs:
        return []
    density = max(1.0, sqrt(sqrt(len(arcs) / len(glyphs))))
    area = _PADDING_FACTOR * density * fsum(glyph.footprint for glyph in glyphs)
    width = max(sqrt(area * _ASPECT), max(glyph.width for glyph in glyphs) + 8)
    room = Box(0, 0, width, max(area / width, 150))
    ranks = _ranks(len(glyphs), arcs)
    while not (start := _in_layers(glyphs, arcs, ranks, room)):
        room = Box(0, 0, 1.1 * room.width, 1.1 * room.height)
    pulls = [[room.centre] * (_FOCUS_PULL * is_focus) for is_focus in focus]
    problem = PlacementProblem(room, glyphs, arcs, (), pulls, max_spacing=_MAX_SPACING, flow=2.0)

    def cost(positions: list[Position]) -> float:
        return fsum(map(CostModel(problem, positions).cost, range(len(positions)), positions))

    tries = 3 if len(glyphs) < 20 else 1
    best = min((anneal(problem, start, _BUDGET / tries, 2, n) for n in range(tries)), key=cost)
    return anneal(problem._replace(flow=1.0), best, _BUDGET / 4, 0)


def _ranks(count: int, arcs: Sequence[Arc]) -> list[float]:
    """Return a rank for each node, such that an edge's target is about one below its source.

    The nodes of a cycle end up at about the same rank.
    """
    drops: list[list[tuple[int, int]]] = [[] for _ in range(count)]
    for source, target in arcs:
        drops[target].append((source, 1))
        drops[source].append((target, -1))
    ranks = [0.0] * count
    for _ in range(20):
        for node, near in enumerate(drops):
            if near:
                ranks[node] = fsum(ranks[other] + drop for other, drop in near) / len(near)
    return ranks


def _in_layers(
    glyphs: Sequence[Glyph], arcs: Sequence[Arc], ranks: Sequence[float], room: Box
) -> list[Position] | None:
    """Fill rows in the order of rank, with neighbours close. Return None if they do not fit."""
    count = len(glyphs)
    order = sorted(range(count), key=ranks.__getitem__)
    per_row = max(1, round(sqrt(count)))
    rows = [order[start : start + per_row] for start in range(0, count, per_row)]
    near = [[node, *others] for node, others in enumerate(adjacency(count, arcs))]
    xs = [node / count for node in range(count)]
    for row in rows * 8:
        row.sort(key=lambda node: fsum(xs[other] for other in near[node]) / len(near[node]))
        for column, node in enumerate(row):
            xs[node] = (column + 0.5) / len(row)
    heights = {node: (layer + 0.5) / len(rows) for layer, row in enumerate(rows) for node in row}
    grid, positions = OccupancyGrid(room), {}
    for node in sorted(order, key=lambda node: -glyphs[node].footprint):
        glyph, side = glyphs[node], ABOVE if heights[node] < 0.5 else BELOW
        ideal = xs[node] * room.width, heights[node] * room.height
        if not (centre := grid.claim(ideal, glyph.width, glyph.height)):
            return None
        positions[node] = Position(centre[0], centre[1] - glyph.extent(side)[1], side)
    return [positions[node] for node in range(count)]


def _in_rows(glyphs: Sequence[Glyph], width: float, top: float) -> list[Position]:
    """Set glyphs from left to right like words in a paragraph. The largest must come first."""
    positions = []
    left, bottom = width, top
    for glyph in glyphs:
        box = glyph.box_at(Position(0, 0, RIGHT))
        if left + box.width > width - _MARGIN:
            left, top, bottom = _MARGIN, bottom, bottom + box.height + 2
        positions.append(Position(left - box.left, (top + bottom) / 2, RIGHT))
        left += box.width + 6
    return positions
