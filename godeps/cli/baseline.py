"""godeps baseline"""

from collections.abc import Sequence
from dataclasses import replace

import click

from godeps import options
from godeps.cli.flags import invocation, parameters
from godeps.cli.gate import Gate
from godeps.cli.terminal import say
from godeps.errors import GodepsError
from godeps.gate.baseline import Remark, render_baseline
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
    outcome = gate.judge()
    old, shown = gate.file.content or replace(gate.wanted, notes=(_HEADING,)), gate.file.shown
    added = [entry for level in outcome.levels for entry in level.new_entries]
    dropped = [
        *outcome.stale,
        *(e for e in sorted(old.entries) if e.level not in gate.wanted.levels),
    ]
    if mismatch := gate.mismatch():
        if not outcome.coverage.has_all_paths:
            raise GodepsError(f"{mismatch}. To move to other settings, run on the whole project")
        if not accept_new:
            _list("These settings would add", added)
            _list("They would drop", dropped)
            raise GodepsError(
                f"{mismatch}. Moving would add {counted(len(added), 'entry')}; "
                "run again with --accept-new to do it"
            )
    entries = {entry: r for level in outcome.levels for entry, r in level.pruned.kept.items()}
    builds = old.builds
    if accept_new or not gate.file.content:
        entries = dict.fromkeys(added, Remark()) | entries
        builds = gate.wanted.builds.union(outcome.coverage.unread_builds)
    new = replace(gate.wanted, builds=builds, entries=entries, notes=old.notes)
    if is_changed := new != gate.file.content:
        write_file(gate.file.path, render_baseline(new).encode())
    _list("Renamed", [f"{r.level} {r.old} => {r.new}" for r in outcome.renames])
    _list("Dropped", dropped)
    if gate.file.content:
        _list("Added" if accept_new else "New, and left out without --accept-new", added)
    outcome.note_unread_builds()
    size = counted(len(entries), "accepted reference")
    say(f"Wrote {shown}: {size}" if is_changed else f"{shown} is unchanged: {size}")


def _list(heading: str, items: Sequence[object]) -> None:
    if items:
        say(f"{heading}:")
    for item in items[:_LISTED]:
        say(f"  {item}")
    if items[_LISTED:]:
        say(f"  ... and {len(items) - _LISTED:,} more")
