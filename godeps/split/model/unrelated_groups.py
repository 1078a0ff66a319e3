"""Parts made of groups that share nothing but being too small to stand alone."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from godeps.analysis.cycles.tangles import tangles
from godeps.split.model.name_words import file_stem, telling_words
from godeps.split.model.package import PackageModel

_MOST = 0.6


def loose_groups(model: PackageModel, members: Sequence[str]) -> list[list[str]]:
    """The part's unrelated groups, the smallest first; none if one is most of the part."""
    if not members:
        return []
    inside = set(members)
    pairs = [(e.source, e.target) for e in model.references] + list(model.implements)
    pairs += (pair for _, names in model.bonds for pair in pairwise(names))
    held, whole = model.bulk_by_stem(members), model.bulk_by_stem(model.decls)
    kin = defaultdict(list)
    for name in members:
        # A file's name says what the bulk of it is about, not what its crumbs are.
        stem = file_stem(model.decls[name].file)
        for word in telling_words(stem) if 2 * held[stem] > whole[stem] else ():
            kin[word].append(name)
    pairs += (pair for names in kin.values() for pair in pairwise(names))
    groups = tangles(p for a, b in pairs if a != b and {a, b} <= inside for p in ((a, b), (b, a)))
    groups += ([name] for name in inside.difference(*groups))
    groups.sort(key=lambda group: (model.bulk_of(group), group))
    # What comes mostly from one file has a model, even if nothing in it refers to the rest.
    shares = [model.bulk_of(groups[-1]), *(n for stem, n in held.items() if telling_words(stem))]
    return groups if max(shares) < _MOST * held.total() else []
