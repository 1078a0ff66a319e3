"""Puts the changes of the API and of the implementations into words."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import NamedTuple

from godeps.analysis.diff.api_changes import ApiChange
from godeps.analysis.renames.name_similarity import common_start
from godeps.graph import Edge
from godeps.reports.diff.moves import Move
from godeps.reports.diff.package_names import PackageNames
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

    Changed constants come last, since few of them stop an importer from compiling.
    """
    changed = {(change.id, change.member, change.is_breaking) for change in changes}
    groups: dict[Hashable, list[ApiChange]] = defaultdict(list)
    for change in changes:
        entries = [entry for entry in (change.old, change.new) if entry]
        # A member that comes and goes with an embedded field is told by that field.
        field = change.id, change.entry.through, change.is_breaking
        if change.change == "changed" or field not in changed:
            owners = {entry.declared_by for entry in entries}
            owner = owners.pop() if change.member and len(owners) == 1 else change.id
            key = owner, change.member, change.change, change.build, change.is_breaking
            groups[key].append(change)
    rows = [
        Row(min(group, key=lambda change: change.id != change.entry.declared_by), len(group) - 1)
        for group in groups.values()
    ]
    return sorted(rows, key=_rank)


def api_tally(rows: Sequence[Row]) -> str:
    """Count as in `1 changed, 3 added`."""
    counts = Counter(row.change.change for row in rows)
    return ", ".join(f"{counts[v]:,} {v}" for v in ("changed", "removed", "added") if counts[v])


def breaking_items(
    rows: Sequence[Row], moves: Sequence[Move], gone: Collection[str], names: PackageNames
) -> Iterator[tuple[Phrase, Change]]:
    """Yield each breaking change with its short name. A package that is `gone` is one change."""
    breaking = [row for row in rows if row.change.is_breaking]
    firsts = {row.change.package: row for row in breaking[::-1] if row.change.package in gone}
    for path, row in firsts.items():
        name = "package ", Code(names.package(path)), " removed"
        yield name, Change(name, location(row.change.entry.file, None), "", "")
    for move in (move for move in moves if move.is_breaking):
        yield move.phrase, Change(move.phrase, move.location, "", "")
    for row in (row for row in breaking if row.change.package not in gone):
        item = _item(row, names)
        yield item.subject[:2], item


def harmless_blocks(rows: Sequence[Row], names: PackageNames) -> Iterator[Block]:
    """List what breaks no other project: compatible changes, and all in internal packages."""
    for is_public in True, False:
        its = [r for r in rows if r.change.is_public == is_public and not r.change.is_breaking]
        changed = [row for row in its if row.change.new and not row.change.is_compatible]
        changed += [r for r in its if r.change.old and r.change.new and r.change.is_compatible]
        api = "API" if is_public else "internal API"
        if changed:
            yield Heading("Compatible changes" if is_public else f"Changed {api}")
            yield Changes([_item(row, names) for row in changed[:_ROWS]], len(changed[_ROWS:]))
        yield from _list(f"Removed {api}", [row for row in its if not row.change.new], names)
        added = [row for row in its if not row.change.old and row.change.is_compatible]
        yield from _list(f"Added {api}", added, names)


def _item(row: Row, names: PackageNames) -> Change:
    change = row.change
    verb = "added to the interface" if not change.old else change.change
    if change.is_clause:
        subject = Code(f"package {names.package(change.package)}")
    else:
        subject = Code(names.member(change.id, change.member))
    return Change((subject, f" {verb}", _remarks(row)), _location(row), *_texts(change))


def implementation_blocks(edges: Sequence[Edge], names: PackageNames) -> Iterator[Block]:
    """Give one row to each interface or, if that makes fewer, to each type."""
    by_type = len({edge.source for edge in edges}) < len({edge.target for edge in edges})
    others = defaultdict(list)
    for edge in edges:
        key, other = (edge.source, edge.target) if by_type else (edge.target, edge.source)
        others[key].append(names.node(other))

    def row(key: str) -> tuple[Phrase, ...]:
        return Code(names.node(key)), ("of " if by_type else "by ", *listed(others[key], _NAMES))

    if edges:
        yield Heading("New implementations")
        yield first_rows(sorted(others, key=lambda k: (-len(others[k]), k)), _INTERFACES, row)


def _list(title: str, rows: Sequence[Row], names: PackageNames) -> Iterator[Block]:
    def cells(row: Row) -> tuple[Phrase, ...]:
        change = row.change
        is_field = change.member and not change.entry.text.startswith("func (")
        holder = names.node(change.id) if is_field else names.short(change.package)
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


def _rank(row: Row) -> tuple[bool | str, ...]:
    change = row.change
    is_constant = change.old_text.startswith("const ") and change.new_text.startswith("const ")
    return is_constant, change.id, change.member or ""


def _remarks(row: Row) -> str:
    heirs = f" (also in {counted(row.heirs, 'other type')})" if row.heirs else ""
    return heirs + (f" (on {row.change.build})" if row.change.build else "")


def _location(row: Row) -> Code:
    return location(row.change.entry.file, row.change.entry.line)
