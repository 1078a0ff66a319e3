"""Matches a name against packages: by folder, import path, name or Go's `path/...`."""

from collections.abc import Mapping
from dataclasses import replace

from godeps.graph import LEVELS_OF_SOURCE, Graph, Node
from godeps.query.spellings import matching_nodes
from godeps.sources.tree import below
from godeps.wording import path_tail

_LEVELS_WITH_PACKAGES = (*LEVELS_OF_SOURCE, "package")


def packages_of(graph: Graph) -> Graph:
    """Return a graph with a node for each package, whose `file` is the package's folder."""
    nodes = graph.nodes if graph.level in _LEVELS_WITH_PACKAGES else ()
    # One selected node makes its package the project's own.
    samples = {node.package: node for node in sorted(nodes, key=lambda node: not node.external)}
    packages = (
        Node(
            id=path,
            name=node.name if graph.level == "package" else _package_name(node),
            package=path,
            package_name="",
            kind="package",
            external=node.external,
            file=node.file.rpartition("/")[0] if node.file else None,
        )
        for path, node in sorted(samples.items())
        if path
    )
    return Graph(nodes=tuple(packages), edges=(), level="package")


def with_clause_names(packages: Graph, names: Mapping[str, str]) -> Graph:
    """Give a graph of packages the names in their package clauses, which it does not hold."""
    nodes = (replace(node, name=names.get(node.id, node.name)) for node in packages.nodes)
    return replace(packages, nodes=tuple(nodes))


def in_folder(graph: Graph, name: str) -> list[Node]:
    """Return the packages in the folder that the name gives, or for `./x/...` at or below it."""
    if not is_folder(graph, name):
        return []
    folder = name.removesuffix("/...").removeprefix(".").strip("/")
    placed = [p for p in packages_of(graph).nodes if p.file is not None]
    if name.endswith("/..."):
        return [p for p in placed if not p.external and below(p.file or "", folder) is not None]
    found = [p for p in placed if p.file == folder]
    # Where packages are the nodes, a name means one of them, and not its external tests too.
    return found[:1] if graph.level == "package" else found


def is_folder(graph: Graph, name: str) -> bool:
    """Tell whether the name gives a package by its folder. At level `file`, `./a.go` is a node."""
    return graph.level in _LEVELS_WITH_PACKAGES and (
        name == "." or (name.startswith("./") and not name.endswith((".go", "*")))
    )


def matching_paths(graph: Graph, name: str) -> list[Node]:
    """Extend `matching_nodes` to `path/...`, for a graph whose ids are import paths."""
    if not name.endswith("/...") or graph.level == "dir":
        return matching_nodes(graph, name)
    top = name.removesuffix("/...")
    found = {*matching_nodes(graph, top), *matching_nodes(graph, f"{top}/*")}
    return _meant_by_pattern([node for node in graph.nodes if node in found], top)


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


def _package_name(node: Node) -> str:
    """Name a command as `go install` does: by its folder, or the one above a major version."""
    is_command = node.package_name == "main"
    return path_tail(node.package).partition("/")[0] if is_command else node.package_name
