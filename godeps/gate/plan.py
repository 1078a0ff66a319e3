"""Works out what the gate judges for one config: its levels and rules, against which baseline."""

from godeps.baseline.file import find_baseline
from godeps.baseline.format import UNUSED, VERSION, Baseline, Build, rule_check_name
from godeps.config import options
from godeps.config.invocation import Invocation
from godeps.errors import GodepsError
from godeps.extract import judged_platforms
from godeps.gate.configs import has_gate_settings
from godeps.gate.warned_checks import warned_checks
from godeps.graph import UPWARD_LEVELS
from godeps.sources.tree import below


class GatePlan:
    """The checks that one config and the flags ask for, and the baseline that goes with them."""

    def __init__(
        self, invocation: Invocation, rewrites: bool, main: "GatePlan | None" = None
    ) -> None:
        """`rewrites` says that the baseline will be written anew.

        `main` is the plan of the run's own config, if this is that of one above or below it.
        """
        self.invocation, self.main, self.rewrites = invocation, main, rewrites
        _, config, settings = invocation
        tags, tests = tuple(sorted(settings[options.TAGS])), settings[options.TESTS]
        self.wanted = Baseline(
            levels=frozenset(settings[options.CHECK_LEVELS]),
            kinds=frozenset(settings[options.EDGES]) - {"implements"},
            builds=frozenset(Build(name, tags, tests) for name in judged_platforms(settings)),
            entries={},
        )
        """The settings of this run, as an empty baseline."""
        if not self.wanted.kinds:
            raise GodepsError("--edges: implements edges never make a cycle; add another kind")
        self.file = find_baseline(invocation)
        self.old = self.file.content or self.wanted
        self.warned = warned_checks(invocation)
        levels = self._levels_beside(main) if main else {*self.wanted.levels, *self.warned}
        if rewrites and not self.mismatch():
            # Lines of format 1 must be upgraded even at a level that only other runs check.
            possible = UPWARD_LEVELS if config.architecture.components else ("dir",)
            levels |= {e.check for e in self.old.entries if self.old.version < VERSION} & {
                *possible
            }
        self.levels: list[str] = [level for level in options.GATE_LEVELS if level in levels]
        rules = (rule_check_name(rule.name) for rule in config.architecture.rules)
        # The main config judges all the unused code of the run, if it judges any.
        judges_unused = settings[options.UNUSED] or UNUSED in self.warned
        unused = [UNUSED] if judges_unused and not (main and UNUSED in main.names) else []
        self.names: frozenset[str] = frozenset([*self.levels, *rules, *unused])
        """The names of the checks, as a baseline has them."""

    def mismatch(self) -> str | None:
        """Say how the baseline's settings differ from this run's, if they do and it matters."""
        made, asked = self.old.flags(), self.wanted.flags()
        if made == asked or self.main:
            return None
        return f"{self.file.shown} was made with `{made}`, not `{asked}`"

    def lists_cyclic_edges(self, level: str) -> bool:
        """Tell whether the baseline's lines at a level are cyclic edges, or else upward imports."""
        if level not in UPWARD_LEVELS:
            return True
        listed = self.old.levels | {entry.check for entry in self.old.entries}
        return self.old.version < VERSION and level in listed

    def levels_of_ids(self) -> dict[str, str]:
        """Return the level of the nodes in each check's entries, unless they are components."""
        levels = {level: level for level in options.GATE_LEVELS if level != "component"}
        if self.old.version >= VERSION:
            levels |= dict.fromkeys(UPWARD_LEVELS, "package")
        for rule in self.invocation.config.architecture.rules:
            levels[rule_check_name(rule.name)] = "decl" if rule.api else "package"
        return levels

    def _levels_beside(self, main: "GatePlan") -> set[str]:
        """Return what the main config does not check here, so that no config turns a level off."""
        _, config, settings = self.invocation
        _, main_config, main_settings = main.invocation
        if options.CHECK_LEVELS in main_settings.flags.values:
            return set()
        is_above = below(main_config.folder or "", config.folder or "") is not None
        counts = settings.is_given(options.CHECK_LEVELS) or (is_above and has_gate_settings(config))
        asked = {*(self.wanted.levels if counts else ()), *self.warned}
        if not config.architecture.components:
            asked.discard("component")
        return asked - ({*main.levels} - {"component"})
