"""`godeps baseline`: record what the gate accepts."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from godeps.baseline.format import UNUSED, VERSION, Entry
from godeps.baseline.rewriting import rewrite
from godeps.config.invocation import Flags
from godeps.errors import GodepsError
from godeps.gate.configs import main_invocation
from godeps.gate.plan import GatePlan
from godeps.gate.result import CheckResult
from godeps.gate.run import gates_of
from godeps.gate.run_scope import RunScope
from godeps.graph import LEVELS
from godeps.progress_listener import Listener
from godeps.wording import counted

_HEADING = "# The cycles and violations that `godeps check` accepts. Comments are kept."
_LISTED = 30


def baseline(paths: Sequence[str], flags: Flags, listener: Listener, accept_new: bool) -> None:
    """Write each config's first baseline, or shrink the one there is.

    Only `accept_new` lets one grow. Source that was not read is an error, and then nothing is
    written.
    """
    gates = gates_of(main_invocation(paths, flags), listener, rewrites=True)
    results = [(gate.plan, *gate.run(against=None, explain=False)) for gate in gates]
    for plan, result, scope in results:
        _write(plan, result, scope, listener, accept_new)


def _write(
    plan: GatePlan, result: CheckResult, scope: RunScope, listener: Listener, accept_new: bool
) -> None:
    old, wanted = plan.file.content, plan.wanted
    entries = old.entries if old else {}
    others = {e: entries[e] for e in sorted(entries) if e.check not in plan.names}
    unchecked = {e: comment for e, comment in others.items() if e.check in LEVELS}
    # Without a move to other settings, these belong to a level that another run only warns of.
    kept = result.kept if plan.mismatch() else {**unchecked, **result.kept}
    kept = {**kept, **{e: comment for e, comment in others.items() if e.check == UNUSED}}
    dropped = {**result.stale, **{e: comment for e, comment in unchecked.items() if e not in kept}}
    if mismatch := plan.mismatch():
        if not scope.has_all_paths:
            raise GodepsError(f"{mismatch}. To move to other settings, run on the whole project")
        if not accept_new:
            _list(listener, "These settings would add", result.new)
            _list(listener, "They would drop", [*dropped])
            raise GodepsError(
                f"{mismatch}. Moving would add {counted(len(result.new), 'entry')}; "
                "run again with --accept-new to do it"
            )
    grows = accept_new or not old
    checks = plan.names | {entry.check for entry in kept}
    rewritten = rewrite(old or wanted, kept, dropped, result.new, checks, grows)
    builds = wanted.builds.union(scope.unread_builds)
    if not old:
        new = wanted._replace(notes={"levels": (_HEADING,)})
    elif accept_new:
        new = (old if plan.main else wanted)._replace(builds=builds, notes=old.notes)
    else:  # An upgrade that finds nothing new in the other builds covers them from now on.
        new = old._replace(builds=builds) if old.version < VERSION and not result.new else old
    new = new._replace(entries=rewritten.entries, free=rewritten.free, version=VERSION)
    if new != old:
        plan.file.write(new)
    _list(listener, "Renamed", result.renames)
    gone = [
        "  ".join([str(entry), *(comment.lines if entry in rewritten.paid else ())])
        for entry, comment in dropped.items()
        if entry not in new.entries
    ]
    _list(listener, "Dropped", gone)
    _list(listener, "Stale, but kept until --accept-new moves their comments", rewritten.waiting)
    if old:
        heading = "Added" if accept_new else "New, and left out without --accept-new"
        _list(listener, heading, result.new)
    if old and old.version < VERSION:
        listener.message(f"Upgraded from format {old.version} to format {VERSION}")
    size, file = _size(new.entries), _from_here(plan.file.path)
    listener.message(f"Wrote {file}: {size}" if new != old else f"{file} is unchanged: {size}")


def _size(entries: Collection[Entry]) -> str:
    violations = sum(entry.is_of_a_rule for entry in entries)
    unused = sum(entry.check == UNUSED for entry in entries)
    counts = [counted(len(entries) - violations - unused, "cyclic reference")]
    counts += [counted(violations, "violation")] * bool(violations)
    counts += [counted(unused, "unused declaration")] * bool(unused)
    *others, last = counts
    return f"{', '.join(others)} and {last} accepted" if others else f"{last} accepted"


def _from_here(path: Path) -> str:
    """Return the path from the current folder. A bare name would mislead if the file is above."""
    is_near = Path.cwd().is_relative_to(path.parent) or path.is_relative_to(Path.cwd())
    return Path(os.path.relpath(path) if is_near else path).as_posix()


def _list(listener: Listener, heading: str, items: Sequence[object]) -> None:
    if items:
        listener.message(f"{heading}:")
    for item in items[:_LISTED]:
        listener.message(f"  {item}")
    if items[_LISTED:]:
        listener.message(f"  ... and {len(items) - _LISTED:,} more")
