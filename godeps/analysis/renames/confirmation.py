"""Confirms the matches that `matching` proposes, where the same edges are not evidence enough."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from functools import cache

from godeps.analysis.multimap import multimap
from godeps.analysis.renames import name_similarity
from godeps.analysis.renames.commonplace import is_telling
from godeps.analysis.renames.side import Side
from godeps.analysis.renames.similarity import Similarity
from godeps.graph import Node

# How alike two names must be spelt, if they have a word in common and if they have none.
_LEAST_LIKENESS, _LEAST_LIKENESS_OF_TYPO = 0.6, 0.8
# Unrelated types have these methods, to satisfy the interfaces of the standard library.
_CONVENTIONAL = re.compile(
    "error|unwrap|is|as|string|gostring|format|len|less|swap|push|pop|read|write|seek|close"
    "|servehttp|roundtrip|scan|value|(un)?marshal.*"
)
_MOST_TYPES_WITH_A_MEMBER = 3
"""A member of more types in one package is boilerplate, such as a generator writes."""
_VALUE_KINDS = {"function": "function", "var": "value", "const": "value"}


def by_declarations(
    old: Side, new: Side, matches: Mapping[str, str], moves: Mapping[str, str]
) -> dict[str, str]:
    """Keep the matches that a name, a signature or members show. A signature is one member."""
    alike = Similarity(old.members, new.members, are_paths=False)

    def is_shown(was: str, now: str) -> bool:
        (old_path, _, old_name), (path, _, name) = was.rpartition("."), now.rpartition(".")
        share, is_variant = alike.shared_members(was, now) or 0, alike.is_name_variant(was, now)
        shared = alike.old_members(was) & alike.new_members(now) if share >= 0.5 else ()
        telling = sum(map(is_telling, shared))
        if moves.get(old_path, old_path) == path:
            return is_variant or share == 1 or telling > 0
        # Many packages have a `New`, and many functions have one signature.
        is_named = is_variant and is_telling(min(old_name, name, key=len))
        is_name_enough = old_name == name and (
            not old.members or len(name_similarity.words(name)) > 1
        )
        return (is_named and (is_name_enough or bool(shared))) or telling + is_variant > 1

    return {now: was for now, was in matches.items() if is_shown(was, now)}


def as_facts(
    old: Side, new: Side, are_paths: bool, matches: Mapping[str, str], known: Mapping[str, str]
) -> dict[str, str]:
    """Keep the matches that kinds, members and users bear out, and add those of spelling alone."""
    # A user that was renamed too is still the same user.
    before, after = _Revision(old, are_paths, {}), _Revision(new, are_paths, matches)
    found = {
        now: was
        for now, was in matches.items()
        if now in known or _is_credible(old.nodes[was], new.nodes[now], before, after)
    }
    if not are_paths:
        # If Shortcut became View, then GetShortcutRequest may well be GetViewRequest.
        changes = {_change(old.nodes[was], new.nodes[now]) for now, was in found.items()}
        for now, was in matches.items():
            if (change := _change(old.nodes[was], new.nodes[now])) in changes and all(change):
                found[now] = was
        removed, added = {*old.changed} - {*found.values()}, {*new.changed} - {*found}
        found.update(_by_spelling(before, removed, after, added))
    return found


class _Revision:
    def __init__(self, side: Side, are_paths: bool, old_names: Mapping[str, str]) -> None:
        self.are_paths, self.nodes = are_paths, side.nodes
        self.members = side.members or (lambda _: frozenset())
        self.packages = multimap((node.package, node.id) for node in side.nodes.values())
        self.boilerplate = cache(self._boilerplate)
        self.users: dict[str, set[str]] = defaultdict(set)
        for user, node in side.pairs:
            self.users[node].add(old_names.get(user, user))

    def _boilerplate(self, package: str) -> set[str]:
        counts = Counter(m for node in self.packages[package] for m in self.members(node))
        return {member for member, count in counts.items() if count > _MOST_TYPES_WITH_A_MEMBER}


def _change(was: Node, now: Node) -> tuple[frozenset[str], frozenset[str]]:
    """Return the words that a name lost and those that it gained, in the singular."""
    old, new = (
        frozenset(re.sub("e?s?$", "", word) for word in name_similarity.words(node.name))
        for node in (was, now)
    )
    return old - new, new - old


def _is_credible(was: Node, now: Node, before: _Revision, after: _Revision) -> bool:
    if was.external or now.external:
        # A library may change its path, but switching to another library is not a rename.
        if after.are_paths:
            return _library(was) == _library(now)
        return (was.package_name, was.name) == (now.package_name, now.name)
    if _VALUE_KINDS.get(was.kind) != _VALUE_KINDS.get(now.kind):
        return False
    if "@" in was.name or "@" in now.name:  # An `init` or `_`, which is named for its file.
        return was.package == now.package and was.name[0] == now.name[0]
    old_members, new_members = before.members(was.id), after.members(now.id)
    shared = old_members & new_members
    is_alike = 2 * len(shared) >= len(old_members | new_members)
    if was.name != now.name:
        boilerplate = before.boilerplate(was.package) | after.boilerplate(now.package)
        shared -= boilerplate
        is_alike &= 2 * len(shared) >= len((old_members | new_members) - boilerplate)
        is_alike &= bool(shared) or old_members == new_members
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


def _library(node: Node) -> str:
    """Return a library's bare name: `yaml` for `gopkg.in/yaml.v3` and for `go.yaml.in/yaml/v4`."""
    return name_similarity.unversioned(node.id).rpartition("/")[2]


def _by_spelling(
    before: _Revision, removed: set[str], after: _Revision, added: set[str]
) -> Iterator[tuple[str, str]]:
    """Match memberless nodes with similar names, if no other of their kind changed in the file."""
    olds, news = (
        multimap(
            ((node.file, node.kind), node)
            for node in map(revision.nodes.__getitem__, ids)
            if node.file and not node.external and not revision.members(node.id)
        )
        for revision, ids in ((before, removed), (after, added))
    )
    for key in olds:
        if len(olds[key]) == len(news[key]) == 1:
            (was,), (now,) = olds[key], news[key]
            shares_word = name_similarity.words(was.name) & name_similarity.words(now.name)
            least = _LEAST_LIKENESS if shares_word else _LEAST_LIKENESS_OF_TYPO
            if SequenceMatcher(None, was.name, now.name).ratio() >= least:
                yield now.id, was.id
