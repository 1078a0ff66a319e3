"""Sorts a baseline's entries into those that stay, in today's names, and those that are stale."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from godeps.analysis.cycles.tangles import Pair
from godeps.gate.acceptance import Accepted
from godeps.gate.baseline import Comment, merge_comments


def prune(
    comments: Mapping[Pair, Comment],
    accepted: Accepted,
    needed: set[Pair],
    undecided: Collection[Pair],
) -> tuple[dict[Pair, Comment], list[Pair]]:
    """Return the entries to keep, each with its comment, and the stale ones.

    `needed` are today's edges that would fail without an entry. An `undecided` entry stays as it
    is, because the run did not read all the code that may need it.
    """
    kept = {pair: Comment() for pair in sorted(needed & accepted.pairs())}
    renamed: dict[Pair, list[Pair]] = defaultdict(list)
    for pair in kept:
        for origin in accepted.origins[pair]:
            renamed[origin].append(pair)
    stale = []
    for pair, comment in sorted(comments.items()):
        if not (successors := renamed[pair] + [pair] * (pair in undecided)):
            stale.append(pair)
        for successor in successors:
            kept[successor] = merge_comments(kept.get(successor, Comment()), comment)
    return kept, stale
