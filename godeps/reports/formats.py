"""Writes the answer of `why`, `report`, `diff` or `split` in the format that was chosen."""

from collections.abc import Callable, Iterable

from godeps.reports.document import Block, as_markdown, as_text
from godeps.reports.json import as_json


def render_answer(
    format: str,
    data: object,
    blocks: Iterable[Block],
    picture: Callable[[], str] | None = None,
    room: int | None = None,
) -> str:
    """`data` is a dataclass for JSON, and `blocks` tell it in words. `room` limits Markdown."""
    if format == "json":
        return as_json(data)
    if format == "svg" and picture:
        return picture()
    return as_markdown(blocks, room) if format == "markdown" else as_text(blocks)
