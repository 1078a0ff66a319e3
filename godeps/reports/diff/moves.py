"""Gives one row to the packages or declarations that moved together."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from godeps.analysis.diff.api_changes import ApiChange
from godeps.analysis.diff.review import Review
from godeps.analysis.multimap import multimap
from godeps.reports.diff.package_names import PackageNames
from godeps.reports.document import Code, Phrase, listed
from godeps.reports.names import location
from godeps.wording import counted

_NAMES = 4
_QUALIFIER = re.compile(r"\b[^\W\d]\w*\.(?=\w)")


class Move(NamedTuple):
    phrase: Phrase
    changes: list[ApiChange]
    """The changes of the API that it stands for. The first one is in the new place."""
    declarations: int = 0
    """It is 0 if whole packages moved."""

    @property
    def is_breaking(self) -> bool:
        return any(change.is_breaking for change in self.changes)

    @property
    def location(self) -> Code:
        first = self.changes[0].entry if self.changes else None
        return location(first.file, first.line) if first else Code()


def split_moves(review: Review, names: PackageNames) -> tuple[list[Move], Review]:
    """Return the moves, and the review without the changes that they stand for."""
    moves = [*_of_packages(review), *_of_declarations(review, names)]
    told = {change for move in moves for change in move.changes}
    ids = {change.id for change in told}
    renames = tuple(r for r in review.difference.renamed_nodes if not {r.old, r.new} <= ids)
    return moves, replace(
        review,
        api=[change for change in review.api if change not in told],
        difference=replace(review.difference, renamed_nodes=renames),
    )


def _of_packages(review: Review) -> Iterator[Move]:
    """The packages that moved along with one folder go together."""
    clauses = {change.package: change for change in review.api if change.is_clause}
    by_folder = defaultdict(list)
    for was, now in review.moves.items():
        old, new = was.split("/"), now.split("/")
        while old[1:] and new[1:] and old[-1] == new[-1]:
            old, new = old[:-1], new[:-1]
        by_folder["/".join(old), "/".join(new)].append((was, now))
    for folders, moved in by_folder.items():
        was, now = (f"{folder}/..." for folder in folders) if moved[1:] else moved[0]
        what = counted(len(moved), "package") if moved[1:] else "a package"
        changes = [clauses[path] for _, path in moved if path in clauses]
        yield Move((f"{what} moved from ", Code(was), " to ", Code(now)), changes)


def _of_declarations(review: Review, names: PackageNames) -> Iterator[Move]:
    whole = [change for change in review.api if not change.member]
    arrivals = multimap(((_name(c), _gist(c.new_text)), c) for c in whole if not c.old)
    pairs: dict[tuple[str, str], list[ApiChange]] = defaultdict(list)
    for went in (change for change in whole if change.old):
        alike = arrivals[_name(went), _gist(went.old_text)]
        heirs = [came for came in alike if _is_move(review, went, came)]
        if len(heirs) == 1:
            pairs[went.package, heirs[0].package] += heirs[0], went
    for (was, now), changes in pairs.items():
        moved = [_name(change) for change in changes[::2]]
        ends = Code(names.package(was)), " to ", Code(names.package(now))
        yield Move((*listed(moved, _NAMES), " moved from ", *ends), changes, len(moved))


def _name(change: ApiChange) -> str:
    return change.id.rpartition(".")[2]


def _gist(text: str) -> str:
    """Names get and lose their qualifiers in a move."""
    return _QUALIFIER.sub("", text)


def _is_move(review: Review, went: ApiChange, came: ApiChange) -> bool:
    """A type's text lacks its members, so it takes more than that to be the same."""
    if not went.old_text.startswith("type "):
        return not went.new
    if went.new:
        return went.is_compatible and " = " in went.new_text
    return review.renamed_types.get(went.id) == came.id
