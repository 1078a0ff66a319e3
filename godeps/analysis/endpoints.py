"""What the FROM and TO of a question stand for: nodes, or whole packages."""

from collections.abc import Callable
from typing import NamedTuple

from godeps.analysis.lookup import find_nodes, matching_nodes
from godeps.graph import LEVELS_IN_PACKAGES, Graph, Node
from godeps.wording import path_tail


class Endpoint(NamedTuple):
    ids: tuple[str, ...]
    passed_over: str | None = None
    """A node that the name could also mean, if it was taken for a package."""


def find_endpoint(graph: Graph, name: str) -> Endpoint:
    """A name as for `find_nodes`, or a package's path, the end of it, its folder, or `path/...`.

    One of the project's packages wins over a node of the same name, which can be qualified.
    """
    if graph.level not in LEVELS_IN_PACKAGES:
        return Endpoint(_ids(_trees_or(find_nodes, graph, name)))
    if graph.level == "op":
        return _op_end(graph, name)
    packages = _packages(graph)
    meant = [p for p in packages.nodes if is_folder(graph, name) and p.file == _folder(name)]
    rivals = [] if meant else matching_nodes(graph, name)
    if not meant:
        candidates = _trees_or(matching_nodes, packages, name)
        own = [package for package in candidates if not package.external]
        is_plain = any(node.name == name for node in rivals)
        if not candidates or (rivals and not (is_plain and own)):
            return Endpoint(_ids(find_nodes(graph, name)))
        meant = _trees_or(find_nodes, packages, name)
    paths = set(_ids(meant))
    inside = [node for node in graph.nodes if node.package in paths]
    return Endpoint(_ids(inside), next((node.id for node in rivals if not node.external), None))


def is_folder(graph: Graph, name: str) -> bool:
    """Whether the name says a package by its folder. At level `file`, `./a.go` is a node."""
    return graph.level in ("type", "decl", "file") and (
        name == "." or (name.startswith("./") and not name.endswith((".go", "*")))
    )


def _op_end(graph: Graph, name: str) -> Endpoint:
    """A name scope holds the scopes inside it. An op's full name wins over a scope's."""
    if any(node.id == name for node in graph.nodes):
        return Endpoint((name,))
    scope = name.removeprefix("./").removesuffix("/...").rstrip("/")
    inside = [node for node in graph.nodes if f"{node.id}/".startswith(f"{scope}/")]
    if not inside and not matching_nodes(graph, name):
        inside = [node for node in graph.nodes if f"/{scope}/" in f"/{node.package}/"]
    return Endpoint(_ids(inside or find_nodes(graph, name)))


def _trees_or(find: Callable[[Graph, str], list[Node]], graph: Graph, name: str) -> list[Node]:
    """What Go's pattern `path/...` matches; any other name is left to `find`."""
    if name.endswith("/...") and graph.level != "dir":
        top = name.removesuffix("/...")
        found = {*matching_nodes(graph, top), *matching_nodes(graph, f"{top}/*")}
        if tree := [node for node in graph.nodes if node in found and not node.external]:
            return tree
    return find(graph, name)


def _packages(graph: Graph) -> Graph:
    """A node for each package, whose `file` is its folder."""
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
    """As `go install` names it: by its folder, or the one above a major version."""
    return path_tail(path).partition("/")[0]


def _folder(name: str) -> str:
    return name.removeprefix(".").strip("/")


def _ids(nodes: list[Node]) -> tuple[str, ...]:
    return tuple(node.id for node in nodes)
