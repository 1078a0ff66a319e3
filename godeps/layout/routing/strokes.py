"""How wide and how strong each edge is drawn: as strong as it can afford to be."""

from collections import Counter
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from godeps.analysis.cycles.tangles import cyclic_pairs
from godeps.graph import Graph
from godeps.layout.geometry import distance
from godeps.layout.hints import LayoutHints, is_overview
from godeps.layout.scene import Scene

DEFAULT_WIDTH = 1.1
DEFAULT_OPACITY = 0.6
_CYCLE_WIDTH = 2.2
CHANGE_WIDTH = 2.6
_FAINTEST = 0.2
# Past these an edge fades, so that the close ties in a large or dense community still show.
_LONG_EDGE = 220
_MANY_EDGES_EACH = 1.8


class Pen(NamedTuple):
    width: float
    opacity: float
    cyclic: bool
    stands_out: bool


def choose_pens(scene: Scene, graph: Graph, hints: LayoutHints) -> list[Pen]:
    """A pen for each edge of a graph whose nodes have their places."""
    if is_overview(graph):
        return _weighted_pens(graph)
    # In a diff, an edge that is gone closes no cycle.
    present = tuple(edge for edge in graph.edges if hints.change_of(edge) != "removed")
    on_cycle = cyclic_pairs(replace(graph, edges=present)) if hints.cyclic is None else hints.cyclic
    cyclic = [(edge.source, edge.target) in on_cycle for edge in graph.edges]
    pens = []
    for edge, is_cyclic, clarity in zip(
        graph.edges, cyclic, _clarities(scene, graph, cyclic), strict=True
    ):
        width, opacity = DEFAULT_WIDTH, max(_FAINTEST, DEFAULT_OPACITY * clarity)
        if is_cyclic:
            width, opacity = _CYCLE_WIDTH, max(1.5 * _FAINTEST, 0.75 * clarity)
        elif edge.source in hints.focus or edge.target in hints.focus:
            width, opacity = 1.3, min(0.85, opacity + 0.2)
        if changed := hints.change_of(edge) is not None:
            width, opacity = CHANGE_WIDTH, 1.0
        elif hints.changes:
            opacity = max(_FAINTEST, 0.6 * opacity)
        pens.append(Pen(round(width, 1), round(opacity, 2), is_cyclic, is_cyclic or changed))
    return pens


def _clarities(scene: Scene, graph: Graph, cyclic: list[bool]) -> list[float]:
    """From 0 to 1, and the lower the more company an edge has."""
    card = {place.node.id: place.community if scene.regions else 0 for place in scene.places}
    centre = {place.node.id: (place.x, place.y) for place in scene.places}
    homes = [card[e.source] if card[e.source] == card[e.target] else None for e in graph.edges]
    edge_counts = Counter(zip(homes, cyclic, strict=True))
    node_counts = Counter(card.values())
    clarities = []
    for edge, home, is_cyclic in zip(graph.edges, homes, cyclic, strict=True):
        company = edge_counts[home, is_cyclic]
        if home is None:
            # A bundle adds up to a clear line.
            clarities.append(min(0.85, 4.7 / sqrt(company)))
            continue
        clarity = min(1, sqrt(_MANY_EDGES_EACH * node_counts[home] / company))
        if scene.regions:
            clarity *= min(1, _LONG_EDGE / (distance(centre[edge.source], centre[edge.target]) + 1))
        else:
            # Lines look thinner on the bare page than on a card.
            clarity *= 1.2
        clarities.append(clarity)
    return clarities


def _weighted_pens(graph: Graph) -> list[Pen]:
    # Communities are not units of code, so a cycle among them is no finding.
    on_cycle = frozenset() if graph.level == "community" else cyclic_pairs(graph)
    faintest = max(0.18, min(0.5, 24 / (len(graph.edges) + 1)))
    return [
        Pen(
            round(min(0.5 + 0.6 * sqrt(edge.weight), 9), 1),
            round(min(0.7, faintest + 0.07 * (sqrt(edge.weight) - 1)), 2),
            cyclic=(edge.source, edge.target) in on_cycle,
            stands_out=True,
        )
        for edge in graph.edges
    ]
