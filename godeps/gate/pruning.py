"""Sorts a baseline's entries into those that stay, in today's names, and those that are stale."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.multimap import multimap
from godeps.architecture.rules.marks import Marks, is_covered
from godeps.baseline.format import Comment, Entry, merge_comments
from godeps.gate.acceptance import Accepted
from godeps.gate.checks.base import MarksByPair


def prune(
    check: str,
    entries: Mapping[Entry, Comment],
    accepted: Accepted,
    needed: MarksByPair,
    undecided: Collection[Pair],
) -> tuple[dict[Entry, Comment], list[Entry]]:
    """Return the entries to keep, each with its comment, and the stale ones.

    `needed` are today's edges that would fail without an entry. An `undecided` entry stays as it
    is, because the run did not read all the code that may need it.
    """
    listed = multimap((entry.pair, entry) for entry in entries)
    kept: dict[Entry, Comment] = {}
    successors: dict[Entry, list[Entry]] = defaultdict(list)
    for pair in sorted(needed.keys() & accepted.origins.keys()):
        olds = [entry for origin in accepted.origins[pair] for entry in listed[origin]]
        if not olds:
            kept.update((Entry(check, *pair, marks), Comment()) for marks in needed[pair])
        for old in olds:
            if old.pair != pair or pair not in undecided:
                tight = _tightened(old.marks, needed[pair], [other.marks for other in olds])
                successors[old] += (Entry(check, *pair, marks) for marks in tight)
    stale = []
    for entry, comment in sorted(entries.items()):
        if not (found := successors[entry] + [entry] * (entry.pair in undecided)):
            stale.append(entry)
        for successor in found:
            kept[successor] = merge_comments(kept.get(successor, Comment()), comment)
    return kept, stale


def _tightened(old: Marks, today: Collection[Marks], listed: Collection[Marks]) -> list[Marks]:
    """Return what becomes of an entry's marks. `listed` has those of all entries of its pair."""
    if weaker := [marks for marks in today if is_covered(marks, [old])]:
        return weaker
    # The violation got worse. The entry joins one that accepts that, or waits for `--accept-new`.
    worse = [marks for marks in today if is_covered(old, [marks])]
    return [marks for marks in worse if is_covered(marks, listed)] or [old] * bool(worse)
