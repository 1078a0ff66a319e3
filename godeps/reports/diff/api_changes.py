"""Puts the changes of the API and of the implementations into words."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from godeps.analysis.diff.api_changes import ApiChange
from godeps.analysis.renames.name_similarity import common_start
from godeps.graph import Edge
from godeps.reports.diff.import_changes import PackageNames
from godeps.reports.document import (
    Block,
    Change,
    Changes,
    Code,
    Heading,
    Phrase,
    first_rows,
    listed,
)
from godeps.reports.names import location
from godeps.wording import counted

_ROWS = 20
_INTERFACES = 6
_NAMES = 2
_LONGEST_TEXT = 240
_CONTEXT = 40


class Row(NamedTuple):
    """A change, and how many more types have it because they get the member from the same one."""

    change: ApiChange
    heirs: int


def rows_of(changes: Sequence[ApiChange]) -> list[Row]:
    """Make one row for a change, however many types get the member by embedding.

    Written code that other modules can import comes first.
    """
    changed = {(change.id, change.member) for change in changes}
    groups: dict[Hashable, list[ApiChange]] = defaultdict(list)
    for change in changes:
        entries = [entry for entry in (change.old, change.new) if entry]
        # A member that comes and goes with an embedded field is told by that field.
        if change.change == "changed" or (change.id, change.entry.through) not in changed:
            owners = {entry.declared_by for entry in entries}
            owner = owners.pop() if change.member and len(owners) == 1 else change.id
            groups[owner, change.member, change.change, change.build].append(change)
    rows = [
        Row(min(group, key=lambda change: change.id != change.entry.declared_by), len(group) - 1)
        for group in groups.values()
    ]
    return sorted(rows, key=_rank)


def breaking_blocks(rows: Sequence[Row], names: PackageNames) -> Iterator[Block]:
    """List what may break an importer: changes, removals, and new methods of interfaces."""
    if changed := [row for row in rows if _is_change(row)]:
        yield Heading("Changed API")
        items = [
            Change((Code(_name(row, names)), _remarks(row)), _location(row), *_texts(row.change))
            for row in changed[:_ROWS]
        ]
        yield Changes(items, len(changed[_ROWS:]))
    yield from _list("Removed API", [row for row in rows if not row.change.new], names)


def added_blocks(rows: Sequence[Row], names: PackageNames) -> Iterator[Block]:
    """List the additions that break nothing."""
    added = [row for row in rows if not (row.change.old or _is_change(row))]
    yield from _list("Added API", added, names)


def implementation_blocks(
    title: str, edges: Sequence[Edge], names: PackageNames
) -> Iterator[Block]:
    """Give one row to each interface or, if that makes fewer, to each type."""
    by_type = len({edge.source for edge in edges}) < len({edge.target for edge in edges})
    others = defaultdict(list)
    for edge in edges:
        key, other = (edge.source, edge.target) if by_type else (edge.target, edge.source)
        others[key].append(names.node(other))

    def row(key: str) -> tuple[Phrase, ...]:
        return Code(names.node(key)), ("of " if by_type else "by ", *listed(others[key], _NAMES))

    if edges:
        yield Heading(title)
        yield first_rows(sorted(others, key=lambda k: (-len(others[k]), k)), _INTERFACES, row)


def _list(title: str, rows: Sequence[Row], names: PackageNames) -> Iterator[Block]:
    def cells(row: Row) -> tuple[Phrase, ...]:
        change = row.change
        is_field = change.member and not change.entry.text.startswith("func (")
        holder = names.node(change.id) if is_field else names.short(change.id.rpartition(".")[0])
        return _location(row), Code(holder), (Code(change.entry.text), _remarks(row))

    if rows:
        yield Heading(title)
        yield first_rows(rows, _ROWS, cells)


def _texts(change: ApiChange) -> tuple[str, str]:
    """Leave out most of what two long texts share at their ends, so that the difference shows."""
    old, new = change.old_text, change.new_text
    if max(len(old), len(new)) <= _LONGEST_TEXT:
        return old, new
    start = common_start(old, new)
    end = common_start(old[start:][::-1], new[start:][::-1])
    start, end = max(start - _CONTEXT, 0), max(end - _CONTEXT, 0)
    old, new = ("…" * bool(start) + t[start : len(t) - end] + "…" * bool(end) for t in (old, new))
    return old, new


def _is_change(row: Row) -> bool:
    return bool(row.change.new and (row.change.old or row.change.new.is_abstract))


def _rank(row: Row) -> tuple[bool | str, ...]:
    change = row.change
    is_internal = "internal" in change.id.rpartition(".")[0].split("/")
    return change.entry.generated, is_internal, change.id, change.member or ""


def _name(row: Row, names: PackageNames) -> str:
    return ".".join(filter(None, [names.node(row.change.id), row.change.member]))


def _remarks(row: Row) -> str:
    heirs = f" (also in {counted(row.heirs, 'other type')})" if row.heirs else ""
    return heirs + (f" (on {row.change.build})" if row.change.build else "")


def _location(row: Row) -> Code:
    return location(row.change.entry.file, row.change.entry.line)
