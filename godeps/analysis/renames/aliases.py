"""Follows renames by alias: `type Old = New` makes the two names one type."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.multimap import multimap
from godeps.analysis.renames.matching import links

Aliases = Mapping[str, str]
"""The node that each alias stands for."""


def resolved(aliases: Aliases) -> dict[str, str]:
    """Map each alias to the end of its chain. A loop of aliases ends at one of its members."""
    end_of: dict[str, str] = {}
    for node in sorted(aliases):
        chain = set()
        while node in aliases and node not in end_of and node not in chain:
            chain.add(node)
            node = aliases[node]
        end_of.update(dict.fromkeys(chain, end_of.get(node, node)))
    return {alias: end for alias, end in end_of.items() if alias != end}


def substituted(pair: Pair, names: Mapping[str, str]) -> Pair:
    return names.get(pair[0], pair[0]), names.get(pair[1], pair[1])


def contracted(pairs: Iterable[Pair], aliases: Aliases) -> set[Pair]:
    """Replace each resolved alias by its node, and drop the edges between two names of one node."""
    ends = ((pair, substituted(pair, aliases)) for pair in pairs)
    return {(a, b) for pair, (a, b) in ends if a != b or pair[0] == pair[1]}


def possible_aliases(pairs: Iterable[Pair]) -> dict[str, str]:
    """Map each node that has just one outgoing edge, as an alias does, to that edge's target."""
    targets = multimap(pairs)
    return {source: found[0] for source, found in targets.items() if len(found) == 1}


def infer_removed_aliases(old: set[Pair], gone: Collection[str], new: set[Pair]) -> dict[str, str]:
    """Map each node that is gone to the neighbour that took over its edges, if there is one.

    This is for a baseline, which does not say what was an alias. Of two names for one type either
    may be the one that stays, so the node that is gone may be the alias or its target.
    """
    possible = possible_aliases(old)
    last_of = resolved({a: b for a, b in possible.items() if a in gone and b in gone})
    neighbours = defaultdict(list)
    for alias, target in sorted(possible.items()):
        if (alias in gone) != (target in gone):
            lost, kept = (alias, target) if alias in gone else (target, alias)
            neighbours[last_of.get(lost, lost)].append(kept)
    had, gained = links(contracted(old, last_of)), links(new - old)
    found = {}
    for lost, candidates in neighbours.items():
        taken_over, kept = max((len(had[lost] & gained[node]), node) for node in candidates)
        if taken_over:
            found[lost] = kept
    return found | {node: found[last] for node, last in last_of.items() if last in found}
