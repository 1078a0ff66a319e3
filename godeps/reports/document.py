"""A small document model, laid out as text for a terminal or as Markdown."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple, TypeVar

from godeps.wording import markdown_code, visible

_T = TypeVar("_T")

COMMENT_ROOM = 50_000
"""How much Markdown to put in a pull-request comment, which holds 65,536 characters."""

_WIDTH = 100
_WIDEST_COLUMN = 70
_LONGEST_CODE = 500


class Code(str):
    """Text that comes from the user or the source, and so must never be read as markup."""


class Strong(str):
    """The product's own words, which Markdown sets in bold."""


Phrase = str | tuple[str, ...]


class Heading(NamedTuple):
    """A line that is never wrapped. In text, what follows is indented by its depth."""

    text: Phrase
    depth: int = 2
    is_spaced: bool = True
    """Whether text has a blank line above it."""


class Paragraph(NamedTuple):
    """Prose, which text wraps."""

    text: Phrase


class Table(NamedTuple):
    """Rows of cells, and the number of further rows that are left out."""

    rows: Sequence[Sequence[Phrase]]
    omitted: int = 0
    columns: Sequence[str] = ()
    """With none, it is a list. A name that starts with `>` is that of a column of numbers."""
    aligned_with: Sequence[Sequence[Phrase]] = ()
    """The rows of neighbouring tables, whose columns line up with these in text."""


class Change(NamedTuple):
    """A line of code as it was and as it is. Either may be empty."""

    subject: Phrase
    location: Code
    old: str
    new: str


class Changes(NamedTuple):
    """A list of changes, each with its two lines below it, and the number that are left out."""

    items: Sequence[Change]
    omitted: int = 0


class Folded(NamedTuple):
    """Blocks that Markdown shows only when the reader asks. Text has them below the summary."""

    summary: str
    """The product's own words, with no markup."""
    blocks: "Sequence[Block]"


Block = Heading | Paragraph | Table | Changes | Folded


def first_rows(
    items: Sequence[_T],
    most: int,
    row: Callable[[_T], Sequence[Phrase]],
    columns: Sequence[str] = (),
) -> Table:
    """Make a table of the first few items, which counts the rest."""
    return Table([row(item) for item in items[:most]], max(0, len(items) - most), columns)


def listed(names: Sequence[str], most: int) -> tuple[str, ...]:
    """Join names as in `a, b, c and 4 more`."""
    parts = [part for name in names[:most] for part in (", ", Code(name))][1:]
    return (*parts, f" and {len(names) - most:,} more") if names[most:] else tuple(parts)


def joined(*phrases: Phrase) -> Phrase:
    """Make one phrase of several."""
    return tuple(part for phrase in phrases for part in _parts(phrase))


def as_text(blocks: Iterable[Block], indent: str = "") -> str:
    """Lay out blocks for a terminal. `indent` holds until the first heading."""
    lines: list[str] = []
    for block in map(_without_empty_columns, blocks):
        if isinstance(block, Heading):
            lines += [""] * bool(lines and block.is_spaced)
            lines.append("  " * max(0, block.depth - 2) + plain_text(block.text))
            indent = "  " * (block.depth - 1)
        elif isinstance(block, Paragraph):
            lines += textwrap.wrap(
                plain_text(block.text),
                _WIDTH,
                initial_indent=indent,
                subsequent_indent=indent,
                break_long_words=False,
                break_on_hyphens=False,
            )
        elif isinstance(block, Folded):
            lines += ["", *as_text([Paragraph(block.summary), *block.blocks]).split("\n")[:-1]]
        elif isinstance(block, Changes):
            for item in block.items:
                lines.append(f"{indent}{plain_text(item.location)}  {plain_text(item.subject)}")
                signed = zip("-+", (item.old, item.new), strict=True)
                lines += (f"{indent}  {sign} {plain_text(Code(t))}" for sign, t in signed if t)
            lines += _more(block, indent)
        else:
            # A list is indented under the sentence that introduces it.
            margin = indent + "  " * (not indent or lines[-1].endswith(":"))
            lines += (margin + line for line in _aligned(block))
    return "\n".join(lines) + "\n"


def as_markdown(blocks: Iterable[Block], room: int | None = None) -> str:
    """Lay out blocks as Markdown. Those that would pass `room` characters are left out."""
    parts: list[str] = []
    size = 0
    for block in map(_without_empty_columns, blocks):
        if isinstance(block, Folded):
            inside = as_markdown(block.blocks, None if room is None else room - size)
            parts.append(f"<details>\n<summary>{block.summary}</summary>\n\n{inside}\n</details>")
            size += len(inside)
            continue
        if isinstance(block, Heading):
            part = f"{'#' * (block.depth + 1)} {_marked(block.text)}"
        elif isinstance(block, Paragraph):
            part = _marked(block.text)
        elif isinstance(block, Changes):
            part = "\n".join(_markdown_changes(block))
        else:
            part = "\n".join(_markdown_table(block) if block.columns else _markdown_list(block))
        if room is not None and (size := size + len(part)) > room:
            parts.append("... and more; `--format json` lists everything.")
            break
        parts.append(part)
    return "\n\n".join(parts) + "\n"


def _without_empty_columns(block: Block) -> Block:
    if not isinstance(block, Table):
        return block
    filled = [any(map(plain_text, column)) for column in zip(*block.rows, strict=True)]
    rows = [list(compress(row, filled)) for row in block.rows]
    return block._replace(rows=rows, columns=list(compress(block.columns, filled)))


def _aligned(table: Table) -> Iterator[str]:
    rows = [[plain_text(cell) for cell in row] for row in table.rows]
    if table.columns:
        rows.insert(0, [name.removeprefix(">") for name in table.columns])
    numeric = {index for index, name in enumerate(table.columns) if name.startswith(">")}
    neighbours = ([plain_text(cell) for cell in row] for row in table.aligned_with)
    widths = [
        max((len(cell) for cell in column if len(cell) <= _WIDEST_COLUMN), default=0)
        for column in zip(*rows, *neighbours, strict=True)
    ]
    for row in rows:
        cells = (
            cell.rjust(width) if index in numeric else cell.ljust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        yield "  ".join(cells).rstrip()
    yield from _more(table, "")


def _markdown_table(table: Table) -> Iterator[str]:
    def line(cells: Iterable[str]) -> str:
        # A bar ends a cell even in a code span, and a backslash before it would undo its escape.
        escaped = (cell.replace("\\|", "\\ |").replace("|", "\\|") for cell in cells)
        return f"| {' | '.join(escaped)} |"

    yield line(name.removeprefix(">") for name in table.columns)
    yield line("--:" if name.startswith(">") else "---" for name in table.columns)
    yield from (line(map(_marked, row)) for row in table.rows)
    yield from _more(table, "\n")


def _markdown_list(table: Table) -> Iterator[str]:
    yield from (f"- {' · '.join(filter(None, map(_marked, row)))}" for row in table.rows)
    yield from _more(table, "- ")


def _markdown_changes(changes: Changes) -> Iterator[str]:
    for item in changes.items:
        yield f"- {_marked(item.location)} · {_marked(item.subject)}"
        for word, text in ("was", item.old), ("now" if item.old else "new", item.new):
            if text:
                yield f"  - {word} {_marked(Code(text))}"
    yield from _more(changes, "- ")


def _more(table: Table | Changes, prefix: str) -> list[str]:
    return [f"{prefix}... and {table.omitted:,} more"] if table.omitted else []


def plain_text(phrase: Phrase) -> str:
    """Write a phrase as one line of text."""
    return "".join(map(visible, _parts(phrase)))


def _marked(phrase: Phrase) -> str:
    return "".join(map(_marked_part, _parts(phrase)))


def _marked_part(part: str) -> str:
    if isinstance(part, Code):
        return markdown_code(part)
    return f"**{part}**" if isinstance(part, Strong) else part


def _parts(phrase: Phrase) -> Iterator[str]:
    for part in filter(None, (phrase,) if isinstance(phrase, str) else phrase):
        is_endless = isinstance(part, Code) and len(part) > _LONGEST_CODE
        yield Code(f"{part[:_LONGEST_CODE]}...") if is_endless else part
