"""Scenes whose positions and routes are borrowed from Graphviz."""

from collections.abc import Sequence

from godeps.analysis.communities.detection import Community
from godeps.analysis.cycles.tangles import Pair
from godeps.graph import Graph
from godeps.layout.colour_slots import assign_slots, ranked_slots
from godeps.layout.engines.gephi import dot_size, moved, size_dots, with_hairlines
from godeps.layout.engines.graphviz_runner import Cluster, Drawing, run_engine
from godeps.layout.geometry import Curve, Point, direction
from godeps.layout.glyphs import ABOVE, BELOW, Spot, size_glyphs
from godeps.layout.hints import LayoutHints
from godeps.layout.indexed_graph import Network
from godeps.layout.labels import short_title
from godeps.layout.placement.cards import Heading
from godeps.layout.placement.page_packing import gap_for, pixel_for
from godeps.layout.routing.router import with_curves
from godeps.layout.scene import Region, Scene
from godeps.wording import counted

_TITLE_SIZE = 15.0


def suits(graph: Graph, communities: Sequence[Community], hints: LayoutHints) -> bool:
    """Tell whether one of Graphviz's engines was asked for, and there is something to draw."""
    return hints.layout != "board" and bool(graph.nodes)


def lay_out(graph: Graph, communities: Sequence[Community], hints: LayoutHints) -> Scene:
    """Let Graphviz place the nodes. Only its engine `dot` can keep groups apart, on cards."""
    network = Network.of(graph, communities)
    if hints.gephi:
        dots = size_dots(graph, network, communities)
        drawing = run_engine(hints.layout, [dot_size(dot) for dot in dots], network.arcs)
        scene = Scene(drawing.width, drawing.height, tuple(map(moved, dots, drawing.centres)), ())
        return with_hairlines(scene, graph, _curves_by_id(graph, drawing))
    glyphs = size_glyphs(graph, network.in_degree, hints)
    # Edges aim at a box's middle, so the circle is there, with room for the label on either side.
    sizes = [(glyph.width, 2 * (glyph.height - glyph.radius - 2)) for glyph in glyphs]
    carded = communities if hints.layout == "dot" and hints.groups_given else ()
    headings = [
        Heading(
            title=short_title(group.title),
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
    drawing = run_engine(hints.layout, sizes, network.arcs, clusters)
    slots = assign_slots(drawing.clusters, 3 * gap_for(1)) or ranked_slots(network, hints)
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
    return with_curves(scene, graph, hints, _curves_by_id(graph, drawing))


def _curves_by_id(graph: Graph, drawing: Drawing) -> dict[Pair, Curve]:
    nodes = graph.nodes
    return {(nodes[a].id, nodes[b].id): curve for (a, b), curve in drawing.curves.items()}
