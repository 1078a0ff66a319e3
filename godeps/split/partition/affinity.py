"""Scores how strongly two declarations belong together.

References count most: more for unexported names, less for names that everything uses, and most of
all from a companion, such as a constructor, to what it serves. Unexported members, implemented
interfaces, shared files and shared words add to that. Scores are integers, so that every machine
agrees.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import isqrt

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.multimap import multimap
from godeps.graph import Edge
from godeps.split.model.name_words import descriptive_words, file_stem, words_of
from godeps.split.model.package import PackageModel, is_exported

_WeightedPair = tuple[str, str, int]

REFERENCE = 100
"""The scale of all scores: one mention of an exported name that nothing else mentions."""
_UNEXPORTED = 200
_COMPANION = 1200
_MEMBER = 150
_IMPLEMENTS = 60
_SEALED = 300
_FILE = 320
_FILE_FAMILY = 40
_SHARED_WORD = 40
_NEIGHBOURS = 8
_CONSTRUCTOR_VERBS = ("new", "make", "must", "open", "parse")


def affinities(model: PackageModel) -> Counter[Pair]:
    """Return the affinity of each related pair of declarations, keyed by their sorted names."""
    representative = model.representatives
    representatives = [name for name in model.decls if representative[name] == name]
    total: Counter[Pair] = Counter()
    for a, b, weight in (
        *_by_reference(model),
        *_by_member(model),
        *_by_interface(model),
        *_by_file(model, representatives),
        *_by_word(representatives),
    ):
        if (a := representative[a]) != (b := representative[b]):
            total[min(a, b), max(a, b)] += weight
    return total


def _by_reference(model: PackageModel) -> Iterator[_WeightedPair]:
    representative = model.representatives
    mentions: Counter[Pair] = Counter()
    companions = set()
    for edge in model.references:
        mentions[representative[edge.source], representative[edge.target]] += edge.weight
        if _is_companion(model, edge):
            companions.add((representative[edge.source], representative[edge.target]))
    users = Counter(target for _, target in mentions)
    for (source, target), count in mentions.items():
        # The more users a name has, the less it says about where each of them belongs.
        weight = REFERENCE if is_exported(target) else _UNEXPORTED
        yield source, target, isqrt(weight * weight * min(count, 4) // users[target])
    yield from ((source, target, _COMPANION) for source, target in sorted(companions))
    # A constructor may not be named after its type, as when `NewMatrix` returns a `Node`. It then
    # gets a weaker link to each type in its signature.
    placed = {source for source, _ in companions}
    for edge in model.references:
        is_constructor = words_of(edge.source)[:1] == ["new"] and edge.source not in placed
        if is_constructor and "signature" in edge.kinds:
            yield edge.source, edge.target, _COMPANION // 4


def _is_companion(model: PackageModel, edge: Edge) -> bool:
    """Tell whether the source exists to serve the target, as a constructor serves its type."""
    source, target = model.decls[edge.source], model.decls[edge.target]
    if edge.source.startswith("init@"):
        return target.kind == "var"
    if not model.is_type(edge.target):
        return False
    if model.is_nameless(edge.source):
        return target.kind != "interface"
    if source.kind == "const":
        return True
    verb, *rest = words_of(edge.source) or [""]
    return (
        source.kind == "function"
        and verb in _CONSTRUCTOR_VERBS
        and (set(words_of(edge.target)[-1:]) <= set(rest) or (verb == "new" and not rest))
    )


def _by_member(model: PackageModel) -> Iterator[_WeightedPair]:
    shared = Counter((use.user, use.owner) for use in model.member_uses if use.certain)
    users = Counter(owner for _, owner in shared)
    for (user, owner), count in shared.items():
        yield user, owner, isqrt(_MEMBER * _MEMBER * count // isqrt(users[owner]))


def _by_interface(model: PackageModel) -> Iterator[_WeightedPair]:
    implementers = Counter(interface for _, interface in model.implements)
    for name, interface in model.implements:
        weight = _SEALED if model.declares.get(interface) else _IMPLEMENTS
        yield name, interface, isqrt(weight * weight // implementers[interface])


def _by_file(model: PackageModel, names: Iterable[str]) -> Iterator[_WeightedPair]:
    files, families = defaultdict(list), defaultdict(list)
    for node in sorted((model.decls[n] for n in names), key=lambda n: (n.file, n.line, n.name)):
        files[node.file].append(node.name)
        families["".join(words_of(file_stem(node.file))[:1])].append(node.name)
    for groups, weight in (files.values(), _FILE), (families.values(), _FILE_FAMILY):
        for group in groups:
            yield from _link_neighbours(group, weight)


def _by_word(names: Iterable[str]) -> Iterator[_WeightedPair]:
    words = {name: dict.fromkeys(descriptive_words(name.partition("@")[0])) for name in names}
    by_word = multimap((word, name) for name in words for word in words[name])
    for group in by_word.values():
        yield from _link_neighbours(group, _SHARED_WORD)


def _link_neighbours(group: Sequence[str], weight: int) -> Iterator[_WeightedPair]:
    """Link each member to the next few in the group, since all pairs would be too many."""
    share = weight // max(1, min(len(group) - 1, 2 * _NEIGHBOURS))
    for position, name in enumerate(group):
        for other in group[position + 1 : position + 1 + _NEIGHBOURS]:
            yield name, other, share
