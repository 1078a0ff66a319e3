"""Names each part after what sets it apart, with a name that its importers can use."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import count, pairwise
from math import isqrt

from godeps.golang.scan.lexical import KEYWORDS
from godeps.golang.stdlib.packages import is_standard_package
from godeps.golang.stdlib.universe import UNIVERSE
from godeps.split.model.name_words import file_stem, is_descriptive, words_of
from godeps.split.model.package import PackageModel
from godeps.split.model.unrelated_groups import unrelated_groups

_SPECIAL_TO_GO = ("documentation", "init", "internal", "main", "testdata", "vendor")
_RESERVED = UNIVERSE.union(KEYWORDS.split("|"), _SPECIAL_TO_GO)
_LONGEST = 14
_MAIN_FILE_SHARE = 0.5
_CORE_SHARE = 0.15
_BROAD_SHARE = 0.3


def name_parts(
    whole: PackageModel, groups: Sequence[Sequence[str]], product: PackageModel | None = None
) -> list[str]:
    """Return a distinct package name for each part, given the members of each.

    `product` is the package without its tests and their helpers, after which no part is named.
    """
    model = product or whole
    parts = [[name for name in members if name in model.decls] for members in groups]
    weights = [_word_weights(model, members) for members in parts]
    everywhere: Counter[str] = sum(weights, Counter())
    broad = [_broad_words(model, members) for members in parts]
    shadows = _shadowing_names(whole, groups)
    taken = {*_RESERVED, *model.imports, *whole.decls, model.name}
    names = {i: "main" for i, members in enumerate(parts) if model.entry_point in members}
    texts = {text for node in model.decls.values() for text in (node.name, file_stem(node.file))}
    seen = {phrase for text in texts for phrase in _phrases(text)}
    types = [words_of(name) for name in model.decls if model.is_type(name)]
    nouns = {word for words in types for word in (*(words[1:] or words), "".join(words[-2:]))}
    # A word ranks higher the more of this part it describes, and the less of the others.
    from_words = sorted(
        (-weight * weight * merit / (everywhere[word] * size), part, word, name)
        for part, (own, size) in enumerate(zip(weights, map(model.size_of, parts), strict=True))
        for word, weight in own.items()
        if word in broad[part]
        for name, merit in _spellings(word, model.name, seen, word in nouns)
    )
    from_files = sorted(
        (-share, part, word, name)
        for part, members in enumerate(parts)
        for share, word, name in _file_names(model, members)
    )
    mixed = {part for part, members in enumerate(parts) if unrelated_groups(model, members)}
    words = set()
    for _, part, word, name in (*from_files, *from_words):
        is_free = word not in words and name not in taken and name not in shadows[part]
        if part not in names and part not in mixed and is_free and not is_standard_package(name):
            names[part] = name
            taken.add(name)
            words.add(word)
    for part in sorted(set(range(len(parts))) - names.keys()):
        numbered = (f"misc{number}" if number > 1 else "misc" for number in count(1))
        names[part] = next(n for n in numbered if n not in taken and n not in shadows[part])
        taken.add(names[part])
    return [names[part] for part in range(len(parts))]


def _file_names(model: PackageModel, members: Sequence[str]) -> Iterator[tuple[float, str, str]]:
    """Yield (score, word, name) for each name that the part's main files suggest."""
    held, whole = model.size_by_stem(members), model.size_by_stem(model.decls)
    for stem, size in held.items():
        if 2 * size <= whole[stem]:
            continue
        share, words = size / held.total(), words_of(stem)
        if stem == model.name:
            if share >= _CORE_SHARE:
                yield 1, stem, "core"
        elif share >= _MAIN_FILE_SHARE and words and all(map(is_descriptive, words)):
            word = "".join(words)
            spellings = [word] if word.endswith(("s", "ed", "ing")) else [word, _plural(word)]
            usable = (name for name in spellings if len(name) <= _LONGEST)
            yield from ((share / n, _singular(word), name) for n, name in enumerate(usable, 1))


def _spellings(
    word: str, package: str, seen: Collection[str], is_noun: bool
) -> list[tuple[str, int]]:
    """Return the package names that a word could give, each with a figure of merit.

    Go's custom is the plural where variables would take the singular, as in `bytes` and `errors`.
    """
    spellings = {f"{package}{word}".lower(): 2}
    if is_noun and not word.endswith(("s", "ed", "ing")):
        spellings[_plural(word)] = 7
    spellings[word if word in seen else f"{word}s"] = 10
    return [(n, merit) for n, merit in spellings.items() if len(n) <= _LONGEST and n.isascii()]


def _word_weights(model: PackageModel, members: Sequence[str]) -> Counter[str]:
    """Weigh each word in the part's names and file names by how much of the part it describes."""
    weights: Counter[str] = Counter()
    for name in members:
        node = model.decls[name]
        weight = model.size_of([name]) * isqrt(isqrt(16 * (1 + model.users[name])))
        for word, score in _phrases("" if model.is_nameless(name) else name).items():
            weights[_singular(word)] += weight * score * (3 if model.is_type(name) else 1)
        for word, score in _phrases(file_stem(node.file)).items():
            weights[_singular(word)] += weight * score * 2
    return +weights


def _broad_words(model: PackageModel, members: Sequence[str]) -> set[str]:
    """Return the words whose declarations, with their neighbours, cover much of the part."""
    near = {name: {name} for name in members}
    for edge in model.references:
        if edge.source in near and edge.target in near:
            near[edge.source].add(edge.target)
            near[edge.target].add(edge.source)
    covered: dict[str, set[str]] = defaultdict(set)
    for name in members:
        for text in name.partition("@")[0], file_stem(model.decls[name].file):
            for word in _phrases(text):
                covered[_singular(word)] |= near[name]
    least = _BROAD_SHARE * model.size_of(members)
    return {word for word, names in covered.items() if model.size_of(names) >= least}


def _phrases(name: str) -> dict[str, int]:
    """Score each descriptive word of a name, and each two in a row.

    The last word scores above the other single words, since it says what the thing is.
    """
    words = words_of(name)
    score = {word: 3 for word in words if is_descriptive(word)}
    if words and is_descriptive(words[-1]):
        score[words[-1]] = 4
    for first, second in pairwise(words):
        if is_descriptive(first) and is_descriptive(second):
            score[first + second] = 5
    return score


def _singular(word: str) -> str:
    is_plural = len(word) > 3 and word[-1] == "s" and not word.endswith(("ss", "us", "is", "ies"))
    return word[:-1] if is_plural else word


def _plural(word: str) -> str:
    if word.endswith(("x", "ch", "sh")):
        return f"{word}es"
    return f"{word[:-1]}ies" if word[-1] == "y" and word[-2] not in "aeiou" else f"{word}s"


def _shadowing_names(model: PackageModel, parts: Sequence[Sequence[str]]) -> dict[int, set[str]]:
    """For each part, return the identifiers in its users' code, which would shadow its import."""
    part_of = {name: number for number, members in enumerate(parts) for name in members}
    shadows: dict[int, set[str]] = defaultdict(set)
    for edge in model.references:
        if (part := part_of[edge.target]) != part_of[edge.source]:
            for member in {site.member for site in edge.sites}:
                shadows[part].update(model.identifiers.get((edge.source, member), ()))
    return shadows
