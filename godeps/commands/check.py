"""`godeps check`: fail on findings that nothing accepts."""

from collections.abc import Sequence

from godeps.commands.outcome import Outcome, choose_destination, wrote
from godeps.config import options
from godeps.config.file import CONFIG_NAME
from godeps.config.invocation import Flags
from godeps.errors import GodepsError
from godeps.gate.configs import main_invocation
from godeps.gate.formats import render_result
from godeps.gate.result import summary
from godeps.gate.run import gates_of
from godeps.progress_listener import Listener
from godeps.sources.tree import join


def check(paths: Sequence[str], flags: Flags, listener: Listener) -> Outcome:
    """Run the gate on the code below the paths. Source that was not read is an error."""
    invocation = main_invocation(paths, flags)
    settings = invocation.settings
    destination = choose_destination(invocation, options.CHECK_FORMAT)
    gate, *others = gates_of(invocation, listener)
    file = gate.plan.file
    if settings[options.BASELINE] is not None and not file.content:
        raise GodepsError(f"{file.shown}: no such file; `godeps baseline` writes it")
    against, mismatch = settings[options.AGAINST], gate.plan.mismatch()
    if mismatch and against is None:
        raise GodepsError(
            f"{mismatch}. Check with the former, or run `godeps baseline` with the latter "
            "to see what moving to them would add"
        )
    result, _ = gate.run(against, explain=True)
    if mismatch:
        listener.message(f"{mismatch}, so no entry is stale", "note")
        result = result._replace(stale={})
    for other in others:
        project, config, _ = other.plan.invocation
        shown = project.shown(join(config.folder or "", CONFIG_NAME))
        result = result.with_other_config(other.run(against, explain=True)[0], shown)
    content = render_result(result, destination.format)
    told = wrote(destination, f". {summary(result)}.")
    return Outcome(destination, content, told, has_finding=not result.passed)
