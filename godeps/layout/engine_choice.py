"""The entry point of the layout, which chooses an engine or updates the previous scene."""

from collections.abc import Sequence

from godeps.analysis.communities.detection import Community
from godeps.graph import Graph
from godeps.layout.engines import clustered, flat, gephi, graphviz, layered
from godeps.layout.hints import LayoutHints
from godeps.layout.incremental.update import update_scene
from godeps.layout.incremental.update_gephi import update_gephi_scene
from godeps.layout.indexed_graph import IndexedGraph
from godeps.layout.scene import Scene

# An engine is a module with the functions `suits` and `lay_out`, which both take an IndexedGraph
# and the hints. The first one that suits is used, or `clustered` if none does. `layered` comes
# before them all, since it keeps to a previous scene in its own way.
_ENGINES = (graphviz, gephi, flat)


def lay_out(
    graph: Graph,
    communities: Sequence[Community],
    hints: LayoutHints,
    previous: Scene | None = None,
) -> Scene:
    """Place the nodes of a graph and route its edges.

    Each node must be in exactly one of `communities`, which come largest first. `previous` is an
    earlier scene in the same style, less the nodes that have left the graph. The new scene stays
    close to it if it can. Raises GodepsError if Graphviz is needed and cannot run, or if the graph
    is too large for a map or a flow.
    """
    indexed = IndexedGraph.of(graph, communities)
    if hints.classes:
        from godeps.layout.engines import classes

        return classes.lay_out(indexed, hints.classes, previous)
    if hints.flow:
        from godeps.layout.engines import flow

        return flow.lay_out(indexed, hints.flow)
    if layered.suits(indexed, hints):
        return layered.lay_out(indexed, hints, previous)
    update = update_gephi_scene if hints.gephi else update_scene
    if previous and (updated := update(previous, indexed, hints)):
        return updated
    engine = next((e for e in _ENGINES if e.suits(indexed, hints)), clustered)
    scene: Scene = engine.lay_out(indexed, hints)
    return scene
