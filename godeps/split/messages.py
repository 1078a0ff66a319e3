"""Puts a plan into words, as document blocks that can be laid out as text or as Markdown."""

from collections.abc import Callable, Iterator, Sequence

from godeps.graph import Edge
from godeps.reports.document import Block, Code, Heading, Paragraph, Phrase, Table, listed
from godeps.reports.names import mentions, touching
from godeps.split.plan import LARGEST_SHARE, Knot, Part, Plan
from godeps.wording import counted

_MEMBERS = 16
_NAMES = 8
_FILES = 5

_Lister = Callable[[Sequence[str], int], tuple[str, ...]]
"""A function that lists names. The number is how many of them the text format shows."""

_LIMITS_NOTE = (
    "A field or method that is marked ? may not be needed. Conversions between struct types use "
    "fields unseen. The compiler points those out, but not that an exported field is visible to "
    "encoding/json and other reflection."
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
    yield Heading("Parts, bottom layer first")
    columns = ("Part", ">Declarations", ">Lines", ">Of all lines", ">To export", "Imports")
    yield Table([_row(plan, part) for part in plan.parts], columns=columns)
    for knot in plan.knots:
        yield from _knot(plan, knot, lister)
    for part in plan.parts:
        yield Heading(("Package ", Code(part.name)))
        yield from map(Paragraph, _part(part, lister))
    yield Heading("Before you start")
    for caution in plan.cautions:
        names = lister(caution.names, _MEMBERS if caution.code == "blank-import" else _FILES)
        yield Paragraph((caution.message, ": " if names else "", *names, "."))
    yield Paragraph(_LIMITS_NOTE)
    if not in_full:
        yield Paragraph("`--format markdown` and `--format json` list every name.")


def _row(plan: Plan, part: Part) -> list[Phrase]:
    sizes = f"{len(part.members):,}", f"{part.lines:,}", f"{part.lines / max(plan.lines, 1):.0%}"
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
            f"{knot.lines / max(plan.lines, 1):.0%} of the lines.",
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
        Code(f"{site.file}:{site.line}"),
        Code(f"{edge.source} -> {edge.target}"),
        mentions(site, edge.weight),
    ]
