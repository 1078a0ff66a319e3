"""The width and the opacity of each edge. Edges fade where there are many of them."""

from collections import Counter
from dataclasses import replace
from functools import cache
from math import sqrt
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair, cyclic_pairs
from godeps.graph import Graph
from godeps.layout.geometry import distance
from godeps.layout.hints import LayoutHints, is_overview
from godeps.layout.scene import Scene

DEFAULT_WIDTH = 1.1
DEFAULT_OPACITY = 0.6
_CYCLE_WIDTH = 2.2
CHANGE_WIDTH = 2.6
_MIN_OPACITY = 0.2
# Past these limits an edge fades, so that the short edges of a large or dense community show.
_LONG_EDGE = 220
_DENSE_EDGES_PER_NODE = 1.8


class Stroke(NamedTuple):
    """How an edge's line is drawn."""

    width: float
    opacity: float
    cyclic: bool
    stands_out: bool
    """Whether the edge matters enough to be kept out of bundles where possible."""


def choose_strokes(scene: Scene, graph: Graph, hints: LayoutHints) -> list[Stroke]:
    """Return a stroke for each edge of the graph, whose nodes must be placed in `scene`."""
    if is_overview(graph):
        return _weighted_strokes(graph)
    pairs = [(edge.source, edge.target) for edge in graph.edges]
    changes = list(map(hints.changes.get, pairs))
    if (on_cycle := hints.cyclic) is None:
        # In a diff, an edge that is gone closes no cycle.
        present = (e for e, change in zip(graph.edges, changes, strict=True) if change != "removed")
        on_cycle = cyclic_pairs(replace(graph, edges=tuple(present)))
    cyclic = [pair in on_cycle for pair in pairs]
    in_focus = [a in hints.focus or b in hints.focus for a, b in pairs]

    @cache
    def stroke(visibility: float, is_cyclic: bool, in_focus: bool, change: str | None) -> Stroke:
        width, opacity = DEFAULT_WIDTH, max(_MIN_OPACITY, DEFAULT_OPACITY * visibility)
        if is_cyclic:
            width, opacity = _CYCLE_WIDTH, max(1.5 * _MIN_OPACITY, 0.75 * visibility)
        elif in_focus:
            width, opacity = 1.3, min(0.85, opacity + 0.2)
        if change:
            width, opacity = CHANGE_WIDTH, 1.0
        elif hints.changes:
            opacity = max(_MIN_OPACITY, 0.6 * opacity)
        return Stroke(width, round(opacity, 2), is_cyclic, is_cyclic or bool(change))

    return list(map(stroke, _visibilities(scene, pairs, cyclic), cyclic, in_focus, changes))


def _visibilities(scene: Scene, pairs: list[Pair], cyclic: list[bool]) -> list[float]:
    """Return a factor for each edge's opacity, which is lower for crowded and long edges."""
    card = {place.node.id: place.community if scene.regions else 0 for place in scene.places}
    centre = {place.node.id: (place.x, place.y) for place in scene.places}
    cards = [card[a] if card[a] == card[b] else None for a, b in pairs]
    node_counts, crowding = Counter(card.values()), {}
    for (own_card, is_cyclic), peers in Counter(zip(cards, cyclic, strict=True)).items():
        if own_card is None:
            # The faint edges of a bundle add up to a clear line.
            factor = min(0.85, 4.7 / sqrt(peers))
        else:
            factor = min(1, sqrt(_DENSE_EDGES_PER_NODE * node_counts[own_card] / peers))
        # Lines look thinner on the bare page than on a card.
        crowding[own_card, is_cyclic] = factor if scene.regions else 1.2 * factor
    visibilities = []
    for (a, b), own_card, is_cyclic in zip(pairs, cards, cyclic, strict=True):
        visibility = crowding[own_card, is_cyclic]
        if own_card is not None and scene.regions:
            length = distance(centre[a], centre[b]) + 1
            if length > _LONG_EDGE:
                # In steps of a hundredth, many edges share a stroke.
                visibility = int(100 * visibility * _LONG_EDGE / length + 0.5) / 100
        visibilities.append(visibility)
    return visibilities


def _weighted_strokes(graph: Graph) -> list[Stroke]:
    """Return the strokes of an overview, where a heavier edge is wider and more opaque."""
    # Communities are not units of code, so a cycle among them is no finding.
    on_cycle = frozenset() if graph.level == "community" else cyclic_pairs(graph)
    min_opacity = max(0.18, min(0.5, 24 / (len(graph.edges) + 1)))
    return [
        Stroke(
            round(min(0.5 + 0.6 * sqrt(edge.weight), 9), 1),
            round(min(0.7, min_opacity + 0.07 * (sqrt(edge.weight) - 1)), 2),
            cyclic=(edge.source, edge.target) in on_cycle,
            stands_out=True,
        )
        for edge in graph.edges
    ]
