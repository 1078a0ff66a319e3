"""A picture is a graph with its positions and colours, before it is written in any format.

SVG and GEXF are both written from one, and so agree in every theme and layout.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from godeps.analysis.communities.detection import Community, find_communities
from godeps.analysis.communities.given_groups import given_groups, node_components, package_groups
from godeps.architecture.components.lazy import with_components
from godeps.graph import Annotations, Graph
from godeps.layout.engine_choice import lay_out
from godeps.layout.glyphs import quiet_nodes
from godeps.layout.hints import LayoutHints
from godeps.layout.scene import Scene
from godeps.render.saved_scene import read_scene
from godeps.render.style import Style
from godeps.render.themes import GEPHI, Theme, blend, light_or_dark


class Picture(NamedTuple):
    """A graph, the scene that the layout made of it, and the theme that colours it."""

    graph: Graph
    style: Style
    groups: Sequence[Community]
    """The nodes of a group share a region and a colour."""
    group_noun: str
    """The picture calls a group by this word, such as `community` or `package`."""
    hints: LayoutHints
    scene: Scene
    theme: Theme
    variant: str
    """One picture can start from the scene of another only if this word is the same in both."""

    @property
    def is_map(self) -> bool:
        return self.hints.layout == "layers"

    def communities(self) -> Sequence[Community]:
        """Return the graph's communities, whether or not they are the picture's groups."""
        return find_communities(self.graph) if self.hints.groups_given else self.groups

    def node_colours(self) -> dict[str, str]:
        """Return the colour of each node, by its id."""
        theme, changes = self.theme, self.hints.changes
        colours = {place.node.id: theme.solid(place.slot) for place in self.scene.places}
        colours |= dict.fromkeys(quiet_nodes(self.graph, self.hints), theme.neutral)
        return colours | {node: theme.change(changes[node]) for node in colours if node in changes}

    def edge_colours(self) -> list[str]:
        """Return the colour of each edge, in the graph's order."""
        theme, changes, nodes = self.theme, self.hints.changes, self.node_colours()
        colours = []
        for route in self.scene.routes:
            if changes and (change := changes.get((route.source, route.target))):
                colours.append(theme.change(change))
            elif route.on_map and (route.on_map.upward or route.on_map.breach):
                colours.append(theme.cycle)
            elif self.hints.gephi:
                colours.append(blend(nodes[route.source], nodes[route.target], 0.5))
            elif changes or route.on_map:
                colours.append(theme.neutral)
            else:
                colours.append(theme.cycle if route.cyclic else nodes[route.source])
        return colours


def make_picture(
    graph: Graph,
    style: Style,
    *,
    groups: Mapping[str, str] | None = None,
    changes: Mapping[Any, str] | None = None,
) -> Picture:
    """Group the nodes of a graph and lay it out, on a board unless the style names a layout.

    `groups` maps each node id to its part in a split plan, and then replaces `color_by`. `changes`
    maps a node id, or an edge's source and target, to `added`, `removed` or `renamed`.

    Raises GodepsError if the layout needs Graphviz and cannot run it.
    """
    layout, color_by = style.layout or "board", style.color_by
    classes = flow = None
    if layout == "classes":
        from godeps.golang.classes.diagram import class_diagram

        classes = class_diagram(graph, all_edges=style.all_edges)
    elif layout == "flow":
        from godeps.analysis.flows.cards import flow_of

        flow = flow_of(graph)
    if (classes or flow) and color_by == "community":  # These are too small to have communities.
        color_by = "package"
    if groups is not None:
        grouping, noun, found = "group", "part", given_groups(graph, groups)
    elif color_by == "package":
        grouping, noun, found = color_by, "package", package_groups(graph)
    elif color_by == "component":
        names = node_components(with_components(graph))
        grouping, noun, found = color_by, "component", given_groups(graph, names)
    else:
        # Where each node is itself a community, the groups of nodes need another word.
        noun = "group" if graph.level == "community" else "community"
        grouping, found = color_by, find_communities(graph)
    hints = LayoutHints(
        layout=layout,
        gephi=style.theme == "gephi",
        groups_given=grouping != "community",
        focus=frozenset(graph.focus),
        changes=changes or {},
        cyclic=style.cyclic,
        all_edges=style.all_edges,
        annotations=Annotations.of(graph) if layout == "layers" else Annotations(),
        classes=classes,
        flow=flow,
        jobs=style.jobs,
    )
    colours = GEPHI if hints.gephi else light_or_dark(style.theme)
    if changes:  # In a diff, only the changes have a colour.
        grey = (colours.neutral,) * len(colours.palette)
        colours = colours._replace(palette=grey, tint_strength=0.06)
    # Committed SVGs hold these words. Light and dark share their geometry, and so their variant.
    family = "gephi" if hints.gephi else "themed"
    variant = ",".join([family, layout, grouping, *["focus"] * bool(graph.focus)])
    previous = read_scene(style.previous, graph, variant) if style.previous else None
    scene = lay_out(graph, found, hints, previous)
    return Picture(graph, style, found, noun, hints, scene, colours, variant)
