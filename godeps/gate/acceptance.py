"""Translates the edges that a baseline or a merge base accepts into today's names."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.diff.rename_matching import Side, match_renames
from godeps.gate.checks.base import Check
from godeps.gate.scope import RunScope
from godeps.gate.snapshot import LevelGraphs


class Accepted(NamedTuple):
    """Accepted edges, and the renames that their ends have had since."""

    old_pairs: Collection[Pair]
    old_names: Mapping[str, str]
    """The old id of each renamed node, by its new id."""

    def pairs(self) -> set[Pair]:
        """Return the edges under both old and new ids, since an alias may keep an old id alive."""
        new_names: dict[str, list[str]] = defaultdict(list)
        for name, old_name in self.old_names.items():
            new_names[old_name].append(name)
        # The edge from such an alias to the renamed type is accepted too.
        loops = ((old_name, old_name) for old_name in list(new_names))
        return {
            (source, target)
            for a, b in (*self.old_pairs, *loops)
            for source in (a, *new_names[a])
            for target in (b, *new_names[b])
            if source != target or (a, b) in self.old_pairs  # A rename excuses no self-import.
        }


def accepted_by_baseline(pairs: Collection[Pair], check: Check, scope: RunScope) -> Accepted:
    """Match renames by the edges alone, which is all that a baseline holds."""
    old = Side(pairs, _vanished(pairs, check.graphs, scope) - check.outside_nodes(pairs))
    appeared = _ends(check.flagged) - _ends(pairs) - check.outside_nodes(check.flagged)
    return _match(old, Side(check.flagged, appeared), check.graphs)


def accepted_by_base(base: Check, check: Check, scope: RunScope) -> Accepted:
    """Match renames by the nodes' members too. `base` is the same check on the merge base."""
    appeared = {name for name in _ends(check.flagged) if not base.graphs.node(name)}
    appeared -= check.outside_nodes(check.flagged)
    vanished = _vanished(base.flagged, check.graphs, scope) - base.outside_nodes(base.flagged)
    old = Side(base.flagged, vanished, base.graphs.traits)
    return _match(old, Side(check.flagged, appeared, check.graphs.traits), check.graphs)


def _ends(pairs: Collection[Pair]) -> set[str]:
    return {node for pair in pairs for node in pair}


def _vanished(pairs: Collection[Pair], now: LevelGraphs, scope: RunScope) -> set[str]:
    return {n for n in _ends(pairs) if not scope.is_left_out(now.level, n) and not now.node(n)}


def _match(old: Side, new: Side, now: LevelGraphs) -> Accepted:
    old_names = match_renames(old, new, are_paths=now.level != "type")
    if now.level == "type" and old.pairs and new.changed:
        # `type Old = New` is Go's way to rename by degrees; the two names then count as one.
        known = _ends(old.pairs)
        aliases = {a: name for a, name in now.member_index.aliases().items() if a in known}
        for alias, target in sorted(now.pairs) if aliases else ():
            if aliases.get(alias) == target.rpartition(".")[2] and target in new.changed:
                old_names.setdefault(target, alias)
    return Accepted(old.pairs, old_names)
