"""Strays: nodes that sit in one package but belong with another."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from godeps.graph import Edge, Graph, Node, is_test_file

# With two users, most of what is found in real code is chance.
_LEAST_USERS = 3
_MOST_MEMBERS = 8
_VALUE_KINDS = ("function", "var", "const")


@dataclass(frozen=True, slots=True)
class MoveCandidate:
    members: tuple[str, ...]
    """What would move together, the most used first."""
    package: str
    belongs_with: str
    evidence: tuple[Edge, ...]
    """Every edge that reaches the members from elsewhere."""


def find_move_candidates(graph: Graph) -> tuple[MoveCandidate, ...]:
    """Small groups with no tie to the rest of their package, which one other package alone uses.

    Moving one cannot make an import cycle: all that it needs lies below its users already.
    """
    nodes = {node.id: node for node in graph.nodes if not node.external}
    ties, arrivals = defaultdict(list), defaultdict(list)
    clients: dict[str, Counter[str]] = defaultdict(Counter)
    for edge in graph.edges:
        if (source := nodes.get(edge.source)) and (target := nodes.get(edge.target)):
            if source.package == target.package:
                ties[source.id].append(target.id)
                ties[target.id].append(source.id)
            else:
                arrivals[target.id].append(edge)
                clients[target.package][source.package] += 1
    sizes = Counter(node.package for node in nodes.values())
    strays = []
    for island in _islands(nodes, ties):
        package = island[0].package
        evidence = [edge for node in island for edge in arrivals[node.id]]
        users = [nodes[source] for source in sorted({edge.source for edge in evidence})]
        if (
            len(users) >= _LEAST_USERS
            and len({user.package for user in users}) == 1
            and len(island) <= min(_MOST_MEMBERS, (sizes[package] - 1) // 2)
            # A package whose other parts serve the same one client was split from it on purpose.
            and (len(clients[package]) > 1 or clients[package].total() == len(evidence))
            and any(node.kind not in _VALUE_KINDS for node in island)
            and all(map(_is_movable, island))
            and any(map(_is_movable, users))
        ):
            ranked = sorted(island, key=lambda node: (-len(arrivals[node.id]), node.id))
            members = tuple(node.id for node in ranked)
            strays.append(MoveCandidate(members, package, users[0].package, tuple(evidence)))
    return tuple(sorted(strays, key=lambda stray: (-len(stray.evidence), stray.members)))


def _islands(nodes: dict[str, Node], ties: dict[str, list[str]]) -> Iterator[list[Node]]:
    seen = set()
    for start in nodes:
        if start not in seen:
            seen.add(start)
            island = [start]
            for node in island:
                found = [other for other in dict.fromkeys(ties[node]) if other not in seen]
                seen.update(found)
                island += found
            yield [nodes[node] for node in sorted(island)]


def _is_movable(node: Node) -> bool:
    return not node.generated and not is_test_file(node.file or "")
