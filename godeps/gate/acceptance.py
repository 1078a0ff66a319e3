"""Finds today's edges that a baseline or a merge base accepts, perhaps under other names."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.diff import reused_names
from godeps.analysis.diff.aliases import (
    Aliases,
    contracted,
    infer_removed_aliases,
    possible_aliases,
    resolved,
    substituted,
)
from godeps.analysis.diff.rename_matching import Side, match_renames
from godeps.analysis.diff.similarity import Similarity
from godeps.gate.checks.base import Check
from godeps.gate.run_scope import RunScope
from godeps.gate.snapshot import LevelGraphs


class Accepted(NamedTuple):
    """The flagged edges that are accepted, and the renames that it took to see it."""

    origins: Mapping[Pair, Sequence[Pair]]
    """The old edges that each one continues. The edge from a new alias to its type has none."""
    old_names: Mapping[str, str] = {}
    """The old id of each renamed node, by its new id."""
    removed_aliases: Mapping[str, str] = {}
    """For each second name of a type that is gone, the name that stays."""

    def pairs(self) -> set[Pair]:
        return set(self.origins)

    def without_renames_of(self, is_excluded: Callable[[str], object]) -> "Accepted":
        """Leave out the renames from or to these ids, and the edges that need those renames."""

        def holds(one: str, other: str) -> bool:
            return one == other or not (is_excluded(one) or is_excluded(other))

        return Accepted(
            {
                pair: olds
                for pair, olds in self.origins.items()
                if any(all(map(holds, pair, old)) for old in olds)
                or not (olds or any(map(is_excluded, pair)))
            },
            {new: old for new, old in self.old_names.items() if holds(new, old)},
            {old: new for old, new in self.removed_aliases.items() if holds(new, old)},
        )


class _Edges:
    """The flagged edges of one revision, with each type under one name."""

    def __init__(self, flagged: Collection[Pair], aliases: Aliases) -> None:
        self.flagged = flagged
        self.aliases = resolved(aliases)
        self.pairs = contracted(flagged, self.aliases)
        self.nodes = {node for pair in self.pairs for node in pair}


def accepted_by_baseline(pairs: Collection[Pair], check: Check, scope: RunScope) -> Accepted:
    """Match renames by the edges alone, which is all that a baseline holds."""
    unchanged = {pair: [pair] for pair in check.flagged if pair in pairs}
    if not pairs or check.flagged - check.exempt() <= unchanged.keys():
        return Accepted(unchanged)
    now, new = check.graphs, _edges(check)
    # Two names that are one type today were so already, if one led only to the other.
    possible = possible_aliases(pairs).items()
    aliases = {a: b for a, b in possible if new.aliases.get(a, a) == new.aliases.get(b, b)}
    old = _Edges(pairs, aliases)

    vanished = _vanished(old, now, scope) - check.outside_nodes(pairs)
    appeared = new.nodes - old.nodes - check.outside_nodes(check.flagged)
    known = _renamed_by_alias(old, new, old.nodes.__contains__, now)
    if now.level == "type":
        today = contracted(new.pairs, known)
        members = now.member_index.members
        known = reused_names.match_by_edges(old.pairs, today, now.node, members) | known
    sides = Side(old.pairs, vanished), Side(new.pairs, appeared)
    old_names = match_renames(*sides, are_paths=now.level != "type", known=known)

    removed: dict[str, str] = {}
    if now.level == "type" and (gone := vanished.difference(old_names.values())):
        removed = infer_removed_aliases(old.pairs, gone, contracted(new.pairs, old_names))
        old = _Edges(pairs, aliases | removed)
    new_names = {was: name for name, was in old_names.items()}
    removed = {alias: new_names.get(kept, kept) for alias, kept in removed.items()}
    origins = _origins(old, new, old_names) | unchanged
    _pass_on_alias_edges(old, origins)
    return Accepted(origins, old_names, removed)


def accepted_by_base(base: Check, check: Check, scope: RunScope) -> Accepted:
    """Match renames by the nodes' members too. `base` is the same check on the merge base."""
    if check.flagged - check.exempt() <= base.flagged:
        return Accepted({pair: [pair] for pair in check.flagged & base.flagged})
    before, now, old, new = base.graphs, check.graphs, _edges(base), _edges(check)
    are_paths = now.level != "type"

    def existed(name: str) -> bool:
        return name not in old.aliases and bool(before.node(name))

    known = _renamed_by_alias(old, new, existed, now)
    alike = Similarity(before.member_index.members, now.member_index.members, are_paths)
    olds, news = old.nodes.difference(known.values()), new.nodes.difference(known)
    known |= reused_names.match_by_members(olds, news, alike, before.node, now.node)
    # A name that went to another node, or came from one, no longer joins the two revisions.
    vanished = _vanished(old, now, scope) | (old.nodes & known.keys())
    vanished |= {name for name in old.nodes - new.nodes if _changed_kind(name, before, now)}
    appeared = {n for n in new.nodes if not existed(n)} | new.nodes.intersection(known.values())
    vanished -= base.outside_nodes(base.flagged)
    appeared -= check.outside_nodes(check.flagged)
    sides = Side(old.pairs, vanished, before.traits), Side(new.pairs, appeared, now.traits)
    matches = match_renames(*sides, are_paths, known=known)
    old_names = {name: was for name, was in matches.items() if name != was}

    origins = _origins(old, new, old_names)
    for pair in check.flagged:  # A type may come to name itself through an alias.
        source, target = substituted(pair, new.aliases)
        if source == target and source not in new.nodes and existed(old_names.get(source, source)):
            origins.setdefault(pair, [])
    new_names = {was: name for name, was in old_names.items()}
    kept = {a: new_names.get(was, was) for a, was in old.aliases.items() if was in old.nodes}
    removed = {a: kept[a] for a, _ in base.flagged if kept.get(a) in new.nodes and not now.node(a)}
    return Accepted(origins, old_names, removed)


def _edges(check: Check) -> _Edges:
    aliases = dict(check.graphs.aliases)
    for source, target in check.flagged:
        if aliases.get(source, target) != target:  # As in `type Items = List[Item]`.
            del aliases[source]
    return _Edges(check.flagged, aliases)


def _vanished(old: _Edges, now: LevelGraphs, scope: RunScope) -> set[str]:
    return {n for n in old.nodes if not scope.is_left_out(now.level, n) and not now.node(n)}


def _changed_kind(name: str, before: LevelGraphs, now: LevelGraphs) -> bool:
    was, node = before.node(name), now.node(name)
    return bool(was and node and node.kind not in (was.kind, "alias"))


def _renamed_by_alias(
    old: _Edges, new: _Edges, existed: Callable[[str], bool], now: LevelGraphs
) -> dict[str, str]:
    """Map each type to its old id, if that became its alias, or if it took its own alias's name."""
    names = {name for pair in new.flagged for name in pair}
    found = {
        alias: was
        for alias, was in old.aliases.items()
        if alias in names and alias not in new.aliases and not now.node(was)
    }
    # Of several types that became aliases of one, prefer one that has accepted edges.
    for was in sorted(new.aliases, key=lambda name: (name in old.nodes, name)):
        if (name := new.aliases[was]) in names and existed(was) and not existed(name):
            found[name] = was
    # One old type has one successor.
    return {name: was for was, name in {was: name for name, was in sorted(found.items())}.items()}


def _origins(old: _Edges, new: _Edges, old_names: Mapping[str, str]) -> dict[Pair, list[Pair]]:
    """Return the old edges that each of today's continues, for those that are accepted."""
    by_ends = defaultdict(list)
    for pair in sorted(old.flagged):
        by_ends[substituted(pair, old.aliases)].append(pair)
    reused = set(old_names.values()) - old_names.keys()
    origins = {}
    for pair in new.flagged:
        ends = substituted(pair, new.aliases)
        source, target = substituted(ends, old_names)
        if not reused.isdisjoint(ends):
            continue
        if source != target or pair[0] == pair[1]:  # A package may import itself.
            if (source, target) in by_ends:
                origins[pair] = list(by_ends[source, target])
        # An edge between two names of one type is accepted, unless they were two types.
        elif old.nodes & {source, *pair} == {source}:
            origins[pair] = [was for was in by_ends[source, source] if was[::-1] == pair]
    # An alias that now stands for another type brings new edges to it, under their old names.
    reached = {new.aliases[b] for a, b in new.flagged if b in new.aliases and (a, b) not in origins}
    return {
        pair: olds
        for pair, olds in origins.items()
        if pair in old.flagged or new.aliases.get(pair[0]) not in reached
    }


def _pass_on_alias_edges(old: _Edges, origins: dict[Pair, list[Pair]]) -> None:
    """Add the edge of an alias that left its cycle to the origins of an edge that now skips it.

    A comment on its entry in the baseline is then kept.
    """
    changed = {
        old.aliases.get(end, end): pair
        for side in (0, 1)
        for pair, olds in sorted(origins.items())
        for end in (was[side] for was in olds if was[side] != pair[side])
    }
    continued = {was for olds in origins.values() for was in olds}
    for was in sorted(old.flagged):
        source, target = substituted(was, old.aliases)
        if source == target and was not in continued and source in changed:
            origins[changed[source]].append(was)
