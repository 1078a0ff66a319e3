"""Reads `--warn`, which lists the levels and rules whose findings do not fail the gate."""

from collections.abc import Collection, Sequence

from godeps.baseline.format import UNUSED, rule_check_name
from godeps.config import options
from godeps.config.invocation import Invocation
from godeps.errors import GodepsError, did_you_mean


def warned_checks(invocation: Invocation) -> frozenset[str]:
    """Return the names of the config's checks that are listed, as a baseline has them."""
    checks = _checks(invocation)
    names = _listed(invocation, dict(checks))
    return frozenset(check for name, check in checks if name in names)


def refuse_unknown_names(invocations: Sequence[Invocation]) -> None:
    """The flag may name a rule of any config in the run, and the key only one of its own."""
    every = [name for invocation in invocations for name, _ in _checks(invocation)]
    for invocation in invocations:
        prefix = invocation.settings.given_with(options.WARN).prefixes.get(options.WARN)
        known = dict(_checks(invocation)) if prefix else every
        for name in _listed(invocation, known):
            if name not in known:
                hint = did_you_mean(name, known)
                raise GodepsError(f"{prefix or '--'}warn: no level or rule {name!r}; {hint}")


def _checks(invocation: Invocation) -> list[tuple[str, str]]:
    rules = [
        (rule.name, rule_check_name(rule.name)) for rule in invocation.config.architecture.rules
    ]
    return [(level, level) for level in (*options.GATE_LEVELS, UNUSED)] + rules


def _listed(invocation: Invocation, known: Collection[str]) -> list[str]:
    words = " ".join(invocation.settings[options.WARN]).split()
    return [n for word in words for n in ([word] if word in known else word.split(",")) if n]
