"""`godeps diff`: show what changed between two graphs."""

import os
import re
from dataclasses import replace

from godeps.analysis.diff.difference import difference
from godeps.commands.graph_input import typed_kinds
from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.commands.revisions import Revisions, home_paths
from godeps.commands.saved_graphs import is_saved_graph
from godeps.config import options
from godeps.config.invocation import Flags, invoke
from godeps.graph import Graph
from godeps.listener import Listener
from godeps.reports.diff import difference_blocks, summary
from godeps.reports.document import COMMENT_ROOM
from godeps.reports.formats import render_answer
from godeps.unread import refuse_unread

_FOLDERS = {".": "the work tree", "..": "the parent folder"}


def diff(old: str, new: str, flags: Flags, listener: Listener) -> Outcome:
    """Compare two folders, saved graphs or git refs. Source that was not read is an error."""
    old, new = old.replace(os.sep, "/"), new.replace(os.sep, "/")
    kinds = typed_kinds(flags)
    if is_saved_graph(old) and is_saved_graph(new):
        flags = {**flags, options.EDGES.keyword: None}
    invocation = invoke("diff", home_paths(old, new), flags)
    invocation.require_one_platform()
    revisions = Revisions(old, new, invocation, listener)
    destination = choose_destination(invocation, options.DRAWN_REPORT_FORMAT)
    (before, old_members), (after, new_members) = revisions.load(kinds)
    _refuse_unread((old, new), before, after)
    warnings = [d for d in after.diagnostics if d.severity != "note"]
    absent = {d.file: d for d in before.diagnostics if d.code == "absent-submodule"}
    warnings += [d for file, d in absent.items() if all(w.file != file for w in warnings)]
    listener.diagnostics(warnings)
    members = (old_members, new_members) if old_members and new_members else None
    found = difference(before, after, members)
    labels = (old, new) if destination.format == "markdown" else (_label(old), _label(new))

    def picture() -> str:
        from godeps.drawing import style_of
        from godeps.reports.diff_picture import draw_difference

        style = style_of(invocation.settings)
        if style.title is None:
            style = replace(style, title=" to ".join(labels))
        return draw_difference(found, before, after, style)

    blocks = difference_blocks(found, before, after, labels)
    content = render_answer(destination.format, found, blocks, picture, COMMENT_ROOM)
    return Outcome(destination, content, wrote(destination, f". {summary(found)}."))


def _label(name: str) -> str:
    """Name one side for a heading. The folder's own name would differ between checkouts."""
    if re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", name):
        return name[:12]
    return _FOLDERS.get(name.removesuffix("/...").rstrip("/"), name)


def _refuse_unread(names: tuple[str, str], old: Graph, new: Graph) -> None:
    """A package pattern that matches on one side only is no error."""
    for name, graph, other in zip(names, (old, new), (new, old), strict=True):
        known = set(other.diagnostics)
        found = [d for d in graph.diagnostics if d.code != "no-match" or d in known]
        refuse_unread([replace(d, message=f"{d.message} (in {name})") for d in found])
