"""Works out the entries of the next baseline, and a place for each comment of the last one."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from godeps.analysis.multimap import multimap
from godeps.architecture.rules.marks import is_covered
from godeps.baseline.format import VERSION, Baseline, Comment, Entry, FreeComment, merge_comments
from godeps.baseline.succession import heirs


class Rewritten(NamedTuple):
    """What a run of `godeps baseline` makes of the entries."""

    entries: dict[Entry, Comment]
    free: tuple[FreeComment, ...]
    waiting: list[Entry]
    """Stale entries that stay, since `--accept-new` will hand their comments on."""
    paid: set[Entry]
    """Stale entries that go together with their comments."""


def rewrite(
    old: Baseline,
    kept: Mapping[Entry, Comment],
    dropped: Mapping[Entry, Comment],
    new: Sequence[Entry],
    checks: Collection[str],
    accept_new: bool,
) -> Rewritten:
    """Only the reason for a debt that is plainly paid goes with its entry.

    `checks` are the names of the checks that still exist.
    """
    entries, waiting, paid, free = dict(kept), [], set(), list(old.free)
    if accept_new:
        entries = without_weaker({**dict.fromkeys(new, Comment()), **kept})
    successors = heirs(dropped, new)
    # A rule may also have become part of one that has its entries already.
    of_former_checks = [e for e in dropped if e.check not in checks and e not in successors]
    merged = {
        e: [k for k in its if k.pair == e.pair]
        for e, its in heirs(of_former_checks, entries).items()
    }
    growing = {entry.check for entry in new}
    for entry, comment in dropped.items():
        if entry in successors and not accept_new:
            if comment.lines:
                entries[entry] = comment
                waiting.append(entry)
        elif found := successors.get(entry) or merged.get(entry):
            entries.update((heir, merge_comments(entries[heir], comment)) for heir in found)
        elif comment.lines and (
            old.version < VERSION or entry.check in growing or entry.check not in checks
        ):
            free.append(FreeComment((_caption(entry), *comment.lines)))
        else:
            paid.add(entry)
    return Rewritten(entries, tuple(free), waiting, paid)


def without_weaker(entries: Mapping[Entry, Comment]) -> dict[Entry, Comment]:
    """Fold each entry into a worse one with the same ends, if there is one."""
    worst_first = sorted(entries, key=lambda entry: len(entry.marks))
    alike = multimap(((entry.check, entry.pair), entry) for entry in worst_first)
    found: dict[Entry, Comment] = {}
    for its in alike.values():
        for entry in its:
            worst = next(other for other in its if is_covered(entry.marks, [other.marks]))
            found[worst] = merge_comments(found.get(worst, Comment()), entries[entry])
    return found


def _caption(entry: Entry) -> str:
    """Say what a comment was about, in words that nobody takes for an entry."""
    what = str(entry).removeprefix("rule ").replace(" ", ": ", 1).replace(" -> ", " to ")
    return f"# On a former entry of {what}"
