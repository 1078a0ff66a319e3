"""godeps baseline"""

from collections.abc import Sequence
from dataclasses import replace

import click

from godeps import options
from godeps.cli.flags import invocation, parameters
from godeps.cli.gate import Gate
from godeps.cli.terminal import say
from godeps.errors import GodepsError
from godeps.gate.baseline import render_baseline
from godeps.output import write_file
from godeps.wording import counted

_LISTED = 30
_HEADING = "# The cyclic references that `godeps check` accepts. Comments are kept."


@click.command(params=parameters(options.BASELINE_OPTIONS))
@click.option("--accept-new", is_flag=True, help="Add new cycles, and move to new settings.")
def baseline(paths: tuple[str, ...], accept_new: bool, **flags: object) -> None:
    """Record the cycles that `godeps check` accepts.

    The first run writes them all to godeps.baseline. Later runs only drop what is no longer needed
    and follow renames, unless --accept-new is given. Options are read from [check] in godeps.toml.

    \b
    Examples:
      godeps baseline                 start, or shrink
      godeps baseline --accept-new    grow on purpose
    """
    gate = Gate(invocation("check", paths, flags))
    judgement, _ = gate.judge()
    old, shown = gate.file.content, gate.file.shown
    if (mismatch := gate.mismatch()) and not accept_new:
        _list("These settings would add", judgement.new)
        raise GodepsError(
            f"{mismatch}. Moving would add {counted(len(judgement.new), 'entry')}; "
            "run again with --accept-new to do it"
        )
    settings = replace(
        gate.wanted,
        builds=old.builds if old else gate.wanted.builds,
        notes=old.notes if old else (_HEADING,),
    )
    new = judgement.next_baseline(settings, accept_new or not old)
    if new != old:
        write_file(gate.file.path, render_baseline(new).encode())
    _list("Renamed", [f"{r.level} {r.old} => {r.new}" for r in sorted(judgement.renames)])
    _list("Dropped", judgement.stale)
    if old:
        _list("Added" if accept_new else "New, and left out without --accept-new", judgement.new)
    if judgement.unread_builds:
        builds = ", ".join(map(str, judgement.unread_builds))
        say(f"nothing was dropped, since this run did not read the build for {builds}", "note")
    entries = counted(len(new.entries), "accepted reference")
    say(f"Wrote {shown}: {entries}" if new != old else f"{shown} is unchanged: {entries}")


def _list(heading: str, items: Sequence[object]) -> None:
    if items:
        say(f"{heading}:")
    for item in items[:_LISTED]:
        say(f"  {item}")
    if items[_LISTED:]:
        say(f"  ... and {len(items) - _LISTED:,} more")
