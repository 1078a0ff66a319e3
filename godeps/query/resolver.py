"""Resolves a name. The first of these that has the name wins:

1. a component that the config declares;
2. one of the project's packages, unless the name is a glob or a node's full id;
3. a node: the project's before an outside one, and a declaration before a member;
4. any other package;
5. an inferred component, or any other selector;
6. a field or method, named without its type.

A package comes before a node because the user can always qualify the node's name.
In a GraphDef, name scopes take the place of packages.
"""

from collections.abc import Callable, Iterable, Sequence

from godeps.architecture.components.lazy import Components
from godeps.graph import LEVELS_OF_SOURCE, Graph, Node
from godeps.query.hints import ambiguous_name, unknown_name
from godeps.query.package_matching import in_folder, is_folder, matching_paths, packages_of
from godeps.query.selected import selected
from godeps.query.spellings import is_glob, matching_nodes, with_slashes
from godeps.query.subject import Subject, UnknownNameError


def resolve(graph: Graph, name: str, imports: Callable[[], Graph] | None = None) -> Subject:
    """Return what the name stands for, or raise an error that lists the candidates.

    `imports` gives the graph of packages, in which those with no node in `graph` are found too.
    """
    name = with_slashes(graph, name)
    # A folder whose package has no node must not be taken for the end of another one's path.
    has_no_node = is_folder(graph, name) and not in_folder(graph, name)
    if has_no_node and imports and in_folder(imports(), name):
        return Subject((), find_packages(imports(), name))
    found = (
        resolve_before_nodes(graph, name)
        or _nodes(graph, name)
        or _any_packages(graph, graph, name)
        or (_any_packages(graph, imports(), name) if imports else None)
        or (selected(graph, name) if graph.level != "op" else None)
        or _members(graph, name)
    )
    if not found:
        raise UnknownNameError(unknown_name(graph, name))
    return found


def resolve_before_nodes(graph: Graph, name: str) -> Subject | None:
    """Take the first two steps. The graph of packages is enough for them, and is quick to read."""
    name = with_slashes(graph, name)
    if name in Components.of_graph(graph).declared:
        return selected(graph, name)
    if is_glob(name) or (graph.level != "package" and any(n.id == name for n in graph.nodes)):
        return None
    if graph.level == "op":
        return _ops(node for node in graph.nodes if f"{node.id}/".startswith(f"{_scope(name)}/"))
    if all(package.external for package in matching_packages(graph, name)):
        return None
    found = _any_packages(graph, graph, name)
    namesakes = [n.id for n in graph.nodes if n.name == name and not n.external]
    if found and namesakes and graph.level in LEVELS_OF_SOURCE:
        return found._replace(note=f"{name!r} is taken as a package, not as {namesakes[0]}")
    return found


def with_members(graph: Graph, found: Subject) -> Subject:
    """Let each type be followed by its fields and methods, where those are nodes."""
    if graph.level != "symbol":
        return found
    ids = set(found.ids)
    members = (node.id for node in graph.nodes if node.owner in ids and node.id not in ids)
    return found._replace(ids=(*found.ids, *members))


def matching_packages(graph: Graph, name: str) -> list[Node]:
    """Return every package of the graph that the name could mean."""
    return in_folder(graph, name) or matching_paths(packages_of(graph), name)


def find_packages(graph: Graph, name: str) -> tuple[str, ...]:
    """Resolve a name that can only mean packages. The end of a path wins over a clause's name."""
    found = matching_packages(graph, name)
    if found[1:] and not _is_pattern(name) and not in_folder(graph, name):
        ending = [p for p in found if p.id.endswith(f"/{name}") and not p.external]
        found = [only(packages_of(graph), ending or found, name)]
    return _ids(found)


def only(graph: Graph, nodes: Sequence[Node], name: str) -> Node:
    """Return the most likely of the nodes that a name matches, and refuse a tie."""
    own = [node for node in nodes if not node.external] or nodes
    likely = [node for node in own if node.kind not in ("field", "method")] or own
    if likely[1:]:
        raise ambiguous_name(graph, _ids(likely), name)
    return likely[0]


def _nodes(graph: Graph, name: str) -> Subject | None:
    if is_folder(graph, name):
        return None
    match = matching_nodes if graph.level in (*LEVELS_OF_SOURCE, "op") else matching_paths
    if not (found := match(graph, name)):
        return None
    if _is_pattern(name):
        return Subject(_ids(found), is_exact=found[0].id == name)
    return Subject((only(graph, found, name).id,), is_exact=True)


def _any_packages(graph: Graph, known: Graph, name: str) -> Subject | None:
    """Look for the name among the packages of `known`, and give their nodes in `graph`."""
    if graph.level == "op":
        return _ops(node for node in graph.nodes if f"/{_scope(name)}/" in f"/{node.package}/")
    if not (paths := find_packages(known, name)):
        return None
    wanted = set(paths)
    ids = _ids(node for node in graph.nodes if node.package in wanted)
    return Subject(ids, paths, is_exact=graph.level == "package" and not _is_pattern(name))


def _members(graph: Graph, name: str) -> Subject | None:
    members = (node for node in graph.nodes if node.kind in ("field", "method"))
    found = [node for node in members if node.name.rpartition(".")[2] == name]
    return Subject((only(graph, found, name).id,), is_exact=True) if found else None


def _is_pattern(name: str) -> bool:
    return is_glob(name) or name.endswith("/...")


def _scope(name: str) -> str:
    return name.removeprefix("./").removesuffix("/...").rstrip("/")


def _ops(nodes: Iterable[Node]) -> Subject | None:
    return Subject(ids) if (ids := _ids(nodes)) else None


def _ids(nodes: Iterable[Node]) -> tuple[str, ...]:
    return tuple(node.id for node in nodes)
