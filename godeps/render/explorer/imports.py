"""Get the packages, imports and components of a page's graph, as `--level component` maps them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from godeps.analysis.views import group_edges, subgraph
from godeps.errors import GodepsError
from godeps.graph import Annotations, Context, Graph
from godeps.layout.scene import Scene
from godeps.render.picture import make_picture
from godeps.render.style import Style


class Imports(NamedTuple):
    """What lies above the nodes of a graph that was read from source."""

    packages: Graph
    """That part of `Context.packages` which the view shows."""
    scene: Scene | None
    """The map of `--level component`, unless that is too large to draw."""
    captions: Mapping[str, str]


def imports_of(graph: Graph) -> Imports | None:
    """Return None for a saved graph, and for a level whose nodes do not lie in packages."""
    if not (context := Context.of(graph)):
        return None
    packages, components = shown_packages(graph, context)
    scene = None
    with suppress(GodepsError):
        scene = make_picture(components, Style(layout="layers")).scene
    return Imports(packages, scene, Annotations.of(components).synopses)


def shown_packages(view: Graph, context: Context) -> tuple[Graph, Graph]:
    """Return the parts of the package level and of the component level that a view is about."""
    packages = context.packages
    if view.level == "package":
        packages = replace(view, components=packages.components)
    elif emptied := context.homes - (homes := {node.package for node in view.nodes}):
        # The packages that never had nodes would bury a view of a small part.
        is_small = view.focus or len(homes) < len(emptied)
        every = {node.id for node in packages.nodes}
        packages = subgraph(packages, homes if is_small else every - emptied)
    known = packages.components or {}
    name_of = {node.id: known[node.id] for node in packages.nodes if node.id in known}
    edges = group_edges(subgraph(packages, name_of).edges, name_of)
    return packages, replace(subgraph(context.components, set(name_of.values())), edges=edges)
