"""The entry point of the layout, which chooses an engine or updates the previous scene."""

from collections.abc import Sequence

from godeps.analysis.communities.detection import Community
from godeps.graph import Graph
from godeps.layout.hints import LayoutHints
from godeps.layout.indexed_graph import IndexedGraph
from godeps.layout.scene import Scene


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
    if hints.layout == "layers" and graph.nodes:
        from godeps.layout.engines import layered

        return layered.lay_out(indexed, hints, previous)
    if previous:
        from godeps.layout.incremental.update import update_scene
        from godeps.layout.incremental.update_gephi import update_gephi_scene

        update = update_gephi_scene if hints.gephi else update_scene
        if updated := update(previous, indexed, hints):
            return updated
    if hints.layout != "board" and graph.nodes:
        from godeps.layout.engines import graphviz

        return graphviz.lay_out(indexed, hints)
    if hints.gephi:
        from godeps.layout.engines import gephi

        return gephi.lay_out(indexed)
    from godeps.layout.engines import clustered, flat

    engine = flat.lay_out if flat.suits(indexed, hints) else clustered.lay_out
    return engine(indexed, hints)
