"""Which nodes of a newer graph are those of an older one, renamed or moved.

The gate may take a rename on trust, since a wrong guess only spares a cycle that was there already.
A diff states it as a fact, so here each match has to bear a second look.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from godeps.analysis.diff.rename_matching import Members, Side, match_renames
from godeps.graph import Graph, Node

_LEAST_LIKENESS = 0.6
_VALUE_KINDS = {"function": "function", "var": "value", "const": "value"}


def new_ids(old: Graph, new: Graph, members: tuple[Members, Members] | None) -> dict[str, str]:
    """By old id. `members` is better evidence than the edges' sites, which stand in for it."""
    before = _Revision(old, members[0] if members else None)
    after = _Revision(new, members[1] if members else None)
    gone, come = before.nodes.keys() - after.nodes, after.nodes.keys() - before.nodes
    old_of = match_renames(
        Side(before.pairs, gone, before.members),
        Side(after.pairs, come, after.members),
        are_paths=after.are_paths,
        lone=True,
    )
    found = {
        was: now
        for now, was in old_of.items()
        if _is_credible(before.nodes[was], after.nodes[now], before, after)
    }
    if not after.are_paths:
        found.update(_respelled(before, gone - found.keys(), after, come - set(found.values())))
    return found


class _Revision:
    def __init__(self, graph: Graph, members: Members | None) -> None:
        self.are_paths = graph.level not in ("type", "decl")
        self.nodes = {node.id: node for node in graph.nodes}
        self.packages = {node.package for node in graph.nodes}
        self.pairs = [(edge.source, edge.target) for edge in graph.edges]
        self.users: dict[str, set[str]] = defaultdict(set)
        self._known_members = members
        self._seen_members: dict[str, set[str]] = defaultdict(set)
        for edge in graph.edges:
            self.users[edge.target].add(edge.source)
            for site in () if members else edge.sites:
                if member := site.file.rpartition("/")[2] if site.kind == "import" else site.member:
                    self._seen_members[edge.source].add(member.lower())

    def members(self, node_id: str) -> frozenset[str]:
        if self._known_members:
            return self._known_members(node_id)
        return frozenset(self._seen_members.get(node_id, ()))


def _is_credible(was: Node, now: Node, before: _Revision, after: _Revision) -> bool:
    if was.external or now.external:
        # A library may change its path, but taking up another one renames nothing.
        if after.are_paths:
            return _unversioned(was) == _unversioned(now)
        return (was.package_name, was.name) == (now.package_name, now.name)
    if _VALUE_KINDS.get(was.kind) != _VALUE_KINDS.get(now.kind):
        return False
    if "@" in was.name or "@" in now.name:  # An `init` or `_`, which is named for its file.
        return was.package == now.package and was.name[0] == now.name[0]
    old_members, new_members = before.members(was.id), after.members(now.id)
    shared = len(old_members & new_members)
    is_alike = 2 * shared >= len(old_members | new_members)
    shares_users = bool(before.users[was.id] & after.users[now.id])
    if was.name == now.name:
        return is_alike or shares_users or was.package not in after.packages
    if was.package == now.package:
        return was.kind == now.kind or (is_alike and shared > 1)
    return is_alike and (shared > 1 or (shares_users and shared > 0))


def _unversioned(node: Node) -> str:
    """`yaml` for `gopkg.in/yaml.v3` and for `go.yaml.in/yaml/v4`."""
    return re.sub(r"[./]v\d+$", "", node.id).rpartition("/")[2]


def _respelled(
    before: _Revision, gone: set[str], after: _Revision, come: set[str]
) -> Iterator[tuple[str, str]]:
    """With no member or edge to go by: the only one of its kind in a file, under a like name."""
    slots: dict[tuple[str, str], tuple[list[Node], list[Node]]] = defaultdict(lambda: ([], []))
    for side, (revision, ids) in enumerate([(before, gone), (after, come)]):
        for node in map(revision.nodes.__getitem__, ids):
            if node.file and not node.external and not revision.members(node.id):
                slots[node.file, node.kind][side].append(node)
    for olds, news in slots.values():
        if len(olds) == len(news) == 1:
            likeness = SequenceMatcher(None, olds[0].name, news[0].name).ratio()
            if likeness >= _LEAST_LIKENESS:
                yield olds[0].id, news[0].id
