"""The edges that a baseline or a merge base accepts, in today's names."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair, cyclic_pairs
from godeps.analysis.diff.rename_matching import Side, match_renames
from godeps.gate.coverage import Coverage, Reach
from godeps.gate.rule import Cycles
from godeps.gate.snapshot import LevelView


class Record(NamedTuple):
    old_pairs: Collection[Pair]
    old_names: Mapping[str, str]
    """Of the nodes that were renamed, by new name."""

    def accepted(self) -> set[Pair]:
        """Under any of their ends' names, since an alias may keep the old one alive."""
        names: dict[str, list[str]] = defaultdict(list)
        for name, old_name in self.old_names.items():
            names[old_name].append(name)
        ties = ((old_name, old_name) for old_name in list(names))
        return {
            (source, target)
            for a, b in (*self.old_pairs, *ties)
            for source in (a, *names[a])
            for target in (b, *names[b])
        }


def baseline_record(pairs: Collection[Pair], cycles: Cycles, coverage: Coverage) -> Record:
    gone, come = _vanished(pairs, cycles.view, coverage), ends(cycles.pairs) - ends(pairs)
    return _match(Side(pairs, gone), Side(cycles.pairs, come), cycles.view)


def base_record(base: LevelView, cycles: Cycles, coverage: Coverage) -> Record:
    view = cycles.view
    pairs = {pair for graph in base.tangled.values() for pair in cyclic_pairs(graph)}
    come = {name for name in ends(cycles.pairs) if not base.node(name)}
    old = Side(pairs, _vanished(pairs, view, coverage), base.traits)
    return _match(old, Side(cycles.pairs, come, view.traits), view)


def ends(pairs: Collection[Pair]) -> set[str]:
    return {node for pair in pairs for node in pair}


def _vanished(pairs: Collection[Pair], view: LevelView, coverage: Coverage) -> set[str]:
    return {
        name
        for name in ends(pairs)
        if coverage.reach(view.level, name) is not Reach.ELSEWHERE and not view.node(name)
    }


def _match(old: Side, new: Side, view: LevelView) -> Record:
    old_names = match_renames(old, new, are_paths=view.level != "type")
    if view.level == "type" and old.pairs and new.changed:
        # `type Old = New` is Go's way to rename by degrees; the two names then count as one.
        known = ends(old.pairs)
        aliases = {
            alias: name for alias, name in view.inventory.aliases().items() if alias in known
        }
        for alias, target in sorted(view.pairs) if aliases else ():
            if aliases.get(alias) == target.rpartition(".")[2] and target in new.changed:
                old_names.setdefault(target, alias)
    return Record(old.pairs, old_names)
