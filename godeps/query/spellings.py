"""Matches a name against the ways in which a node can be spelt."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from godeps.graph import Graph, Node

_DECLARATION = re.compile(r"^func +(?:\((?:\w+ +)?\*?(\w+)[^)]*\) *)?")
_TYPE_ARGUMENTS = re.compile(r"\[(?:\.\.\.|go\.shape\..*|[A-Z](?:, ?[A-Z])*)\](?=[.()]|$)")
_ARGUMENTS = re.compile(r"(?<=\w)\(.*")
_SUFFIX = re.compile(r"(?:\.(?:func|gowrap|deferwrap)\d+|-range\d+|-fm|(?<=\.init)\.\d+)[\w.-]*$")
"""The compiler adds these for a function literal, a method value and the like."""


def matching_nodes(graph: Graph, name: str) -> list[Node]:
    """Match by full id, bare name, `pkg.Name` or the end of a path. Any of these may be a glob."""
    if exact := [node for node in graph.nodes if node.id == name]:
        return exact
    name = with_slashes(graph, name).removeprefix("./").removesuffix("/")
    if graph.level == "symbol":
        name = plain_spelling(name)
    if is_glob(name):
        return [n for n in graph.nodes if any(fnmatchcase(text, name) for text in _spellings(n))]
    alike = (node for node in graph.nodes if name.endswith(node.name) or node.id.endswith(name))
    return [node for node in alike if name and name in _spellings(node)]


def with_slashes(graph: Graph, name: str) -> str:
    """Read a Windows path such as `.\\api\\` as `./api/`, unless a node has that very name."""
    if "\\" not in name or any(name in (node.id, node.name) for node in graph.nodes):
        return name
    return name.replace("\\", "/")


def owner_and_member(name: str) -> tuple[str, str]:
    """Split `Engine.Run` or `(*Engine).Run`. With no dot, the owner is empty."""
    owner, _, member = plain_spelling(name).rpartition(".")
    return owner, member


def is_glob(name: str) -> bool:
    """Tell whether the name holds a wildcard. The star in `(*Engine).Run` is none."""
    return not set("*?[").isdisjoint(plain_spelling(name))


def plain_spelling(name: str) -> str:
    """Turn a name as a stack trace, a profile or the source has it into `pkg.Type.Method`."""
    name = _DECLARATION.sub(lambda found: f"{found[1]}." if found[1] else "", name)
    name = re.sub(r"\(\*?|\)", "", _ARGUMENTS.sub("", _TYPE_ARGUMENTS.sub("", name)))
    if _SUFFIX.search(name) and name.rpartition("/")[2].count(".") > 1:
        name = _SUFFIX.sub("", name)
    return name.replace("%2e", ".")


def _spellings(node: Node) -> Iterator[str]:
    yield node.name
    if node.id == f"{node.package}.{node.name}":
        yield f"{node.package_name}.{node.name}"
    parts = node.id.split("/")
    yield from ("/".join(parts[start:]) for start in range(len(parts)))
