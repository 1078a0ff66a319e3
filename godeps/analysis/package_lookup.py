"""Extends `node_lookup` to whole packages, for the names of `why`, `--focus` and `--hide`."""

from collections.abc import Callable
from typing import NamedTuple

from godeps.analysis.node_lookup import find_nodes, matching_nodes, with_slashes
from godeps.graph import LEVELS_IN_PACKAGES, LEVELS_OF_SOURCE, Graph, Node
from godeps.wording import path_tail


class Endpoint(NamedTuple):
    """The nodes that a name stands for."""

    ids: tuple[str, ...]
    passed_over: str | None = None
    """A node that the name could also mean, if it was taken for a package."""
    packages: tuple[str, ...] = ()
    """The import paths that the name stands for, if it gives whole packages and not nodes."""


def find_endpoint(graph: Graph, name: str) -> Endpoint:
    """Resolve a name to the nodes that it means, or raise an error that says why it cannot.

    The name is one that `find_nodes` accepts, or a package's path, the end of that path, its
    folder, or `path/...`. One of the project's packages wins over a node of the same name, since
    the user can qualify the node's name.
    """
    name = with_slashes(graph, name)
    if graph.level not in LEVELS_IN_PACKAGES:
        return Endpoint(_ids(_expand(find_nodes, graph, name)))
    if graph.level == "op":
        return _op_endpoint(graph, name)
    packages = _packages(graph)
    meant = [p for p in packages.nodes if is_folder(graph, name) and p.file == _folder(name)]
    same_named = [] if meant else matching_nodes(graph, name)
    if not meant:
        candidates = _expand(matching_nodes, packages, name)
        own = [package for package in candidates if not package.external]
        is_plain = any(node.name == name for node in same_named)
        if not candidates or (same_named and not (is_plain and own)):
            return Endpoint(_ids(find_nodes(graph, name)))
        meant = _expand(find_nodes, packages, name)
    paths = set(_ids(meant))
    inside = [node for node in graph.nodes if node.package in paths]
    passed_over = next((node.id for node in same_named if not node.external), None)
    return Endpoint(_ids(inside), passed_over, _ids(meant))


def is_folder(graph: Graph, name: str) -> bool:
    """Tell whether the name gives a package by its folder. At level `file`, `./a.go` is a node."""
    name = with_slashes(graph, name)
    return graph.level in LEVELS_OF_SOURCE and (
        name == "." or (name.startswith("./") and not name.endswith((".go", "*")))
    )


def _op_endpoint(graph: Graph, name: str) -> Endpoint:
    """Resolve an op, or a name scope with all the scopes in it. An op's full name wins."""
    if any(node.id == name for node in graph.nodes):
        return Endpoint((name,))
    scope = name.removeprefix("./").removesuffix("/...").rstrip("/")
    inside = [node for node in graph.nodes if f"{node.id}/".startswith(f"{scope}/")]
    if not inside and not matching_nodes(graph, name):
        inside = [node for node in graph.nodes if f"/{scope}/" in f"/{node.package}/"]
    return Endpoint(_ids(inside or find_nodes(graph, name)))


def _expand(find: Callable[[Graph, str], list[Node]], graph: Graph, name: str) -> list[Node]:
    """Return what Go's pattern `path/...` matches. Any other name is left to `find`."""
    if name.endswith("/...") and graph.level != "dir":
        top = name.removesuffix("/...")
        found = {*matching_nodes(graph, top), *matching_nodes(graph, f"{top}/*")}
        if tree := _meant_by_pattern([node for node in graph.nodes if node in found], top):
            return tree
    return find(graph, name)


def _meant_by_pattern(matches: list[Node], top: str) -> list[Node]:
    """Choose among the packages whose paths start with `top`, or have it in the middle.

    The project's own come first, so `store/...` brings in no other project's `store`. An outside
    package counts beside them only if the pattern is a full path for both.
    """
    own = [node for node in matches if not node.external]
    if top.partition("/")[0] == ".":
        return own
    by_full_path = [node for node in matches if f"{node.id}/".startswith(f"{top}/")]
    return (by_full_path or matches) if set(own) <= set(by_full_path) else own


def _packages(graph: Graph) -> Graph:
    """Return a graph with a node for each package, whose `file` is the package's folder."""
    packages = {
        node.package: Node(
            id=node.package,
            name=_command_name(node.package) if node.package_name == "main" else node.package_name,
            package=node.package,
            package_name="",
            kind="package",
            external=node.external,
            file=node.file.rpartition("/")[0] if node.file else None,
        )
        # One selected node makes its package the project's own.
        for node in sorted(graph.nodes, key=lambda node: not node.external)
        if node.package
    }
    return Graph(nodes=tuple(packages[key] for key in sorted(packages)), edges=(), level="package")


def _command_name(path: str) -> str:
    """Name a command as `go install` does: by its folder, or the one above a major version."""
    return path_tail(path).partition("/")[0]


def _folder(name: str) -> str:
    return name.removeprefix(".").strip("/")


def _ids(nodes: list[Node]) -> tuple[str, ...]:
    return tuple(node.id for node in nodes)
