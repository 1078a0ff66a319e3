"""Traces today's flagged edges back to old ones, through renames and type aliases."""

from collections.abc import Callable, Collection, Mapping

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.multimap import multimap
from godeps.analysis.renames.aliases import Aliases, contracted, resolved, substituted
from godeps.analysis.renames.name_similarity import unversioned
from godeps.gate.checks.base import Check
from godeps.gate.snapshot import LevelGraphs


class FlaggedEdges:
    """The flagged edges of one revision, with each type under one name."""

    def __init__(self, flagged: Collection[Pair], aliases: Aliases) -> None:
        self.flagged = flagged
        self.aliases = resolved(aliases)
        self.pairs = contracted(flagged, self.aliases)
        self.nodes = {node for pair in self.pairs for node in pair}

    @classmethod
    def of(cls, check: Check) -> "FlaggedEdges":
        """Take what a check flags, and the aliases of its revision."""
        aliases = dict(check.graphs.aliases)
        for source, target in check.flagged:
            if aliases.get(source, target) != target:  # As in `type Items = List[Item]`.
                del aliases[source]
        return cls(check.flagged, aliases)


def renamed_by_alias(
    old: FlaggedEdges, new: FlaggedEdges, existed: Callable[[str], bool], now: LevelGraphs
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


def origins_of(
    old: FlaggedEdges, new: FlaggedEdges, old_names: Mapping[str, str]
) -> dict[Pair, list[Pair]]:
    """Return the old edges that each of today's continues, for those that are accepted."""
    by_ends = multimap((substituted(pair, old.aliases), pair) for pair in sorted(old.flagged))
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


def upgrades(
    old: FlaggedEdges, check: Check, old_names: Mapping[str, str], accepted: Collection[Pair]
) -> dict[Pair, list[Pair]]:
    """Return the origins of the edges to an outside package that changed its major version.

    Each source upgrades on its own, and one that keeps the old version has gained an edge.
    """
    outside = check.outside_nodes(check.flagged)
    today = {(old_names.get(a, a), b): (a, b) for a, b in sorted(check.flagged) if b in outside}
    dropped = {(a, unversioned(b)): (a, b) for a, b in sorted(old.flagged) if (a, b) not in today}
    return {
        pair: [was]
        for (source, target), pair in today.items()
        if pair not in accepted and (was := dropped.pop((source, unversioned(target)), None))
    }


def pass_on_alias_edges(old: FlaggedEdges, origins: dict[Pair, list[Pair]]) -> None:
    """Keep the baseline's comment on `Alias -> Type` once `User -> Alias` is `User -> Type`.

    The alias's edge has then left the cycle, so it becomes one more origin of the user's edge.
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
