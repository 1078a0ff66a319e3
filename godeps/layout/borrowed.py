"""Scenes whose positions and routes are borrowed from Graphviz."""

from collections.abc import Sequence

from godeps.analysis.communities.detection import Community
from godeps.analysis.cycles.tangles import Pair
from godeps.graph import Graph
from godeps.layout.brief import Brief
from godeps.layout.cards import Heading, shortened
from godeps.layout.cloud import dot_size, moved, size_dots, with_hairlines
from godeps.layout.engines import Cluster, Drawing, run_engine
from godeps.layout.geometry import Curve, Point, direction
from godeps.layout.glyphs import ABOVE, BELOW, Spot, size_glyphs
from godeps.layout.network import Network
from godeps.layout.page import gap_for, pixel_for
from godeps.layout.routes import with_curves
from godeps.layout.scene import Region, Scene
from godeps.layout.slots import assign_slots, ranked_slots
from godeps.wording import counted

_TITLE_SIZE = 15.0


def borrow_board(
    graph: Graph, communities: Sequence[Community], brief: Brief, engine: str
) -> Scene:
    """For the light and dark themes. Only dot can keep groups apart, in cards."""
    network = Network.of(graph, communities)
    glyphs = size_glyphs(graph, network.in_degree, brief)
    # Edges aim at a box's middle, so the circle is there, with room for the label on either side.
    sizes = [(glyph.width, 2 * (glyph.height - glyph.radius - 2)) for glyph in glyphs]
    carded = communities if engine == "dot" and brief.groups_given else ()
    headings = [
        Heading(
            title=shortened(group.title),
            captions=(counted(len(group.members), graph.level),),
            pixel=1,
            prominent=False,
        )
        for group in carded
    ]
    clusters = [
        Cluster(members, (1.1 * heading.min_width, 1.4 * _TITLE_SIZE))
        for members, heading in zip(network.groups, headings, strict=False)
    ]
    drawing = run_engine(engine, sizes, network.arcs, clusters)
    slots = assign_slots(drawing.clusters, 3 * gap_for(1)) or ranked_slots(network, brief)
    regions = tuple(
        Region(group.id, group.name, box, *heading.texts_of_size(box, _TITLE_SIZE), slot)
        for group, heading, box, slot in zip(
            carded, headings, drawing.clusters, slots, strict=False
        )
    )
    leaving: list[list[Point]] = [[] for _ in glyphs]
    for (source, target), curve in drawing.curves.items():
        leaving[source].append(direction(curve[0], curve[2]))
        leaving[target].append(direction(curve[-1], curve[-3]))
    places = []
    for node, glyph, (x, y), ways, group in zip(
        graph.nodes, glyphs, drawing.centres, leaving, network.group_of, strict=True
    ):
        above, below = (sum(glyph.hides(side, way) for way in ways) for side in (ABOVE, BELOW))
        spot = Spot(x, y, ABOVE if above <= below else BELOW)
        places.append(glyph.place(node, spot, communities[group].id, slots[group]))
    pixel = pixel_for(drawing.width, drawing.height)
    scene = Scene(drawing.width, drawing.height, tuple(places), (), regions, pixel)
    return with_curves(scene, graph, brief, _curves_by_id(graph, drawing))


def borrow_cloud(graph: Graph, communities: Sequence[Community], engine: str) -> Scene:
    """For the gephi theme."""
    network = Network.of(graph, communities)
    dots = size_dots(graph, network, communities)
    drawing = run_engine(engine, [dot_size(dot) for dot in dots], network.arcs)
    scene = Scene(drawing.width, drawing.height, tuple(map(moved, dots, drawing.centres)), ())
    return with_hairlines(scene, graph, _curves_by_id(graph, drawing))


def _curves_by_id(graph: Graph, drawing: Drawing) -> dict[Pair, Curve]:
    nodes = graph.nodes
    return {(nodes[a].id, nodes[b].id): curve for (a, b), curve in drawing.curves.items()}
