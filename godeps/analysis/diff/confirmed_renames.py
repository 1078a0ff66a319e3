"""Finds the renames that a diff reports, by confirming those that `rename_matching` proposes.

The gate uses the matches as they are, since a wrong one only accepts a cycle that was there
already. A diff states a rename as a fact, so each match must pass stricter tests here.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from godeps.analysis.diff import name_similarity
from godeps.analysis.diff.rename_matching import Side, match_renames
from godeps.analysis.diff.similarity import Members
from godeps.graph import Graph, Node

# How alike two names must be spelt, if they have a word in common and if they have none.
_LEAST_LIKENESS, _LEAST_LIKENESS_OF_TYPO = 0.6, 0.8
# Unrelated types have these methods, to satisfy the interfaces of the standard library.
_CONVENTIONAL = re.compile(
    "error|unwrap|is|as|string|gostring|format|len|less|swap|push|pop|read|write|seek|close"
    "|servehttp|roundtrip|scan|value|(un)?marshal.*"
)
_VALUE_KINDS = {"function": "function", "var": "value", "const": "value"}


def find_renames(old: Graph, new: Graph, members: tuple[Members, Members] | None) -> dict[str, str]:
    """Map the old id of each renamed or moved node to its new id.

    Without `members`, the members that the edges' sites mention are used, which is weaker evidence.
    """
    before = _Revision(old, members[0] if members else None)
    after = _Revision(new, members[1] if members else None)
    removed, added = before.nodes.keys() - after.nodes, after.nodes.keys() - before.nodes
    old_of = match_renames(
        Side(before.pairs, removed, before.members),
        Side(after.pairs, added, after.members),
        are_paths=after.are_paths,
        isolated=True,
    )
    # A user that was renamed too is still the same user.
    after.users.update(
        {node: {old_of.get(user, user) for user in users} for node, users in after.users.items()}
    )
    found = {
        was: now
        for now, was in old_of.items()
        if _is_credible(before.nodes[was], after.nodes[now], before, after)
    }
    if not after.are_paths:
        found.update(_by_spelling(before, removed - set(found), after, added - set(found.values())))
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
        # A library may change its path, but switching to another library is not a rename.
        if after.are_paths:
            return _unversioned(was) == _unversioned(now)
        return (was.package_name, was.name) == (now.package_name, now.name)
    if _VALUE_KINDS.get(was.kind) != _VALUE_KINDS.get(now.kind):
        return False
    if "@" in was.name or "@" in now.name:  # An `init` or `_`, which is named for its file.
        return was.package == now.package and was.name[0] == now.name[0]
    old_members, new_members = before.members(was.id), after.members(now.id)
    shared = old_members & new_members
    is_alike = 2 * len(shared) >= len(old_members | new_members)
    telling = sum(not _CONVENTIONAL.fullmatch(member) for member in shared)
    old_users, new_users = before.users[was.id], after.users[now.id]
    shares_users, is_same_kind = bool(old_users & new_users), was.kind == now.kind
    has_moved_out = was.package not in after.packages
    if was.name == now.name:
        return (is_alike and (is_same_kind or bool(shared))) or shares_users or has_moved_out
    is_variant = name_similarity.is_variant(
        *(name_similarity.short_name(n.id, after.are_paths) for n in (was, now))
    )
    if was.package != now.package:
        # Both the name and the package changed, so the members and the users must tell it all.
        if shares_users:
            return is_alike and bool(shared)
        return is_alike and telling > (1 if is_variant or has_moved_out else 2)
    if not is_same_kind:
        return is_alike and telling > 1
    if is_variant or (shared and shares_users) or telling > 1:
        return True
    # With no members to compare, only the very same users are evidence.
    return is_alike and (telling > 0 or (shares_users and old_users == new_users))


def _unversioned(node: Node) -> str:
    """Return a library's bare name: `yaml` for `gopkg.in/yaml.v3` and for `go.yaml.in/yaml/v4`."""
    return re.sub(r"[./]v\d+$", "", node.id).rpartition("/")[2]


def _by_spelling(
    before: _Revision, removed: set[str], after: _Revision, added: set[str]
) -> Iterator[tuple[str, str]]:
    """Match memberless nodes with similar names, if no other of their kind changed in the file."""
    by_file_and_kind: dict[tuple[str, str], tuple[list[Node], list[Node]]] = defaultdict(
        lambda: ([], [])
    )
    for side, (revision, ids) in enumerate([(before, removed), (after, added)]):
        for node in map(revision.nodes.__getitem__, ids):
            if node.file and not node.external and not revision.members(node.id):
                by_file_and_kind[node.file, node.kind][side].append(node)
    for olds, news in by_file_and_kind.values():
        if len(olds) == len(news) == 1:
            (was,), (now,) = olds, news
            shares_word = name_similarity.words(was.name) & name_similarity.words(now.name)
            least = _LEAST_LIKENESS if shares_word else _LEAST_LIKENESS_OF_TYPO
            if SequenceMatcher(None, was.name, now.name).ratio() >= least:
                yield was.id, now.id
