"""`godeps diff`: show what changed between two revisions."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace

from godeps.analysis.diff.review import Review
from godeps.commands.diff.arguments import Sides, sides_of
from godeps.commands.diff.review import review
from godeps.commands.diff.revisions import Revision, Revisions, home_paths
from godeps.commands.graph_input import typed_kinds
from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.commands.saved_graphs import is_saved_graph
from godeps.config import options
from godeps.config.invocation import Flags, invoke
from godeps.errors import GodepsError
from godeps.progress_listener import Listener
from godeps.reports.diff.json import as_answer
from godeps.reports.diff.text import gaps, review_blocks, summary
from godeps.reports.document import COMMENT_ROOM, plain_text
from godeps.reports.formats import render_answer
from godeps.unread_source import refuse_unread

_FOLDERS = {".": "the work tree", "..": "the parent folder"}


def diff(old: str, new: str | None, flags: Flags, listener: Listener) -> Outcome:
    """Compare two folders, saved graphs or git refs. Source that was not read is an error.

    Without `new`, `old` is a ref or a range of two.
    """
    old = old.replace(os.sep, "/")
    sides = sides_of(old) if new is None else Sides(old, new.replace(os.sep, "/"), {})
    names, kinds = (sides.old, sides.new), typed_kinds(flags)
    if not sides.commits and all(map(is_saved_graph, names)):
        flags = {**flags, options.EDGES.keyword: None}
    invocation = invoke("diff", home_paths(sides), flags)
    invocation.require_one_platform()
    revisions = Revisions(sides, invocation, listener)
    destination = choose_destination(invocation, options.DRAWN_REPORT_FORMAT)
    fail_on = invocation.settings[options.FAIL_ON]
    is_in_words = destination.format in ("text", "markdown")
    with revisions.load(kinds) as (before, after):
        _refuse_unread(names, before, after)
        found = review(before, after, invocation.settings[options.EXTERNAL], is_in_words)
        # The review has read declarations that the graph does not need.
        _refuse_unread(names, before, after)
    failed = _failed_kinds(found, fail_on)
    warnings = [d for d in after.graph.diagnostics if d.severity != "note"]
    absent = {d.file: d for d in before.graph.diagnostics if d.code == "absent-submodule"}
    warnings += [d for file, d in absent.items() if all(w.file != file for w in warnings)]
    listener.diagnostics(warnings)
    if not is_in_words:
        for sentence in gaps(found):
            listener.message(plain_text(sentence), "note")
    labels = names if destination.format == "markdown" else (_label(names[0]), _label(names[1]))

    def picture() -> str:
        from godeps.reports.diff.picture import draw_difference
        from godeps.view_and_style import style_of

        style = style_of(invocation.settings)
        if style.title is None:
            style = replace(style, title=" to ".join(labels))
        return draw_difference(found, style)

    blocks = review_blocks(found, labels)
    content = render_answer(destination.format, as_answer(found), blocks, picture, COMMENT_ROOM)
    verdict = f"Failed by --fail-on {','.join(failed)}." if failed else None
    told = " ".join(filter(None, [wrote(destination, f". {summary(found)}."), verdict]))
    return Outcome(destination, content, told, has_finding=bool(failed))


def _failed_kinds(found: Review, wanted: Sequence[str]) -> list[str]:
    """Refuse to pass a kind of change that could not be looked for."""
    if wanted and found.not_compared:
        raise GodepsError("--fail-on needs source on both sides, and not a saved graph")
    if "upward" in wanted and found.not_judged:
        raise GodepsError(found.not_judged)
    changes = {
        "breaking": [change for change in found.api if change.is_breaking],
        "tags": found.tags,
        "lost": found.broken,
        "upward": found.upward.added,
    }
    return [kind for kind in wanted if changes[kind]]


def _label(name: str) -> str:
    """Name one side for a heading. The folder's own name would differ between checkouts."""
    name = re.sub(r"^([0-9a-f]{12})(?:[0-9a-f]{28}|[0-9a-f]{52})\b", r"\1", name)
    return _FOLDERS.get(name.removesuffix("/...").rstrip("/"), name)


def _refuse_unread(names: tuple[str, str], old: Revision, new: Revision) -> None:
    """Refuse unread source on either side. A pattern that matches on one side only is no error."""
    before, after = (
        side.program.log.diagnostics() if side.program else side.graph.diagnostics
        for side in (old, new)
    )
    for name, own, other in zip(names, (before, after), (after, before), strict=True):
        known = set(other)
        found = [d for d in own if d.code != "no-match" or d in known]
        refuse_unread([replace(d, message=f"{d.message} (in {name})") for d in found])
