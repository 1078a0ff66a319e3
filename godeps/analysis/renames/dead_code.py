"""Matches unused declarations that are gone with those that are new. They have no users to tell."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import NamedTuple

from godeps.analysis.renames.candidates import grouped, nearby_pairs
from godeps.analysis.renames.name_similarity import is_variant

_TOKEN = re.compile(r"(?:\w+\.)?(\w+|\S)")
"""A move to another package adds and drops qualifiers."""


class Dead(NamedTuple):
    """An unused declaration that only one of two revisions has."""

    package: str
    name: str
    """This is `Name` or `Type.Member`."""
    has_lone_owner: bool
    """This is true for a member whose type the other revision lacks too."""
    text: str = ""
    """A baseline has none."""


def match_dead_code(olds: Mapping[str, Dead], news: Mapping[str, Dead]) -> dict[str, str]:
    """Return the old id of each new one that is an old declaration, renamed or moved."""
    found: dict[str, str] = {}

    def match(old_key: Callable[[Dead], Hashable], new_key: Callable[[Dead], Hashable]) -> None:
        for was, now in _groups(olds, news, found, old_key, new_key):
            found.update(zip(now, was, strict=False))

    match(partial(_shape, _names(olds)), partial(_shape, _names(news)))
    match(_name, _name)
    match(_member_of_lone_type, _member_of_lone_type)
    for was, now in _groups(olds, news, found, _home, _home):
        alike = [
            p for p in nearby_pairs(was, now) if is_variant(_last(olds[p[0]]), _last(news[p[1]]))
        ]
        rivals = Counter(key for pair in alike for key in pair)
        found.update((new, old) for old, new in alike if rivals[old] == rivals[new] == 1)
    return found


def _groups(
    olds: Mapping[str, Dead],
    news: Mapping[str, Dead],
    found: Mapping[str, str],
    old_key: Callable[[Dead], Hashable],
    new_key: Callable[[Dead], Hashable],
) -> list[tuple[list[str], list[str]]]:
    """Group what is not yet matched. The key None stands for no group."""
    left = sorted(olds.keys() - found.values()), sorted(news.keys() - found.keys())
    keys = (lambda was: old_key(olds[was]) or was), (lambda now: new_key(news[now]) or now)
    return list(grouped(*left, *keys))


def _names(side: Mapping[str, Dead]) -> set[str]:
    owners = (dead.name.partition(".")[0] for dead in side.values() if dead.has_lone_owner)
    return {*map(_last, side.values()), *owners}


def _shape(changed: set[str], dead: Dead) -> Hashable:
    """Return the text with blanks for the names that changed."""
    tokens = [*dead.name.split("@")[0].split("."), *_TOKEN.findall(dead.text)]
    return tuple("" if token in changed else token for token in tokens) if dead.text else None


def _name(dead: Dead) -> Hashable:
    return (dead.name,)


def _member_of_lone_type(dead: Dead) -> Hashable:
    return (dead.package, _last(dead)) if dead.has_lone_owner else None


def _home(dead: Dead) -> Hashable:
    return dead.package, dead.name.partition("@")[0].rpartition(".")[0]


def _last(dead: Dead) -> str:
    return dead.name.partition("@")[0].rpartition(".")[2]
