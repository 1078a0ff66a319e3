"""Finds today's edges that a baseline or a merge base accepts, perhaps under other names."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.renames import reused_names
from godeps.analysis.renames.aliases import (
    contracted,
    infer_removed_aliases,
    possible_aliases,
    substituted,
)
from godeps.analysis.renames.correspondence import Strictness, correspondence
from godeps.analysis.renames.side import Side
from godeps.analysis.renames.similarity import Similarity
from godeps.gate.checks.base import Check
from godeps.gate.edge_origins import (
    FlaggedEdges,
    origins_of,
    pass_on_alias_edges,
    renamed_by_alias,
    upgrades,
)
from godeps.gate.package_moves import package_moves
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


def accepted_by_baseline(pairs: Collection[Pair], check: Check, scope: RunScope) -> Accepted:
    """Accept the edges that a baseline lists. It has no members, so only edges show a rename."""
    unchanged = {pair: [pair] for pair in check.flagged if pair in pairs}
    if not pairs or check.flagged - check.exempt() <= unchanged.keys():
        return Accepted(unchanged)
    now, new = check.graphs, FlaggedEdges.of(check)
    # Two names that are one type today were so already, if one led only to the other.
    possible = possible_aliases(pairs).items()
    aliases = {a: b for a, b in possible if new.aliases.get(a, a) == new.aliases.get(b, b)}
    old = FlaggedEdges(pairs, aliases)

    vanished = _vanished(old, check, scope) - check.outside_nodes(pairs)
    known = renamed_by_alias(old, new, old.nodes.__contains__, now)
    if now.level == "type":
        today = contracted(new.pairs, known)
        members = now.member_index.members
        known = reused_names.match_by_edges(old.pairs, today, now.node, members) | known
    sides = Side(old.pairs, vanished), Side(new.pairs, new.nodes - old.nodes)
    old_names = _old_names(*sides, None, check, known)

    removed: dict[str, str] = {}
    if now.level == "type" and (gone := vanished.difference(old_names.values())):
        removed = infer_removed_aliases(old.pairs, gone, contracted(new.pairs, old_names))
        old = FlaggedEdges(pairs, aliases | removed)
    new_names = {was: name for name, was in old_names.items()}
    removed = {alias: new_names.get(kept, kept) for alias, kept in removed.items()}
    origins = origins_of(old, new, old_names) | unchanged
    origins |= upgrades(old, check, old_names, origins)
    pass_on_alias_edges(old, origins)
    return Accepted(origins, old_names, removed)


def accepted_by_base(base: Check, check: Check, scope: RunScope) -> Accepted:
    """Accept the edges that `base`, the same check on a merge base, flags too.

    Renames are matched by the nodes' members as well as by their edges.
    """
    if check.flagged - check.exempt() <= base.flagged:
        return Accepted({pair: [pair] for pair in check.flagged & base.flagged})
    before, now, old, new = base.graphs, check.graphs, FlaggedEdges.of(base), FlaggedEdges.of(check)
    are_paths = now.level != "type"

    def existed(name: str) -> bool:
        return name not in old.aliases and bool(before.node(name))

    known = renamed_by_alias(old, new, existed, now)
    alike = Similarity(before.member_index.members, now.member_index.members, are_paths)
    olds, news = old.nodes.difference(known.values()), new.nodes.difference(known)
    known |= reused_names.match_by_members(olds, news, alike, before.node, now.node)
    # A name that went to another node, or came from one, no longer joins the two revisions.
    vanished = _vanished(old, check, scope) | (old.nodes & known.keys())
    vanished |= {name for name in old.nodes - new.nodes if _changed_kind(name, before, now)}
    appeared = {n for n in new.nodes if not existed(n)} | new.nodes.intersection(known.values())
    vanished -= base.outside_nodes(base.flagged)
    sides = Side(old.pairs, vanished, before.traits), Side(new.pairs, appeared, now.traits)
    old_names = _old_names(*sides, before, check, known)

    origins = origins_of(old, new, old_names)
    origins |= upgrades(old, check, old_names, origins)
    for pair in check.flagged:  # A type may come to name itself through an alias.
        source, target = substituted(pair, new.aliases)
        if source == target and source not in new.nodes and existed(old_names.get(source, source)):
            origins.setdefault(pair, [])
    new_names = {was: name for name, was in old_names.items()}
    kept = {a: new_names.get(was, was) for a, was in old.aliases.items() if was in old.nodes}
    removed = {a: kept[a] for a, _ in base.flagged if kept.get(a) in new.nodes and not now.node(a)}
    return Accepted(origins, old_names, removed)


def _old_names(
    old: Side, new: Side, before: LevelGraphs | None, check: Check, known: Mapping[str, str]
) -> dict[str, str]:
    """Return the old id of each flagged node that was renamed or moved."""
    now, moves = check.graphs, {}
    new = new._replace(changed=set(new.changed) - check.outside_nodes(check.flagged))
    if now.level == "package":
        moves = package_moves(before, now, old.changed, old.pairs)
        return {path: was for was, path in moves.items() if path in new.changed}
    strictness = Strictness.CYCLE if check.edges_show_renames else Strictness.RULE
    if strictness is Strictness.RULE:
        pairs = {(a.rpartition(".")[0], b.rpartition(".")[0]) for a, b in old.pairs}
        gone = {was.rpartition(".")[0] for was in old.changed} - now.member_index.packages.keys()
        moves = package_moves(before, now, gone, pairs)
    found = correspondence(old, new, now.level, strictness, known, moves)
    return {name: was for name, was in found.items() if name != was}


def _vanished(old: FlaggedEdges, check: Check, scope: RunScope) -> set[str]:
    return {node for node in old.nodes if check.is_gone(node, scope)}


def _changed_kind(name: str, before: LevelGraphs, now: LevelGraphs) -> bool:
    was, node = before.node(name), now.node(name)
    return bool(was and node and node.kind not in (was.kind, "alias"))
