"""Assigns the packages of the work tree and of its merge bases to the declared components."""

from collections.abc import Sequence
from contextlib import suppress

from godeps.architecture.components import Components
from godeps.architecture.model import Architecture
from godeps.config.file import load_config
from godeps.errors import GodepsError
from godeps.golang.load.program import Program


def gate_components(
    programs: Sequence[Program], architecture: Architecture, today: Components | None
) -> Components:
    """Assign one revision. `today` holds the work tree's components if this is an earlier one."""
    if not architecture.components:
        raise GodepsError(
            "the level `component` can be checked only with [components] in godeps.toml, since "
            "inferred ones shift as the code grows; `godeps init` writes that section"
        )
    if today is None:
        return Components.of_programs(programs, architecture)
    # A change that moves a package may move its selector too. Today's selectors then miss the
    # package at its old path, but those of its own time do not.
    moved: dict[str, str] = {}
    with suppress(GodepsError):  # The old config may be broken, and this change its repair.
        old = load_config(programs[0].project).architecture
        then = Components.of_programs(programs, old, validate=False) if old.components else {}
        moved = {p: name for p, name in then.items() if p not in today and name in today.declared}
    return Components.of_programs(programs, architecture, validate=False, fixed=moved)
