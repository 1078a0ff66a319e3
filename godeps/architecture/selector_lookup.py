"""Extends `analysis/package_lookup.py` to the names of components, and to selectors."""

from collections import defaultdict

from godeps.analysis.communities.given_groups import node_components
from godeps.analysis.node_lookup import AmbiguousNameError, matching_nodes
from godeps.analysis.package_lookup import Endpoint, find_endpoint
from godeps.architecture.components import Components
from godeps.architecture.model import KEYWORDS, Selector
from godeps.errors import GodepsError
from godeps.golang.stdlib.packages import is_standard_package
from godeps.graph import Graph
from godeps.wording import noun


def find_selected(graph: Graph, name: str) -> Endpoint | None:
    """Return what the name selects, or None if `find_endpoint` is to resolve or refuse it.

    A declared component wins over all else. Any other selector applies only if no node or package
    has the name. The result has no ids if the graph lacks what a valid selector names.
    """
    components = Components.of_graph(graph)
    if name not in components.declared and (graph.level == "op" or _is_taken(graph, name)):
        return None
    if name in components.declared or (name not in KEYWORDS and name in components.values()):
        ids = tuple(node for node, found in node_components(graph).items() if found == name)
        packages = tuple(sorted(path for path, found in components.items() if found == name))
        return Endpoint(ids, packages=packages)
    matcher = components.matcher
    known = {*matcher.index.paths, *(n.package for n in graph.nodes)}
    paths = matcher.select([Selector(name)], known - {""})
    is_standard = name.startswith("std/") and is_standard_package(name.removeprefix("std/"))
    if not (paths or is_standard or name in KEYWORDS):
        return None
    if noun(graph.level) == "component":
        ids = _whole_components(graph, components, name, paths)
    else:
        ids = tuple(node.id for node in graph.nodes if node.package in paths)
    return Endpoint(ids, packages=tuple(sorted(paths)))


def _is_taken(graph: Graph, name: str) -> bool:
    try:
        return bool(matching_nodes(graph, name) or find_endpoint(graph, name).ids)
    except GodepsError as error:
        return isinstance(error, AmbiguousNameError)


def _whole_components(
    graph: Graph, components: Components, name: str, paths: set[str]
) -> tuple[str, ...]:
    """Return the components that the paths cover. A part of one must not stand for all of it."""
    members = defaultdict(set)
    for path, component in components.items():
        members[component].add(path)
    if name in KEYWORDS:
        ours = name == "own"
        nodes = (n for n in graph.nodes if n.external != ours and members[n.id] & paths)
        return tuple(node.id for node in nodes)
    touched = tuple(node.id for node in graph.nodes if members[node.id] & paths)
    if cut := next((found for found in touched if not members[found] <= paths), None):
        raise GodepsError(
            f"{name!r} is only a part of the component {cut!r}; give that, or --level package"
        )
    if not touched:
        raise GodepsError(f"{name!r} is in no component of this graph; try --level package")
    return touched
