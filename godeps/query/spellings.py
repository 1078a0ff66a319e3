"""Matches a name against the ways in which a node can be spelt."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from godeps.graph import Graph, Node


def matching_nodes(graph: Graph, name: str) -> list[Node]:
    """Match by full id, bare name, `pkg.Name` or the end of a path. Any of these may be a glob."""
    if exact := [node for node in graph.nodes if node.id == name]:
        return exact
    name = with_slashes(graph, name).removeprefix("./").removesuffix("/")
    if graph.level == "symbol":
        name = _plain_receiver(name)
    if is_glob(name):
        return [n for n in graph.nodes if any(fnmatchcase(text, name) for text in _spellings(n))]
    return [node for node in graph.nodes if name and name in _spellings(node)]


def with_slashes(graph: Graph, name: str) -> str:
    """Read a Windows path such as `.\\api\\` as `./api/`, unless a node has that very name."""
    if "\\" not in name or any(name in (node.id, node.name) for node in graph.nodes):
        return name
    return name.replace("\\", "/")


def owner_and_member(name: str) -> tuple[str, str]:
    """Split `Engine.Run` or `(*Engine).Run`. With no dot, the owner is empty."""
    owner, _, member = _plain_receiver(name).rpartition(".")
    return owner, member


def is_glob(name: str) -> bool:
    """Tell whether the name holds a wildcard. The star in `(*Engine).Run` is none."""
    return not set("*?[").isdisjoint(_plain_receiver(name))


def _plain_receiver(name: str) -> str:
    """Turn `(*List[...]).Push`, as a stack trace has it, into `List.Push`."""
    return re.sub(r"\(\*?|\)|\[\.\.\.\]", "", name)


def _spellings(node: Node) -> Iterator[str]:
    yield node.name
    if node.id == f"{node.package}.{node.name}":
        yield f"{node.package_name}.{node.name}"
    parts = node.id.split("/")
    yield from ("/".join(parts[start:]) for start in range(len(parts)))
