"""Compares the names of nodes, as evidence that one is another renamed."""

import re
from functools import cache

from godeps.analysis.identifier_words import find_words

# A number is a word of its own, so that Cart2 has the words of Cart.
_RUNS = r"\d+|\D+"
# A prefix or a suffix that is longer than this is not looked for.
_LONGEST_AFFIX = 24


def short_name(node: str, is_path: bool) -> str:
    """Return the id without its package or folder."""
    if is_path:
        return re.sub(r"/v\d+$", "", node).rpartition("/")[2]
    return node.partition("@")[0].rpartition(".")[2]


def unversioned(node: str) -> str:
    """Return an id without the major version in its path, such as `/v5` or `.v3`."""
    return re.sub(r"[./]v\d+(?![^./])", "", node)


def parent(node: str, is_path: bool) -> str:
    """Return the package or folder that holds the node."""
    return node.rpartition("/" if is_path else ".")[0]


def is_variant(one: str, other: str) -> bool:
    """Tell whether one name is a longer form of the other, as ShoppingCart is of Cart.

    Case and underscores do not count.
    """
    return (
        words(one) <= words(other)
        or words(other) <= words(one)
        or folded(one) in stems(other)
        or folded(other) in stems(one)
    )


def affix(one: str, other: str) -> str:
    """Return the prefix or suffix that one name has more than the other, folded, or else ""."""
    short, long = sorted((folded(one), folded(other)), key=len)
    rest = long.removesuffix(short) if long.endswith(short) else long.removeprefix(short)
    return rest if rest != long else ""


@cache
def folded(name: str) -> str:
    return name.replace("_", "").lower()


@cache
def words(name: str) -> frozenset[str]:
    return frozenset([word[0].lower() for word in find_words(name, _RUNS)] or [name.lower()])


@cache
def stems(name: str) -> frozenset[str]:
    """Return the folded name, whole and without each prefix or suffix that it may have."""
    starts = [word.start() for word in find_words(name, _RUNS)]
    # Two acronyms run together, as in PBURL, so any capital may start a word.
    cuts = {*starts, *(i for i, letter in enumerate(name) if letter.isupper())}
    found = [name, *(name[cut:] for cut in cuts if cut <= _LONGEST_AFFIX)]
    found += [name[:cut] for cut in cuts if len(name) - cut <= _LONGEST_AFFIX]
    found += [name[starts[1] : starts[-1]]] if starts[2:] else []
    return frozenset(map(folded, found)) - {""}


def common_ends(one: str, other: str) -> int:
    """Count the letters that both have at the start and at the end, whatever their case."""
    one, other = folded(one), folded(other)
    return common_start(one, other) + common_start(one[::-1], other[::-1])


def common_start(one: str, other: str) -> int:
    """Count the letters that both have at the start."""
    differences = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
