"""godeps diff"""

from dataclasses import replace

import click

from godeps import options
from godeps.analysis.diff import difference
from godeps.cli.destination import Destination, choose_destination
from godeps.cli.flags import parameters
from godeps.cli.revisions import Revisions
from godeps.cli.terminal import say
from godeps.reports import EXTENSIONS
from godeps.reports.data import as_json
from godeps.reports.diff import COMMENT_ROOM, difference_blocks, summary
from godeps.reports.document import as_markdown, as_text

_FLAGS = [flag for flag in parameters(options.SECTIONS["diff"]) if isinstance(flag, click.Option)]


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
    revisions = Revisions(old, new, flags)
    project, _, settings = revisions.run
    destination = choose_destination(
        project, settings, options.DRAWN_REPORT_FORMAT, EXTENSIONS, Destination("text", None)
    )
    (before, old_members), (after, new_members) = revisions.load()
    members = (old_members, new_members) if old_members and new_members else None
    found = difference(before, after, members)
    blocks = difference_blocks(found, before, after, (old, new))
    match destination.format:
        case "json":
            result = as_json(found)
        case "markdown":
            result = as_markdown(blocks, COMMENT_ROOM)
        case "svg":
            from godeps.drawing import style_of
            from godeps.reports.diff_picture import draw_difference

            style = style_of(settings)
            if style.title is None:
                style = replace(style, title=f"{old} to {new}")
            result = draw_difference(found, before, after, style)
        case _:
            result = as_text(blocks)
    destination.write(result)
    if destination.path:
        say(f"Wrote {destination.path}. {summary(found)}.")
