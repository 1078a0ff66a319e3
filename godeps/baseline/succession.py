"""Finds the entry that takes the place of a dropped one, so that its comment can go there.

This is no evidence of a rename, and accepts nothing.
"""

import re
from collections.abc import Callable, Collection, Hashable, Iterable
from posixpath import commonpath

from godeps.analysis.multimap import multimap
from godeps.baseline.format import Entry


def heirs(dropped: Collection[Entry], added: Collection[Entry]) -> dict[Entry, list[Entry]]:
    """Return the added entries that plainly replace each dropped one, for those that have any."""
    # The same ends, under other marks, another level, or a rule that was renamed or split.
    same_ends = _grouped(added, lambda entry: (entry.is_of_a_rule, entry.pair))
    found = {
        old: [new for new in news if new.check == old.check] or news
        for old in dropped
        if (news := same_ends.get((old.is_of_a_rule, old.pair)))
    }
    for key in _KEYS:
        taken = {new for news in found.values() for new in news}
        candidates = _grouped((new for new in added if new not in taken), key)
        for value, olds in _grouped((old for old in dropped if old not in found), key).items():
            news = candidates.get(value, [])
            is_unique = len({e.pair for e in olds}) == len({e.pair for e in news}) == 1
            if is_unique and _may_be_one_target(olds[0], news[0]):
                found.update(dict.fromkeys(olds, news))
    return found


def _last_name(node: str) -> str:
    return re.split(r"[./]", node)[-1]


_KEYS: tuple[Callable[[Entry], Hashable], ...] = (
    lambda entry: (entry.check, _last_name(entry.source), _last_name(entry.target)),
    lambda entry: (entry.check, entry.target or entry.source),
    lambda entry: (entry.check, entry.source),
)
"""What stays when both ends move, when the source is renamed, and when the target is."""


def _may_be_one_target(old: Entry, new: Entry) -> bool:
    """The reason to import one library is none to import another from the same host."""
    if not old.is_of_a_rule or _last_name(old.target) == _last_name(new.target):
        return True
    shared = commonpath([old.target.lstrip("/"), new.target.lstrip("/")])
    return "/" in shared or (bool(shared) and "." not in shared)


def _grouped(
    entries: Iterable[Entry], key: Callable[[Entry], Hashable]
) -> dict[Hashable, list[Entry]]:
    return multimap((key(entry), entry) for entry in entries)
