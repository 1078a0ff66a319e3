"""The data and the words of `godeps unused`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from godeps.golang.liveness.analysis import Class, Liveness
from godeps.golang.liveness.declarations import Declaration
from godeps.golang.liveness.folding import Row, folded, lines_of
from godeps.reports.document import Block, Code, Heading, Paragraph, Phrase, first_rows
from godeps.wording import counted, path_tail, qualifier

_PARTS: dict[Class, str] = {
    "unused": "Unused",
    "tests-only": "Used only by tests",
    "possible": "No use seen, but reflection or absent code could reach it",
    "unexport": "Exported, but named only in its own package",
}
_FEW = 5
"""The last two parts are long and ask for no action, so they list a quarter as many, or this."""


@dataclass(frozen=True)
class Answer:
    unused: list[dict[str, object]]


def entry(declared: Declaration, found: Class, liveness: Liveness) -> dict[str, object]:
    """Return a declaration as JSON has it."""
    return {
        "id": declared.id,
        "kind": declared.kind,
        "class": found,
        "file": liveness.program.project.shown(declared.file.path),
        "line": declared.line,
        "end_line": declared.end_line,
    }


@dataclass(frozen=True)
class Listing:
    """The declarations that are not simply live, with their classes."""

    found: list[tuple[Declaration, Class]]
    liveness: Liveness
    assumed_public: int
    """This many packages are public only by default."""

    def as_answer(self) -> Answer:
        return Answer([entry(*pair, self.liveness) for pair in self.found])

    @cached_property
    def written(self) -> dict[Class, list[Declaration]]:
        """Return by class those outside generated files that do not go with their type."""
        by_class: dict[Class, list[Declaration]] = {name: [] for name in _PARTS}
        for declared, name in self.found:
            is_implied = name != "unexport" and self.liveness.goes_with_its_type(declared)
            if not (is_implied or declared.file.facts.generated):
                by_class[name].append(declared)
        return by_class


def summary(listing: Listing) -> str:
    if not (unused := listing.written["unused"]):
        return "nothing is unused"
    return f"{counted(len(unused), 'unused declaration')} in {counted(lines_of(unused), 'line')}"


def unused_blocks(listing: Listing, top: int) -> Iterator[Block]:
    """Lead with what is worth deleting."""
    if not listing.written["unused"]:
        yield Heading("Nothing is unused.", 1)
    for name, title in _PARTS.items():
        if declarations := listing.written[name]:
            size = counted(len(declarations), "declaration")
            if name != "unexport":
                size += f", {counted(lines_of(declarations), 'line')}"
            rows = folded(declarations, listing.liveness, folds_types=name != "unexport")
            most = top if name in ("unused", "tests-only") else min(top, max(top // 4, _FEW))
            yield Heading(f"{title}: {size}")
            yield first_rows(
                rows, most, lambda row: _cells(row, listing), (">Lines", "Name", "Kind", "Where")
            )
    if notes := " ".join(_notes(listing)):
        yield Heading("Notes")
        yield Paragraph(notes)


def _notes(listing: Listing) -> Iterator[str]:
    if generated := sum(declared.file.facts.generated for declared, _ in listing.found):
        yield f"Generated files have {generated:,} more, which only `--format json` lists."
    if count := listing.assumed_public:
        yield (
            f"The API of {counted(count, 'package')} counts as used, since other modules can "
            'import it. If none does, set `public = []` in godeps.toml, or pass `--public ""`.'
        )


def row_kind(row: Row) -> str:
    """Return such words as `struct with 3 methods`."""
    methods = {d.fact for d in row.declarations if d.owner and row.kind != "package"}
    methods.discard(row.declarations[0].fact)
    kind = "type" if row.kind in ("basic", "unknown") else row.kind
    return f"{kind} with {counted(len(methods), 'method')}" if methods else kind


def _cells(row: Row, listing: Listing) -> list[Phrase]:
    first, shown = row.declarations[0], listing.liveness.program.project.shown
    where = f"{shown(first.file.path)}:{first.line}"
    name = f"{qualifier(first.package.path, first.package.name)}.{first.name}"
    if row.kind == "package":
        name, where = path_tail(row.id), f"{shown(first.package.folder)}/"
    return [f"{row.lines:,}", Code(name), row_kind(row), Code(where)]
