"""godeps baseline"""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from godeps.checking import Gate
from godeps.cli.flags import invocation, parameters
from godeps.cli.gate import run_gate
from godeps.cli.terminal import say
from godeps.config import options
from godeps.errors import GodepsError
from godeps.gate.baseline import render_baseline
from godeps.output import write_file
from godeps.wording import counted

_LISTED = 30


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
    gate = Gate(*invocation("check", paths, flags))
    outcome = run_gate(gate)
    old, added = gate.file.content or gate.wanted, outcome.added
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
    new = gate.revised(outcome, accept_new)
    if is_changed := new != gate.file.content:
        write_file(gate.file.path, render_baseline(new).encode())
    _list("Renamed", [f"{r.level} {r.old} => {r.new}" for r in outcome.renames])
    _list("Dropped", dropped)
    if gate.file.content:
        _list("Added" if accept_new else "New, and left out without --accept-new", added)
    size = counted(len(new.entries), "accepted reference")
    here = _from_here(gate.file.path)
    say(f"Wrote {here}: {size}" if is_changed else f"{here} is unchanged: {size}")


def _from_here(path: Path) -> Path:
    """The file may lie above the current folder, where its bare name would mislead."""
    is_near = Path.cwd().is_relative_to(path.parent) or path.is_relative_to(Path.cwd())
    return Path(os.path.relpath(path)) if is_near else path


def _list(heading: str, items: Sequence[object]) -> None:
    if items:
        say(f"{heading}:")
    for item in items[:_LISTED]:
        say(f"  {item}")
    if items[_LISTED:]:
        say(f"  ... and {len(items) - _LISTED:,} more")
