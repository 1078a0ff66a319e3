"""What the FROM and TO of a question stand for: nodes, or whole packages."""

from collections.abc import Callable
from typing import NamedTuple

from godeps.analysis.lookup import find_nodes, matching_nodes
from godeps.errors import GodepsError
from godeps.graph import Graph, Node

_LEVELS_INSIDE_PACKAGES = ("type", "decl", "file")


class End(NamedTuple):
    ids: tuple[str, ...]
    packages: tuple[str, ...] = ()
    """Those that were named, if the name was taken for packages."""
    passed_over: str | None = None
    """The id of a node or package that the name could also mean."""


def find_end(graph: Graph, name: str, prefer_packages: bool) -> End:
    """A name as for `find_nodes`, or a package's path, the end of it, its folder, or `path/...`."""
    if graph.level not in _LEVELS_INSIDE_PACKAGES:
        return End(_ids(_trees_or(find_nodes, graph, name)))
    packages = _packages(graph)
    is_folder = name == "." or name.startswith("./")
    as_packages = [p for p in packages.nodes if is_folder and p.file == _folder(name)]
    rivals = [] if as_packages else matching_nodes(graph, name)
    if not as_packages:
        candidates = _trees_or(matching_nodes, packages, name)
        if not candidates or (
            rivals and not prefer_packages and _is_clear(graph, name, candidates)
        ):
            own = [package.id for package in candidates if not package.external]
            return End(_ids(find_nodes(graph, name)), passed_over=own[0] if own else None)
        as_packages = _trees_or(find_nodes, packages, name)
    paths = set(_ids(as_packages))
    inside = [node for node in graph.nodes if node.package in paths]
    others = (node.id for node in rivals if node.package not in paths or len(paths) == 1)
    return End(_ids(inside), _ids(as_packages), next(others, None))


def _is_clear(graph: Graph, name: str, packages: list[Node]) -> bool:
    """Whether the name singles out nodes, and is not a package's whole path."""
    try:
        return bool(find_nodes(graph, name)) and name not in _ids(packages)
    except GodepsError:
        return False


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
            name=node.package_name,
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


def _folder(name: str) -> str:
    return name.removeprefix(".").strip("/")


def _ids(nodes: list[Node]) -> tuple[str, ...]:
    return tuple(node.id for node in nodes)
