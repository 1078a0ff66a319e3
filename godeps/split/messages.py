"""Puts a plan into words, as document blocks that can be laid out as text or as Markdown."""

from collections.abc import Callable, Iterator, Sequence

from godeps.graph import Edge, is_test_file
from godeps.reports.document import (
    Block,
    Code,
    Heading,
    Paragraph,
    Phrase,
    Table,
    first_rows,
    listed,
)
from godeps.reports.names import location, mentions, touching
from godeps.split.plan import LARGEST_SHARE, Importer, Knot, LargeType, Part, Plan
from godeps.wording import counted, shared_folder

_MEMBERS = 16
_NAMES = 8
_FILES = 5
_ROWS = 12

_Lister = Callable[[Sequence[str], int], tuple[str, ...]]
"""A function that lists names. The number is how many of them the text format shows."""

_LIMITS_NOTE = (
    "A field or method that is marked ? may not be needed. A field that is exported becomes "
    "visible to encoding/json and other reflection."
)


def summary(plan: Plan) -> str:
    """Describe the plan in one line."""
    exports = sum(part.names_to_export for part in plan.parts)
    to_export = counted(exports, "name") if exports else "nothing"
    return f"{counted(len(plan.parts), 'part')} with no import cycle, and {to_export} to export"


def plan_blocks(plan: Plan, in_full: bool) -> Iterator[Block]:
    """Yield the whole document. Long lists of names are shortened unless `in_full` is set."""

    def lister(names: Sequence[str], most: int) -> tuple[str, ...]:
        return listed(names, len(names) if in_full else most)

    verb = "crosses" if plan.crossing == 1 else "cross"
    yield Heading(("A plan for ", Code(plan.package)), depth=1)
    yield Paragraph(f"{summary(plan)}.")
    yield Paragraph(
        f"{plan.crossing:,} of {counted(plan.references, 'reference')} {verb} "
        "from one part to another."
    )
    for large in plan.large_types:
        yield Paragraph(
            (
                *("One type, ", Code(large.name), f", holds {_share(plan, large.lines)} of the "),
                f"lines, with its {large.method_count:,} methods. Go keeps those in one package, "
                "so that part shrinks little until the type is divided.",
            )
        )
    yield Heading("Parts, bottom layer first")
    columns = ("Part", ">Declarations", ">Lines", ">Of all lines", ">To export", "Imports")
    yield Table([_row(plan, part) for part in plan.parts], columns=columns)
    for large in plan.large_types:
        yield from _large_type(large, lister, in_full)
    for knot in plan.knots:
        yield from _knot(plan, knot, lister)
    for part in plan.parts:
        yield Heading(("Package ", Code(part.name)))
        yield from map(Paragraph, _part(part, lister))
    yield from _importers(plan, lister, in_full)
    yield Heading("Before you start")
    for caution in plan.cautions:
        names = lister(caution.names, _MEMBERS if caution.code == "blank-import" else _FILES)
        yield Paragraph((caution.message, ": " if names else "", *names, "."))
    if any(part.member_exports for part in plan.parts):
        yield Paragraph(_LIMITS_NOTE)
    if not in_full:
        yield Paragraph("`--format markdown` and `--format json` list every name.")


def _share(plan: Plan, lines: int) -> str:
    return f"{lines / max(plan.lines, 1):.0%}"


def _large_type(large: LargeType, lister: _Lister, in_full: bool) -> Iterator[Block]:
    yield Heading(("The methods of ", Code(large.name), ", by the fields that they use"))
    if large.shared_fields:
        yield Paragraph(("Used throughout: ", *lister(large.shared_fields, _MEMBERS)))
    with_fields = [group for group in large.groups if group.fields]
    shown = with_fields if in_full else with_fields[:_ROWS]
    for number, group in enumerate(shown, 1):
        size = f"{counted(len(group.methods), 'method')}, {counted(group.lines, 'line')}"
        yield Heading(f"Group {number}: {size}", depth=3, is_spaced=False)
        borrowed = [field for field in group.fields if field not in group.own_fields]
        lines = {
            "Fields of its own": group.own_fields,
            "Fields that other groups use too": borrowed,
            "Methods": group.methods,
            "Calls outside the group": group.calls,
        }
        for label, names in lines.items():
            if names:
                yield Paragraph(
                    (f"{label}: ", *lister(names, _NAMES if label == "Methods" else _FILES))
                )
    if more := len(with_fields) - len(shown):
        yield Heading(f"... and {counted(more, 'smaller group')}", depth=3, is_spaced=False)
    if rest := large.groups[len(with_fields) :]:
        count = counted(sum(len(group.methods) for group in rest), "method")
        use = "no other field" if large.shared_fields else "no field"
        yield Heading(f"{count} with {use}, by file", depth=3, is_spaced=False)
        yield first_rows(
            rest,
            len(rest) if in_full else _ROWS,
            lambda group: [
                Code(group.files[0].rpartition("/")[2]),
                f"{group.lines:,}",
                lister(group.methods, 2),
            ],
            ("File", ">Lines", "Methods"),
        )


def _importers(plan: Plan, lister: _Lister, in_full: bool) -> Iterator[Block]:
    if not plan.importers:
        return
    broken = [found for found in plan.importers if found.breaks or not found.certain]
    yield Heading("Importers")
    yield Paragraph(
        (
            *("If ", Code(plan.stays), " keeps the old import path, "),
            f"{len(broken) or 'none'} of {counted(len(plan.importers), 'importer')} in the project "
            f"must change{':' if broken else '.'}",
        )
    )
    paths = [plan.package, *(found.package for found in plan.importers)]
    top = shared_folder([path.rpartition("/")[0] for path in paths])

    def short(found: Importer) -> Code:
        return Code(found.package.removeprefix(f"{top}/"))

    def row(found: Importer) -> list[Phrase]:
        who = short(found), " (in tests)" * all(map(is_test_file, found.files))
        uses = lister(found.moved, 2) or ("its start-up code",)
        needs = ("needs ", *lister(found.parts, 2), " for ", *uses) if found.breaks else ()
        doubt = "" if found.certain else "; " * found.breaks + "not all of its source parses"
        return [who, (*needs, doubt)]

    if broken:
        yield first_rows(broken, len(broken) if in_full else _ROWS, row)
    if safe := [short(found) for found in plan.importers if found.certain and not found.breaks]:
        yield Paragraph(("Not affected: ", *lister(safe, _NAMES), "."))


def _row(plan: Plan, part: Part) -> list[Phrase]:
    sizes = f"{len(part.members):,}", f"{part.lines:,}", _share(plan, part.lines)
    imports = listed(part.imports, len(part.imports))
    return [Code(part.name), *sizes, f"{part.names_to_export:,}", imports]


def _part(part: Part, lister: _Lister) -> Iterator[Phrase]:
    def line(label: str, names: Sequence[str], most: int = _NAMES) -> list[Phrase]:
        return [(f"{label}: ", *lister(names, most))] if names else []

    members = {
        f"{found.owner}.{found.name}": found
        for found in sorted(part.member_exports, key=lambda found: not found.certain)
    }
    renamed = [found.name for found in part.exports if found.needs_new_name]
    renamed += [name for name, found in members.items() if found.needs_new_name]
    yield ("Members: ", *_names_and_blanks(part.members, _MEMBERS, lister))
    yield from line("From", [file.rpartition("/")[2] for file in part.files], _FILES)
    yield from line("Export", [found.name for found in part.exports])
    yield from line(
        "Export fields and methods", [n + "?" * (not found.certain) for n, found in members.items()]
    )
    yield from line("A capital letter is not enough for", renamed)
    for seal in part.seals:
        yield (
            "Other parts implement " if seal.certain else "Other parts may implement ",
            *("the interface in ", Code(seal.interface)),
            *(" (", *lister(seal.implementers, 3), ")"),
            ", so export in it and in every implementer: ",
            *lister(seal.methods, _MEMBERS),
        )


def _names_and_blanks(names: Sequence[str], most: int, lister: _Lister) -> tuple[str, ...]:
    """List the names, but only count the declarations of `_`, whose made-up names say little."""
    named = [name for name in names if not name.startswith("_@")]
    if not (blanks := len(names) - len(named)):
        return lister(named, most)
    return (
        *lister(named, most),
        ", plus " if named else "",
        f"{counted(blanks, 'declaration')} of ",
        Code("_"),
    )


def _knot(plan: Plan, knot: Knot, lister: _Lister) -> Iterator[Block]:
    size = len(knot.members)
    yield Heading(("The knot in ", Code(knot.part)))
    held = "" if size == knot.tangle else f" ({knot.tangle:,} by one tangle of references alone)"
    verdict = f" No plan can keep every part within {LARGEST_SHARE:.0%}."
    yield Paragraph(
        (
            f"{counted(size, 'declaration')} cannot be parted{held}: ",
            *_names_and_blanks(knot.members, _FILES, lister),
            f". That is {size / plan.declarations:.0%} of the declarations and ",
            f"{_share(plan, knot.lines)} of the lines.",
            verdict if size > LARGEST_SHARE * plan.declarations else "",
            "" if knot.cuts else " No cut of a few references makes it smaller.",
        )
    )
    for number, cut in enumerate(knot.cuts, 1):
        left = f"{counted(cut.declarations_left, 'declaration')}, {counted(cut.lines_left, 'line')}"
        gain = ("frees ", *_names_and_blanks(cut.freed, 3, lister), f" and leaves {left}")
        title = f"Cut {number}{touching(cut.lines_touched)} "
        yield Paragraph((title, *(gain if cut.declarations_left else ["unties it"]), ":"))
        yield Table([_reference(edge) for edge in cut.references])


def _reference(edge: Edge) -> list[Phrase]:
    site = edge.sites[0]
    return [
        location(site.file, site.line),
        Code(f"{edge.source} -> {edge.target}"),
        mentions(site, edge.weight),
    ]
