"""Resolves the name of a component, or any other selector."""

from collections import defaultdict

from godeps.analysis.communities.given_groups import node_components
from godeps.architecture.components.lazy import Components
from godeps.architecture.model import KEYWORDS, Selector
from godeps.errors import GodepsError
from godeps.golang.stdlib.packages import is_standard_package
from godeps.graph import Graph
from godeps.query.subject import Subject
from godeps.wording import noun


def selected(graph: Graph, name: str) -> Subject | None:
    """Return what the name selects, or None if it is no valid selector."""
    components = Components.of_graph(graph)
    component = name if name in components.declared or name in components.values() else None
    if name in components.declared or (component and name not in KEYWORDS):
        ids = tuple(node for node, found in node_components(graph).items() if found == name)
        packages = tuple(sorted(path for path, found in components.items() if found == name))
        return Subject(ids, packages, component)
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
    return Subject(ids, tuple(sorted(paths)), component)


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
