"""Assigns the packages of the work tree and of its merge bases to the declared components."""

from collections.abc import Sequence

from godeps.architecture.components.lazy import Components
from godeps.architecture.model import Architecture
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
    if today is None:  # The gate reports dead selectors itself, with those of the rules.
        components = Components.of_programs(programs, architecture, validate=False)
        components.matcher.known_claims()
        return components
    return components_at_base(programs, architecture, today)


def components_at_base(
    programs: Sequence[Program], architecture: Architecture, today: Components
) -> Components:
    """Assign an earlier revision by today's selectors, or by its own where these have moved on."""
    from godeps.gate.base_config import architecture_at_base

    old = architecture_at_base(programs, architecture.folder)
    then = Components.of_programs(programs, old, validate=False) if old.components else {}
    moved = {
        path: name for path, name in then.items() if path not in today and name in today.declared
    }
    return Components.of_programs(programs, architecture, validate=False, fixed=moved)
