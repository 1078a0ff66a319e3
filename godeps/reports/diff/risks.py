"""Puts into words what could hurt: one line for each kind, and a list for those that need more."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from godeps.analysis.diff.review import Objection, Review, TagChange, Unused
from godeps.analysis.multimap import multimap
from godeps.golang.syntax.struct_tags import tag_parts
from godeps.graph import Edge
from godeps.reports.diff.api_changes import Row, breaking_items
from godeps.reports.diff.moves import Move
from godeps.reports.diff.package_names import PackageNames
from godeps.reports.document import (
    Block,
    Change,
    Changes,
    Code,
    Heading,
    Phrase,
    Strong,
    joined,
    listed,
    plain_text,
)
from godeps.reports.names import location
from godeps.wording import counted, plural

_ROWS = 20
_NAMES = 3
_LINE = 120
_ACCEPTED = " (added to the baseline)"


class Risk(NamedTuple):
    """All that is of one kind."""

    noun: str
    items: Sequence[tuple[Phrase, Change]]
    """Each has a short name, for a line that lists several."""
    total: int = 0
    """How many there are, where one item may stand for several."""
    where: str = ""
    """It follows the noun."""

    def headline(self) -> Phrase:
        """Tell a lone item in full, and of several as many as fit a line."""
        (name, first), *others = self.items
        start = Strong(counted(self.total or len(self.items), self.noun) + self.where)
        if not others:
            return joined(start, *_at(first), ": ", first.subject)
        names, room = [joined(name, *_at(first))], _LINE - len(plain_text(name))
        for name, _ in others:
            if (room := room - len(plain_text(name)) - 2) < 0:
                break
            names.append(joined(", ", name))
        more = len(self.items) - len(names)
        return joined(start, ": ", *names, f" and {more:,} more" if more else "")

    def details(self) -> Iterator[Block]:
        changes = [change for _, change in self.items]
        if changes[1:] or changes[0].old or changes[0].new:
            yield Heading(plural(self.noun).capitalize() + self.where)
            yield Changes(changes[:_ROWS], len(changes[_ROWS:]))


def _at(change: Change) -> tuple[Phrase, ...]:
    return (" at ", change.location) if change.location else ()


def risks_of(
    review: Review, rows: Sequence[Row], moves: Sequence[Move], names: PackageNames
) -> list[Risk]:
    """Return the kinds that the change has, the gravest first."""
    upward = [_upward(review, edge, names, "") for edge in review.upward.added]
    upward += [_upward(review, edge, names, _ACCEPTED) for edge in review.accepted_upward]
    risks = (
        Risk("upward import", upward),
        Risk("rule violation", [*map(_objection, review.violations)]),
        Risk("new cycle", [*map(_objection, review.cycles)]),
        Risk("breaking change", [*breaking_items(rows, moves, review.removed_packages, names)]),
        Risk("lost implementation", [*_lost(review.broken, names)], len(review.broken)),
        Risk("changed struct tag", [tag_item(change, names) for change in review.tags]),
        Risk("unlinked package", [*_unlinked(review, names)]),
        Risk("newly unused item", [_unused(found, names) for found in review.unused]),
    )
    return [risk for risk in risks if risk.items]


def _item(name: Phrase, subject: Phrase, file: str, line: int) -> tuple[Phrase, Change]:
    return name, Change(subject, location(file, line), "", "")


def _upward(review: Review, edge: Edge, names: PackageNames, remark: str) -> tuple[Phrase, Change]:
    pair = edge.source, edge.target
    lower, upper = review.upward_components.get(pair) or map(names.package, pair)
    why = ", though ", Code(upper), " depends on ", Code(lower)
    arrow = names.arrow(edge)
    return _item(arrow, (arrow, *why, remark), *edge.sites[0][:2])


def _objection(found: Objection) -> tuple[Phrase, Change]:
    first, *rest = (found.title,) if isinstance(found.title, str) else found.title
    title = first[:1].lower() + first[1:], *rest
    subject = *title, ", by ", Code(found.arrow), _ACCEPTED * found.is_accepted
    return _item(Code(found.arrow), subject, found.file, found.line)


def _lost(edges: Sequence[Edge], names: PackageNames) -> Iterator[tuple[Phrase, Change]]:
    by_type = multimap((edge.source, edge) for edge in edges)
    for source, its in by_type.items():
        name, interfaces = Code(names.node(source)), [names.node(edge.target) for edge in its]
        subject = name, " no longer implements ", *listed(interfaces, _NAMES)
        yield _item(name, subject, *its[0].sites[0][:2])


def tag_item(change: TagChange, names: PackageNames) -> tuple[Phrase, Change]:
    """Show only the keys that differ."""
    name = Code(f"{names.symbol(change.id)}.{change.member}")
    before, after = tag_parts(change.old).values(), tag_parts(change.new).values()
    old = Code(" ".join(part for part in before if part not in after))
    new = Code(" ".join(part for part in after if part not in before))
    how = (
        (" from ", old, " to ", new) if old and new else (" lost ", old) if old else (" got ", new)
    )
    return _item((name, *how), (name, *how), change.file, change.line)


def _unused(found: Unused, names: PackageNames) -> tuple[Phrase, Change]:
    name = Code(names.package(found.id) if found.kind == "package" else names.symbol(found.id))
    user = (
        (", no longer reached from ", Code(names.symbol(found.last_user)))
        if found.last_user
        else ()
    )
    return _item(name, (name, f" ({found.kind})", *user), found.file, found.line)


def _unlinked(review: Review, names: PackageNames) -> Iterator[tuple[Phrase, Change]]:
    by_package = multimap((one.package, one) for one in review.unlinked)
    for path, its in sorted(by_package.items()):
        name, programs = Code(names.package(path)), [names.package(one.program) for one in its]
        build = f" on {its[0].build}" if its[0].build else ""
        subject = name, " is no longer linked into ", *listed(programs, _NAMES), build
        yield _item(name, subject, its[0].file, its[0].line)
