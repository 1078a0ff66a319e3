"""How strongly two declarations belong together. Integers, so that every machine agrees."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import isqrt

from godeps.analysis.cycles.tangles import Pair
from godeps.graph import Edge
from godeps.split.model.member_uses import member_uses
from godeps.split.model.name_words import file_stem, telling_words, words_of
from godeps.split.model.package import PackageModel, is_exported

Link = tuple[str, str, int]

REFERENCE = 100
"""One mention of an exported name that nothing else mentions."""
_UNEXPORTED = 200
_COMPANION = 1200
_MEMBER = 150
_IMPLEMENTS = 60
_SEALED = 300
_FILE = 320
_FILE_FAMILY = 40
_STEM = 40
_NEIGHBOURS = 8
_CONSTRUCTING = ("new", "make", "must", "open", "parse")


def affinities(model: PackageModel) -> Counter[Pair]:
    """By sorted pair."""
    head = model.heads
    heads = [name for name in model.decls if head[name] == name]
    total: Counter[Pair] = Counter()
    for a, b, weight in (
        *_by_reference(model, head),
        *_by_member(model),
        *_by_interface(model),
        *_by_place(model, heads),
        *_by_stem(heads),
    ):
        if head[a] != head[b]:
            total[min(head[a], head[b]), max(head[a], head[b])] += weight
    return total


def _by_reference(model: PackageModel, head: Mapping[str, str]) -> Iterator[Link]:
    mentions: Counter[Pair] = Counter()
    companions = set()
    for edge in model.references:
        mentions[head[edge.source], head[edge.target]] += edge.weight
        if _is_companion(model, edge):
            companions.add((head[edge.source], head[edge.target]))
    users = Counter(target for _, target in mentions)
    for (source, target), count in mentions.items():
        # That everything uses a name says little about where any of its users belongs.
        weight = REFERENCE if is_exported(target) else _UNEXPORTED
        yield source, target, isqrt(weight * weight * min(count, 4) // users[target])
    yield from ((source, target, _COMPANION) for source, target in sorted(companions))
    # `NewMatrix` may return a `Node`: with no namesake, it leans to each type in its signature.
    placed = {source for source, _ in companions}
    for edge in model.references:
        is_constructor = words_of(edge.source)[:1] == ["new"] and edge.source not in placed
        if is_constructor and "signature" in edge.kinds:
            yield edge.source, edge.target, _COMPANION // 4


def _is_companion(model: PackageModel, edge: Edge) -> bool:
    """Whether the source exists for the target's sake, as a constructor does for its type."""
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
        and verb in _CONSTRUCTING
        and (set(words_of(edge.target)[-1:]) <= set(rest) or (verb == "new" and not rest))
    )


def _by_member(model: PackageModel) -> Iterator[Link]:
    shared = Counter((use.user, use.likely) for use in member_uses(model) if use.likely)
    users = Counter(owner for _, owner in shared)
    for (user, owner), count in shared.items():
        yield user, owner, isqrt(_MEMBER * _MEMBER * count // isqrt(users[owner]))


def _by_interface(model: PackageModel) -> Iterator[Link]:
    implementers = Counter(interface for _, interface in model.implements)
    for name, interface in model.implements:
        weight = _SEALED if model.declares.get(interface) else _IMPLEMENTS
        yield name, interface, isqrt(weight * weight // implementers[interface])


def _by_place(model: PackageModel, names: Iterable[str]) -> Iterator[Link]:
    files, families = defaultdict(list), defaultdict(list)
    for node in sorted((model.decls[n] for n in names), key=lambda n: (n.file, n.line, n.name)):
        files[node.file].append(node.name)
        families["".join(words_of(file_stem(node.file))[:1])].append(node.name)
    for groups, weight in (files.values(), _FILE), (families.values(), _FILE_FAMILY):
        for group in groups:
            yield from _among(group, weight)


def _by_stem(names: Iterable[str]) -> Iterator[Link]:
    stems = defaultdict(list)
    for name in names:
        for word in dict.fromkeys(telling_words(name.partition("@")[0])):
            stems[word].append(name)
    for group in stems.values():
        yield from _among(group, _STEM)


def _among(group: Sequence[str], weight: int) -> Iterator[Link]:
    """Spread each member's weight over its neighbours, since all pairs would be too many."""
    share = weight // max(1, min(len(group) - 1, 2 * _NEIGHBOURS))
    for position, name in enumerate(group):
        for other in group[position + 1 : position + 1 + _NEIGHBOURS]:
            yield name, other, share
