"""Measures a graph: its hubs, the coupling of its packages, and its modularity."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from godeps.analysis.flows.edges import of_kinds
from godeps.analysis.multimap import multimap
from godeps.graph import INFERRED_KINDS, Graph, Node

_LEAST_HUB_DEGREE = 2
_TYPE_KINDS = frozenset("array basic chan func interface map pointer slice struct".split())


@dataclass(frozen=True, slots=True)
class Hub:
    """A node with many neighbours, and how many nodes and packages use it and are used by it."""

    id: str
    file: str | None
    line: int | None
    used_by: int
    used_by_packages: int
    uses: int
    uses_packages: int


@dataclass(frozen=True, slots=True)
class Coupling:
    """Robert C. Martin's figures for a package, with nodes in the place of classes."""

    package: str
    nodes: int
    afferent: int
    """How many nodes outside it name one inside."""
    efferent: int
    """How many nodes outside it are named by one inside."""
    instability: float | None
    abstractness: float | None
    distance: float | None
    used_by: tuple[str, ...]
    """The packages of the afferent nodes."""
    uses: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ImplementedInterface:
    """An interface and the types that implement it."""

    id: str
    implementers: tuple[str, ...]


def dependencies(graph: Graph) -> Graph:
    """Drop inferred edges, as a type does not depend on an interface that it just satisfies."""
    kinds = {kind for edge in graph.edges for kind in edge.kinds}
    if kinds.isdisjoint(INFERRED_KINDS):
        return graph
    return replace(graph, edges=tuple(of_kinds(graph.edges, kinds - INFERRED_KINDS)))


def find_hubs(graph: Graph) -> tuple[Hub, ...]:
    """Return the project's own nodes that have several users or uses, the most used first."""
    package_of = {node.id: node.package for node in graph.nodes}
    users = multimap((edge.target, package_of[edge.source]) for edge in graph.edges)
    used = multimap((edge.source, package_of[edge.target]) for edge in graph.edges)
    hubs = []
    for node in graph.nodes:
        above, below = users[node.id], used[node.id]
        if not node.external and max(len(above), len(below)) >= _LEAST_HUB_DEGREE:
            degrees = len(above), len(set(above)), len(below), len(set(below))
            hubs.append(Hub(node.id, node.file, node.line, *degrees))
    return tuple(sorted(hubs, key=lambda hub: (-hub.used_by, -hub.used_by_packages, -hub.uses)))


def package_coupling(graph: Graph) -> tuple[Coupling, ...]:
    """Return the coupling of each of the project's own packages, the most coupled first."""
    package_of = {node.id: node.package for node in graph.nodes}
    members = multimap((n.package, n) for n in graph.nodes if n.package and not n.external)
    afferent, efferent = defaultdict(set), defaultdict(set)
    for edge in graph.edges:
        if package_of[edge.source] != package_of[edge.target]:
            afferent[package_of[edge.target]].add(edge.source)
            efferent[package_of[edge.source]].add(edge.target)

    def coupling(package: str, nodes: list[Node]) -> Coupling:
        users, used = afferent[package], efferent[package]
        kinds = [node.kind for node in nodes if node.kind in _TYPE_KINDS]
        instability = len(used) / (len(users) + len(used)) if users or used else None
        abstractness = kinds.count("interface") / len(kinds) if kinds else None
        distance = None
        if instability is not None and abstractness is not None:
            distance = abs(abstractness + instability - 1)
        return Coupling(
            package=package,
            nodes=len(nodes),
            afferent=len(users),
            efferent=len(used),
            instability=instability,
            abstractness=abstractness,
            distance=distance,
            used_by=tuple(sorted({package_of[node] for node in users})),
            uses=tuple(sorted({package_of[node] for node in used})),
        )

    found = (coupling(package, nodes) for package, nodes in members.items())
    return tuple(sorted(found, key=lambda one: (-one.afferent - one.efferent, one.package)))


def modularity(graph: Graph, groups: Iterable[Iterable[str]]) -> float | None:
    """Return Newman's modularity, ignoring direction and weight, or None if there is no edge."""
    group_of = {node: index for index, group in enumerate(groups) for node in group}
    links = {frozenset((edge.source, edge.target)) for edge in graph.edges}
    linked_groups = [[group_of[node] for node in link] for link in links if len(link) == 2]
    if not linked_groups:
        return None
    degrees = Counter(group for pair in linked_groups for group in pair)
    by_chance = sum(degree * degree for degree in degrees.values()) / (2 * len(linked_groups)) ** 2
    return sum(a == b for a, b in linked_groups) / len(linked_groups) - by_chance


def find_interfaces(graph: Graph) -> tuple[ImplementedInterface, ...]:
    """Return the implemented interfaces: the project's own first, then the most implemented."""
    implementers = multimap((e.target, e.source) for e in graph.edges if "implements" in e.kinds)
    external = {node.id for node in graph.nodes if node.external}
    ranked = sorted(implementers, key=lambda key: (key in external, -len(implementers[key]), key))
    return tuple(ImplementedInterface(key, tuple(implementers[key])) for key in ranked)
