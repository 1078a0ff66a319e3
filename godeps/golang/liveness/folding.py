"""Folds a type or a package that is wholly of one class into one row."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from godeps.analysis.multimap import multimap
from godeps.golang.liveness.analysis import Liveness
from godeps.golang.liveness.declarations import Declaration
from godeps.golang.liveness.summary import IN_TYPE
from godeps.golang.load.packages import Package
from godeps.graph import is_test_file


class Row(NamedTuple):
    """Declarations that go together."""

    id: str
    kind: str
    """This is `package`, or the kind of the first declaration."""
    declarations: list[Declaration]
    """A type comes before its methods."""

    @property
    def lines(self) -> int:
        return lines_of(self.declarations)


def lines_of(declarations: Iterable[Declaration]) -> int:
    """Count each line once, since names may share one."""
    spans = {(found.file.path, found.line, found.end_line) for found in declarations}
    return sum(last - first + 1 for _, first, last in spans)


def folded(found: Iterable[Declaration], liveness: Liveness, folds_types: bool = True) -> list[Row]:
    """Return the rows with the most lines first. A name that several ports declare is one row."""
    rows = []
    for package, listed in multimap((declared.package, declared) for declared in found).items():
        facts = {declared.fact for declared in listed}
        if folds_types and _is_whole(package, facts, liveness):
            rows.append(Row(package.path, "package", listed))
            continue
        groups: dict[str, list[Declaration]] = defaultdict(list)
        for declared in sorted(listed, key=lambda declared: bool(declared.owner)):
            is_folded = folds_types and declared.owner in facts
            groups[declared.owner if is_folded else declared.fact].append(declared)
        rows += (Row(group[0].id, group[0].kind, group) for group in groups.values())
    return sorted(rows, key=lambda row: (-row.lines, row.id))


def _is_whole(package: Package, facts: Collection[str], liveness: Liveness) -> bool:
    listed = [
        fact
        for file in package.files
        if not is_test_file(file.path)
        for fact, kind, *_ in liveness.summaries[package, file].listed
        if not kind.startswith(IN_TYPE)
    ]
    return bool(listed) and all(fact in facts for fact in listed)
