"""A view, a diff or an overview as one diagram without cards, whose edges point downwards."""

from collections.abc import Sequence
from dataclasses import replace
from math import fsum, sqrt

from godeps.analysis.communities.detection import Community
from godeps.graph import Graph
from godeps.layout.colour_slots import ranked_slots
from godeps.layout.geometry import Box, bounds
from godeps.layout.glyphs import ABOVE, BELOW, MOST_IN_VIEW, RIGHT, Glyph, Spot, size_glyphs
from godeps.layout.hints import LayoutHints, is_overview
from godeps.layout.indexed_graph import Link, Network
from godeps.layout.placement.annealing import anneal
from godeps.layout.placement.cards import footprint
from godeps.layout.placement.cost_model import Arrangement, Interior
from godeps.layout.placement.occupancy_grid import Floor
from godeps.layout.placement.page_packing import pixel_for
from godeps.layout.routing.router import with_routes
from godeps.layout.scene import COLOUR_SLOTS, Scene

_MOST_IN_OVERVIEW = 90
_FEWEST_FOR_A_CARD = 4
_AIR = 3.6
_LONGEST_SPACING = 170.0
_ASPECT = 1.7
_MARGIN = 14
_MIN_WIDTH = 520.0
_BUDGET = 600_000
_FOCUS_PULL = 12


def suits(graph: Graph, communities: Sequence[Community], hints: LayoutHints) -> bool:
    """Whether cards would only chop the picture up."""
    if is_overview(graph) and not hints.groups_given:
        linked = {end for edge in graph.edges for end in (edge.source, edge.target)}
        return 0 < len(linked) <= _MOST_IN_OVERVIEW
    if hints.groups_given and (
        len(communities) > COLOUR_SLOTS or len(graph.nodes) >= _FEWEST_FOR_A_CARD * len(communities)
    ):
        return False
    return bool(hints.focus or hints.changes) and 0 < len(graph.nodes) <= MOST_IN_VIEW


def lay_out(graph: Graph, communities: Sequence[Community], hints: LayoutHints) -> Scene:
    network = Network.of(graph, communities)
    glyphs = size_glyphs(graph, network.in_degree, hints)
    linked = [node for node, near in enumerate(network.neighbours) if near]
    local = {node: i for i, node in enumerate(linked)}
    links = [(local[a], local[b]) for a, b in _telling_arcs(graph, network)]
    focus = [graph.nodes[node].id in hints.focus for node in linked]
    spots = dict(zip(linked, _arrange([glyphs[n] for n in linked], links, focus), strict=True))

    used = bounds([glyphs[n].box_at(spot) for n, spot in spots.items()] or [Box(0, 0, 0, 0)])
    widest = max(glyph.box_at(Spot(0, 0, RIGHT)).width for glyph in glyphs)
    width = max(_MIN_WIDTH, used.width + 2 * _MARGIN, widest + 2 * _MARGIN)
    dx, dy = width / 2 - used.centre[0], _MARGIN - used.top
    spots = {node: Spot(x + dx, y + dy, side) for node, (x, y, side) in spots.items()}
    lone = sorted(set(range(len(glyphs))) - set(linked), key=lambda n: (-glyphs[n].radius, n))
    below = used.height + 2 * _MARGIN if linked else 0
    spots.update(zip(lone, _in_rows([glyphs[n] for n in lone], width, below), strict=True))
    height = max(glyphs[node].box_at(spot).bottom for node, spot in spots.items()) + _MARGIN

    slots = ranked_slots(network, hints)
    places = tuple(
        glyphs[n].place(graph.nodes[n], spots[n], communities[group].id, slots[group])
        for n, group in enumerate(network.group_of)
    )
    scene = Scene(round(width, 1), round(height, 1), places, (), (), pixel_for(width, height))
    return with_routes(scene, graph, hints)


def _telling_arcs(graph: Graph, network: Network) -> list[Link]:
    """The edges to arrange by. An overview has too many, so each node's heaviest decide."""
    ranked = sorted(zip(network.arcs, graph.edges, strict=True), key=lambda pair: -pair[1].weight)
    quota = [2 if is_overview(graph) else len(ranked)] * len(graph.nodes)
    arcs: dict[Link, None] = {}
    for (source, target), _ in ranked:
        if source != target and (target, source) not in arcs and quota[source] + quota[target]:
            arcs[source, target] = None
            for end in (source, target):
                quota[end] = max(0, quota[end] - 1)
    return list(arcs)


def _arrange(glyphs: Sequence[Glyph], links: Sequence[Link], focus: Sequence[bool]) -> list[Spot]:
    """The best of a few searches that each start from tiers."""
    if not glyphs:
        return []
    density = max(1.0, sqrt(sqrt(len(links) / len(glyphs))))
    area = _AIR * density * fsum(map(footprint, glyphs))
    width = max(sqrt(area * _ASPECT), max(glyph.width for glyph in glyphs) + 8)
    room = Box(0, 0, width, max(area / width, 150))
    depths = _depths(len(glyphs), links)
    while not (start := _in_tiers(glyphs, links, depths, room)):
        room = Box(0, 0, 1.1 * room.width, 1.1 * room.height)
    pulls = [[room.centre] * (_FOCUS_PULL * is_focus) for is_focus in focus]
    interior = Interior(
        room=room,
        glyphs=glyphs,
        links=links,
        outside=(),
        pulls=pulls,
        flow=2.0,
        longest_spacing=_LONGEST_SPACING,
    )

    def cost(spots: list[Spot]) -> float:
        return fsum(map(Arrangement(interior, spots).cost, range(len(spots)), spots))

    tries = 3 if len(glyphs) < 20 else 1
    best = min((anneal(interior, start, _BUDGET / tries, 2, n) for n in range(tries)), key=cost)
    return anneal(replace(interior, flow=1.0), best, _BUDGET / 4, 0)


def _depths(count: int, links: Sequence[Link]) -> list[float]:
    """How far down each node belongs, if every edge is to drop by one. A cycle ends up level."""
    drops: list[list[tuple[int, int]]] = [[] for _ in range(count)]
    for source, target in links:
        drops[target].append((source, 1))
        drops[source].append((target, -1))
    depths = [0.0] * count
    for _ in range(20):
        for node, near in enumerate(drops):
            if near:
                depths[node] = fsum(depths[other] + drop for other, drop in near) / len(near)
    return depths


def _in_tiers(
    glyphs: Sequence[Glyph], links: Sequence[Link], depths: Sequence[float], room: Box
) -> list[Spot] | None:
    """Rows in the order of depth, with each node near its neighbours; None if they do not fit."""
    count = len(glyphs)
    order = sorted(range(count), key=depths.__getitem__)
    per_row = max(1, round(sqrt(count)))
    rows = [order[start : start + per_row] for start in range(0, count, per_row)]
    near: list[list[int]] = [[node] for node in range(count)]
    for source, target in links:
        near[source].append(target)
        near[target].append(source)
    xs = [node / count for node in range(count)]
    for row in rows * 8:
        row.sort(key=lambda node: fsum(xs[other] for other in near[node]) / len(near[node]))
        for column, node in enumerate(row):
            xs[node] = (column + 0.5) / len(row)
    tiers = {node: (tier + 0.5) / len(rows) for tier, row in enumerate(rows) for node in row}
    floor, spots = Floor(room), {}
    for node in sorted(order, key=lambda node: -footprint(glyphs[node])):
        glyph, side = glyphs[node], ABOVE if tiers[node] < 0.5 else BELOW
        wish = xs[node] * room.width, tiers[node] * room.height
        if not (centre := floor.claim(wish, glyph.width, glyph.height)):
            return None
        spots[node] = Spot(centre[0], centre[1] - glyph.extent(side)[1], side)
    return [spots[node] for node in range(count)]


def _in_rows(glyphs: Sequence[Glyph], width: float, top: float) -> list[Spot]:
    """Glyphs, the largest first, set like words in a paragraph."""
    spots = []
    left, bottom = width, top
    for glyph in glyphs:
        box = glyph.box_at(Spot(0, 0, RIGHT))
        if left + box.width > width - _MARGIN:
            left, top, bottom = _MARGIN, bottom, bottom + box.height + 2
        spots.append(Spot(left - box.left, (top + bottom) / 2, RIGHT))
        left += box.width + 6
    return spots
