"""Gives a diff the shape of its JSON."""

from dataclasses import dataclass

from godeps.analysis.diff.difference import Difference, EdgeChanges
from godeps.analysis.diff.review import Review
from godeps.graph import Edge


@dataclass(frozen=True)
class _ApiChange:
    id: str
    member: str | None
    change: str
    old: str
    new: str


@dataclass(frozen=True)
class _Implements:
    gained: tuple[Edge, ...]
    lost: tuple[Edge, ...]


@dataclass(frozen=True)
class _Answer(Difference):
    imports: EdgeChanges
    api: tuple[_ApiChange, ...]
    implements: _Implements
    moved_packages: tuple[dict[str, str], ...]


def as_answer(review: Review) -> Difference:
    """Return a dataclass whose fields are the JSON's keys."""
    return _Answer(
        **vars(review.difference),
        imports=review.imports,
        api=tuple(_ApiChange(c.id, c.member, c.change, c.old_text, c.new_text) for c in review.api),
        implements=_Implements(review.implements.added, review.implements.removed),
        moved_packages=tuple({"old": a, "new": b} for a, b in sorted(review.moves.items())),
    )
