"""Gives a diff the shape of its JSON."""

from dataclasses import dataclass

from godeps.analysis.diff.api_changes import ApiChange
from godeps.analysis.diff.difference import Difference, EdgeChanges
from godeps.analysis.diff.review import Review
from godeps.graph import Edge


@dataclass(frozen=True)
class _Implements:
    gained: tuple[Edge, ...]
    lost: tuple[Edge, ...]


@dataclass(frozen=True)
class _Answer(Difference):
    imports: EdgeChanges
    api: tuple[dict[str, object], ...]
    implements: _Implements
    moved_packages: tuple[dict[str, str], ...]
    tags: tuple[dict[str, str], ...]
    upward: EdgeChanges
    unlinked: tuple[dict[str, object], ...]


def as_answer(review: Review) -> Difference:
    """Return a dataclass whose fields are the JSON's keys."""
    return _Answer(
        **vars(review.difference),
        imports=review.imports,
        api=tuple(map(_api_change, review.api)),
        implements=_Implements(review.implements.added, review.implements.removed),
        moved_packages=tuple({"old": a, "new": b} for a, b in sorted(review.moves.items())),
        tags=tuple(
            {"id": tag.id, "member": tag.member, "old": tag.old, "new": tag.new}
            for tag in review.tags
        ),
        upward=review.upward,
        unlinked=tuple({k: v for k, v in one._asdict().items() if v} for one in review.unlinked),
    )


def _api_change(found: ApiChange) -> dict[str, object]:
    what = {"id": found.id, "member": found.member, "change": found.change}
    where = {"build": found.build} if found.build else {}
    return {
        **what,
        "old": found.old_text,
        "new": found.new_text,
        "breaking": found.is_breaking,
        **where,
    }
