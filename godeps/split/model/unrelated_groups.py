"""Detects a part that is a mix of unrelated groups, each too small to be a part of its own."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from godeps.analysis.cycles.tangles import tangles
from godeps.split.model.name_words import descriptive_words, file_stem
from godeps.split.model.package import PackageModel

_DOMINANT_SHARE = 0.6


def unrelated_groups(model: PackageModel, members: Sequence[str]) -> list[list[str]]:
    """Return the groups of a part that have nothing to do with each other, the smallest first.

    The list is empty if one group or one file makes up most of the part.
    """
    if not members:
        return []
    inside = set(members)
    pairs = [(e.source, e.target) for e in model.references] + list(model.implements)
    pairs += (pair for _, names in model.must_links for pair in pairwise(names))
    held, whole = model.size_by_stem(members), model.size_by_stem(model.decls)
    by_file_word = defaultdict(list)
    for name in members:
        # A file's name relates declarations only if this part holds most of that file.
        stem = file_stem(model.decls[name].file)
        for word in descriptive_words(stem) if 2 * held[stem] > whole[stem] else ():
            by_file_word[word].append(name)
    pairs += (pair for names in by_file_word.values() for pair in pairwise(names))
    groups = tangles(p for a, b in pairs if a != b and {a, b} <= inside for p in ((a, b), (b, a)))
    groups += ([name] for name in inside.difference(*groups))
    groups.sort(key=lambda group: (model.size_of(group), group))
    # A part that comes mostly from one file has a topic, even if no reference connects it.
    files = [size for stem, size in held.items() if descriptive_words(stem)]
    shares = [model.size_of(groups[-1]), *files]
    return groups if max(shares) < _DOMINANT_SHARE * held.total() else []
