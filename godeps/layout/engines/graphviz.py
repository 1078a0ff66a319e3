"""The Graphviz layout, which takes the positions of nodes and the curves of edges from Graphviz."""

from godeps.analysis.cycles.tangles import Pair
from godeps.graph import Graph
from godeps.layout.colour_slots import slots_by_adjacency, slots_by_size
from godeps.layout.engines.gephi import gephi_places, moved_to, reserved_size, with_gephi_routes
from godeps.layout.engines.graphviz_runner import Cluster, Drawing, run_engine
from godeps.layout.geometry import Curve, Point, direction
from godeps.layout.glyphs import ABOVE, BELOW, Position, size_glyphs
from godeps.layout.hints import LayoutHints
from godeps.layout.indexed_graph import IndexedGraph
from godeps.layout.labels import short_title
from godeps.layout.placement.cards import CardHeading
from godeps.layout.placement.page_packing import gap_for, pixel_for
from godeps.layout.routing.router import with_curves
from godeps.layout.scene import Region, Scene
from godeps.wording import counted

_TITLE_SIZE = 15.0


def lay_out(indexed: IndexedGraph, hints: LayoutHints) -> Scene:
    """Let Graphviz place the nodes. Only its engine `dot` can keep groups apart, on cards."""
    graph, communities = indexed.graph, indexed.communities
    if hints.gephi:
        sized = gephi_places(indexed)
        drawing = run_engine(hints.layout, [reserved_size(place) for place in sized], indexed.arcs)
        placed = tuple(map(moved_to, sized, drawing.centres))
        scene = Scene(drawing.width, drawing.height, placed, ())
        return with_gephi_routes(scene, graph, _curves_by_id(graph, drawing))
    glyphs = size_glyphs(indexed, hints)
    # Edges aim at the middle of a box, so the circle goes there, with room for the label above or
    # below it.
    sizes = [(glyph.width, 2 * (glyph.height - glyph.radius - 2)) for glyph in glyphs]
    on_cards = communities if hints.layout == "dot" and hints.groups_given else ()
    headings = [
        CardHeading(short_title(group.title), (counted(len(group.members), graph.level),))
        for group in on_cards
    ]
    clusters = [
        Cluster(members, (1.1 * heading.min_width, 1.4 * _TITLE_SIZE))
        for members, heading in zip(indexed.groups, headings, strict=False)
    ]
    drawing = run_engine(hints.layout, sizes, indexed.arcs, clusters)
    boxes = drawing.clusters
    slots = slots_by_adjacency(boxes, 3 * gap_for(1)) or slots_by_size(indexed, hints)
    regions = tuple(
        Region(group.id, group.name, box, *heading.texts_of_size(box, _TITLE_SIZE), slot)
        for group, heading, box, slot in zip(on_cards, headings, boxes, slots, strict=False)
    )
    leaving: list[list[Point]] = [[] for _ in glyphs]
    for (source, target), curve in drawing.curves.items():
        leaving[source].append(direction(curve[0], curve[2]))
        leaving[target].append(direction(curve[-1], curve[-3]))
    places = []
    for node, glyph, (x, y), vectors, group in zip(
        graph.nodes, glyphs, drawing.centres, leaving, indexed.group_of, strict=True
    ):
        above, below = (sum(glyph.label_blocks(s, v) for v in vectors) for s in (ABOVE, BELOW))
        position = Position(x, y, ABOVE if above <= below else BELOW)
        places.append(glyph.place(node, position, communities[group].id, slots[group]))
    pixel = pixel_for(drawing.width, drawing.height)
    scene = Scene(drawing.width, drawing.height, tuple(places), (), regions, pixel)
    return with_curves(scene, graph, hints, _curves_by_id(graph, drawing))


def _curves_by_id(graph: Graph, drawing: Drawing) -> dict[Pair, Curve]:
    nodes = graph.nodes
    return {(nodes[a].id, nodes[b].id): curve for (a, b), curve in drawing.curves.items()}
