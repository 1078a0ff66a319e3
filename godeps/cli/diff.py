"""godeps diff"""

import re
from dataclasses import replace
from functools import partial

import click

from godeps.analysis.diff.difference import difference
from godeps.cli.destination import Destination, choose_destination
from godeps.cli.flags import invocation, parameters
from godeps.cli.loading import require_one_platform, typed_kinds
from godeps.cli.terminal import StatusLine, refuse_unread, report_diagnostics, say
from godeps.commands.revisions import Revisions, home_paths
from godeps.commands.saved_graphs import is_saved_graph
from godeps.config import options
from godeps.graph import Graph
from godeps.reports import EXTENSIONS
from godeps.reports.data import as_json
from godeps.reports.diff import COMMENT_ROOM, difference_blocks, summary
from godeps.reports.document import as_markdown, as_text

_FLAGS = [flag for flag in parameters(options.SECTIONS["diff"]) if isinstance(flag, click.Option)]
_FOLDERS = {".": "the work tree", "..": "the parent folder"}


@click.command(params=[click.Argument(["old"]), click.Argument(["new"]), *_FLAGS])
def diff(old: str, new: str, **flags: object) -> None:
    """Show what changed in the graph from OLD to NEW.

    Each is a folder, a saved graph or a git ref. A path that exists wins over a ref of the same
    name; 'NAME~0' is always the ref. A ref stands for the folder that it is compared with, or else
    for the current folder, as that was in the commit.

    \b
    Examples:
      godeps diff HEAD .                    what is not yet committed
      godeps diff v1.2.0 v1.3.0 --level package
      godeps diff $(git merge-base origin/main HEAD) HEAD -o comment.md
      godeps diff main ./store -o change.svg
      godeps diff saved.json .

    Exit codes: 0 whether or not anything changed, 2 could not tell.
    """
    kinds = typed_kinds(flags)
    if is_saved_graph(old) and is_saved_graph(new):
        flags[options.EDGES.keyword] = None
    project, config, settings = run = invocation("diff", home_paths(old, new), flags)
    require_one_platform(run)
    revisions = Revisions(old, new, project, config, settings.flags, partial(say, label="note"))
    destination = choose_destination(
        project, settings, options.DRAWN_REPORT_FORMAT, EXTENSIONS, Destination("text", None)
    )
    with StatusLine() as status:
        (before, old_members), (after, new_members) = revisions.load(kinds, status.reading)
    _judge_diagnostics((old, new), before, after)
    members = (old_members, new_members) if old_members and new_members else None
    found = difference(before, after, members)
    spoken = _spoken(old), _spoken(new)
    match destination.format:
        case "json":
            result = as_json(found)
        case "markdown":
            result = as_markdown(difference_blocks(found, before, after, (old, new)), COMMENT_ROOM)
        case "svg":
            from godeps.drawing import style_of
            from godeps.reports.diff_picture import draw_difference

            style = style_of(settings)
            if style.title is None:
                style = replace(style, title=" to ".join(spoken))
            result = draw_difference(found, before, after, style)
        case _:
            result = as_text(difference_blocks(found, before, after, spoken))
    destination.write(result)
    if destination.path:
        say(f"Wrote {destination.path}. {summary(found)}.")


def _spoken(name: str) -> str:
    """A side as a heading names it. The folder's own name would differ between checkouts."""
    if re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", name):
        return name[:12]
    return _FOLDERS.get(name.removesuffix("/...").rstrip("/"), name)


def _judge_diagnostics(names: tuple[str, str], old: Graph, new: Graph) -> None:
    """A pattern may well match on one side only."""
    for name, graph, other in zip(names, (old, new), (new, old), strict=True):
        known = set(other.diagnostics)
        found = [d for d in graph.diagnostics if d.code != "no-match" or d in known]
        refuse_unread([replace(d, message=f"{d.message} (in {name})") for d in found])
    report_diagnostics([d for d in new.diagnostics if d.severity != "note"])
