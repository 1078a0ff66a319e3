"""Finds move candidates: nodes that are declared in one package but belong with another."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from godeps.analysis.search import reached
from godeps.graph import Edge, Graph, Node, is_test_file

# With two users, most of what is found in real code is chance.
_LEAST_USERS = 3
_MOST_MEMBERS = 8
_VALUE_KINDS = ("function", "var", "const")


@dataclass(frozen=True, slots=True)
class MoveCandidate:
    """A group of nodes that could move from `package` to the package `belongs_with`."""

    members: tuple[str, ...]
    """The nodes that would move together, the most used first."""
    package: str
    belongs_with: str
    evidence: tuple[Edge, ...]
    """Every edge that reaches the members from elsewhere."""


def find_move_candidates(graph: Graph) -> tuple[MoveCandidate, ...]:
    """Find small groups that only one other package uses, with no edge to the rest of their own.

    Moving one cannot make an import cycle, since its users already depend on all that it needs.
    """
    nodes = {node.id: node for node in graph.nodes if not node.external}
    neighbours, incoming = defaultdict(list), defaultdict(list)
    clients: dict[str, Counter[str]] = defaultdict(Counter)
    for node in nodes.values():  # A field or method can move only with its type.
        if node.owner in nodes:
            neighbours[node.id].append(node.owner)
            neighbours[node.owner].append(node.id)
    for edge in graph.edges:
        if (source := nodes.get(edge.source)) and (target := nodes.get(edge.target)):
            if source.package == target.package:
                neighbours[source.id].append(target.id)
                neighbours[target.id].append(source.id)
            else:
                incoming[target.id].append(edge)
                clients[target.package][source.package] += 1
    sizes = Counter(node.package for node in nodes.values() if not node.owner)
    candidates = []
    for group in _connected_groups(nodes, neighbours):
        package = group[0].package
        evidence = [edge for node in group for edge in incoming[node.id]]
        declared = [node for node in group if not node.owner]
        users = [nodes[source] for source in sorted({edge.source for edge in evidence})]
        if (
            len(users) >= _LEAST_USERS
            and len({user.package for user in users}) == 1
            and 0 < len(declared) <= min(_MOST_MEMBERS, (sizes[package] - 1) // 2)
            # A package whose other parts serve the same one client was split from it on purpose.
            and (len(clients[package]) > 1 or clients[package].total() == len(evidence))
            and any(node.kind not in _VALUE_KINDS for node in group)
            and all(map(_is_movable, group))
            and any(map(_is_movable, users))
        ):
            ranked = sorted(declared, key=lambda node: (-len(incoming[node.id]), node.id))
            members = tuple(node.id for node in ranked)
            candidates.append(MoveCandidate(members, package, users[0].package, tuple(evidence)))
    return tuple(sorted(candidates, key=lambda c: (-len(c.evidence), c.members)))


def _connected_groups(
    nodes: dict[str, Node], neighbours: dict[str, list[str]]
) -> Iterator[list[Node]]:
    seen = set()
    for start in nodes:
        if start not in seen:
            group = reached([start], neighbours.__getitem__)
            seen |= group
            yield [nodes[node] for node in sorted(group)]


def _is_movable(node: Node) -> bool:
    return not node.generated and not is_test_file(node.file or "")
