"""One run of the gate: read the work tree and its merge bases, and evaluate each check."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, cached_property, partial, reduce

from godeps.baseline.file import find_baseline
from godeps.baseline.format import VERSION, Baseline, Build, rule_check_name
from godeps.config import options
from godeps.config.invocation import Invocation
from godeps.config.settings import GivenOptions
from godeps.errors import GodepsError
from godeps.extract import Extractor, judged_platforms
from godeps.gate.checks.base import CheckFactory
from godeps.gate.checks.cycles.check import CycleCheck, short_name_warnings
from godeps.gate.components import gate_components
from godeps.gate.configs import other_invocations
from godeps.gate.evaluation import Comparison, EntriesByCheck, entries_by_check
from godeps.gate.merge_bases import MergeBases
from godeps.gate.result import CheckResult, RunDescription
from godeps.gate.run_scope import RunScope
from godeps.gate.snapshot import Snapshot
from godeps.gate.warned_checks import refuse_unknown_names, warned_checks
from godeps.golang.build.every_build import ALL
from godeps.golang.load.program import Program
from godeps.graph import UPWARD_LEVELS
from godeps.progress_listener import Listener
from godeps.unread_source import refuse_unread


class Gate:
    """The checks that one config and the flags ask for, and the baseline that goes with them."""

    def __init__(
        self,
        invocation: Invocation,
        listener: Listener,
        main: "Gate | None" = None,
        rewrites: bool = False,
    ) -> None:
        """`main` is the gate of the run's own config, if this is another config's.

        That gate looks for the cycles, so this one judges only what its config declares: the rules
        and the components. `rewrites` says that the baseline will be written anew.
        """
        self.invocation = invocation
        self._project, config, settings = invocation
        self._architecture, self._settings = config.architecture, settings
        self._listener, self._main, self._rewrites = listener, main, rewrites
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
        self._old = self.file.content or self.wanted
        self._warned = warned_checks(invocation)
        self._levels = self._checked_levels()
        rules = (rule_check_name(rule.name) for rule in config.architecture.rules)
        self.names = frozenset([*self._levels, *rules])
        """The names of the checks, as a baseline has them."""
        self._extractor: Extractor = Extractor(
            settings, self._levels, self.wanted.kinds, listener.progress, files_may_change=False
        )
        if main and set(self._levels) <= set(UPWARD_LEVELS):  # It then needs no more detail.
            self._extractor = main._extractor
        allowed = settings[options.ALLOW], settings[options.ALLOW_GENERATED]
        is_as_written = self._old.version < VERSION and not rewrites
        self.checks: list[CheckFactory] = [
            partial(CycleCheck, level, *allowed, lists_companions=is_as_written)
            for level in self._levels
            if level not in UPWARD_LEVELS or self._has_cyclic_edges_at(level)
        ]

    def mismatch(self) -> str | None:
        """Say how the baseline's settings differ from this run's, if they do and it matters."""
        made, asked = self._old.flags(), self.wanted.flags()
        if made == asked or self._main:
            return None
        return f"{self.file.shown} was made with `{made}`, not `{asked}`"

    def others(self) -> list["Gate"]:
        """Return the gates of the configs above and below this one."""
        invocations = other_invocations(self.invocation, self._now.programs)
        found = [Gate(other, self._listener, self, self._rewrites) for other in invocations]
        refuse_unknown_names([gate.invocation for gate in (self, *found)])
        return found

    def run(self, against: str | None, explain: bool) -> tuple[CheckResult, RunScope]:
        """Evaluate every check. Raise GodepsError unless all selected source was read."""
        project, settings, listener = self._project, self._settings, self._listener
        merge_bases = MergeBases(against, project, settings, listener)
        now, old = self._now, self._old
        rules = self._rule_checks(now)
        checks = [(apply(now), apply) for apply in (*self.checks, *rules)]
        self._report_diagnostics()
        unread = [b for b in sorted(old.builds) if not any(n.covers(b) for n in self.wanted.builds)]
        excludes = not settings.flags.values.keys().isdisjoint([options.EXCLUDE, options.GENERATED])
        scope = RunScope(now.programs, self.file.home, unread, now.components, excludes)
        if against is None:  # Otherwise the merge base shows whether a submodule has changed.
            scope.refuse_entries_in_absent_submodules(old.entries, self._levels_of_ids())
        run = self._description(against)
        with ExitStack() as stack:
            snapshot = partial(self._snapshot, now=now)
            bases = merge_bases.revisions(now, stack, self._extractor, snapshot, rules)
            entries_at = cache(self._entries_at)
            comparison = Comparison(run, scope, entries_by_check(old.entries), bases, entries_at)
            results = {
                check.name: comparison.evaluate(check, apply, explain, check.name in self._warned)
                for check, apply in checks
            }
            for level in (level for level in self._levels if level in UPWARD_LEVELS):
                results[level] = self._upward(level, comparison, results.get(level), explain)
            notices = [*self._weakenings(bases), self._entries_of_removed_rules(run, scope)]
        if builds := ", ".join(map(str, unread)):
            note = f"the baseline also covers {builds}: that was not read, so no entry is stale"
            listener.message(note, "note")
        order = {level: index for index, level in enumerate(options.GATE_LEVELS)}
        ordered = [
            results[name] for name in sorted(results, key=lambda n: order.get(n, len(order)))
        ]
        return reduce(CheckResult.merged, [*ordered, *notices]), scope

    @cached_property
    def _now(self) -> Snapshot:
        programs = self._extractor.programs(self._project, self._settings, bool(self._main))
        now = self._snapshot(programs)
        self._refuse_unread(now)
        return now

    @cached_property
    def _whole(self) -> Snapshot:
        """Read all that the baseline covers, whatever the PATHs and the flags."""
        project = replace(self._project, folders=(self.file.home,))
        tests = any(build.tests for build in self._old.builds)
        every = GivenOptions({options.PLATFORM: (ALL,), options.TAGS: (), options.TESTS: tests})
        settings = self.invocation.config.settings(every, section="check")
        return self._snapshot(self._extractor.programs(project, settings))

    def _refuse_unread(self, now: Snapshot) -> None:
        """A `--package` need not match in the part that another config covers."""
        refuse_unread([d for d in now.diagnostics if not (self._main and d.code == "no-match")])

    def _report_diagnostics(self) -> None:
        now = self._now
        self._refuse_unread(now)  # A check may have read tests, bodies or more packages.
        told = self._main._now.diagnostics if self._main else []
        self._listener.diagnostics(
            [d for d in now.diagnostics if d not in told and d.code != "no-match"]
        )
        for warning in short_name_warnings(now, self._levels, self._settings[options.ALLOW]):
            self._listener.message(warning, "warning")

    def _checked_levels(self) -> list[str]:
        levels = self.wanted.levels | self._warned
        if self._main and (self.file.content or not self._rewrites):
            levels &= {"component"}
        if self._rewrites and self._old.version < VERSION and not self.mismatch():
            # The lines of a level that only other runs check must be upgraded too.
            levels |= {entry.check for entry in self._old.entries} & self._possible_upward_levels()
        return [level for level in options.GATE_LEVELS if level in levels]

    def _possible_upward_levels(self) -> set[str]:
        return set(UPWARD_LEVELS) if self._architecture.components else {"dir"}

    def _has_cyclic_edges_at(self, level: str) -> bool:
        """Tell whether the baseline lists cyclic edges at a level, as only format 1 does."""
        listed = self._old.levels | {entry.check for entry in self._old.entries}
        return self._old.version < VERSION and level in listed

    def _description(self, against: str | None) -> RunDescription:
        return RunDescription(
            self._now.file_count,
            judged_platforms(self._settings),
            self.file.shown if self.file.content else None,
            against,
            self._settings[options.STRICT],
            self._project.read_shown,
            has_rules=bool(self._architecture.rules),
            baseline_version=self._old.version,
            baseline_builds=self._old.builds,
        )

    def _upward(
        self, level: str, comparison: Comparison, as_edges: CheckResult | None, explain: bool
    ) -> CheckResult:
        """`as_edges` is the result by a baseline of format 1. It counts until that is rewritten."""
        from godeps.gate.checks.upward.imports import GroupedImports
        from godeps.gate.upward_evaluation import UpwardEvaluation

        if as_edges and not self._rewrites:
            return as_edges
        apply = partial(GroupedImports, level, self._architecture, self._settings[options.ALLOW])
        evaluation = UpwardEvaluation(comparison, apply(self._now), apply)
        if as_edges:
            return evaluation.upgraded(
                as_edges, self._whole if comparison.scope.is_narrowed else self._now
            )
        return evaluation.result(explain, warn=level in self._warned)

    def _entries_at(self, base: Snapshot) -> EntriesByCheck:
        from godeps.gate.base_config import entries_at_base

        folder = self._architecture.folder
        return entries_by_check(entries_at_base(base.programs, folder, self.file))

    def _weakenings(self, bases: Callable[[], Iterator[Snapshot]]) -> Iterator[CheckResult]:
        if not self._main and (base := next(bases(), None)):
            from godeps.gate.weakening import weakenings

            found = tuple(weakenings(base, self._now, self.invocation.config.folder))
            yield CheckResult(self._description(None), weakenings=found)

    def _levels_of_ids(self) -> dict[str, str]:
        """Return the level of the nodes in each check's entries, unless they are components."""
        levels = {level: level for level in options.GATE_LEVELS if level != "component"}
        if self._old.version >= VERSION:
            levels |= dict.fromkeys(UPWARD_LEVELS, "package")
        for rule in self._architecture.rules:
            levels[rule_check_name(rule.name)] = "decl" if rule.api else "package"
        return levels

    def _rule_checks(self, now: Snapshot) -> list[CheckFactory]:
        if not (self._architecture.rules or self._architecture.components):
            return []
        from godeps.gate.checks.rules.check import RuleSet

        rules = RuleSet(self._architecture, now)
        for warning in rules.validate():
            self._listener.message(warning, "warning")
        return rules.checks()

    def _entries_of_removed_rules(self, run: RunDescription, scope: RunScope) -> CheckResult:
        """Sort out the entries of rules that the config lacks: they are stale, or else are kept.

        They are kept by a run on part of what the baseline covers, which may have another config.
        Those of a rule that is only commented out, as `init` suggests it, are always kept.
        """
        entries = self._old.entries
        orphans = sorted(e for e in entries if e.is_of_a_rule and e.check not in self.names)
        waiting = set(map(rule_check_name, self._architecture.commented_out))
        kept = {e: entries[e] for e in orphans if e.check in waiting or not scope.has_all_paths}
        return CheckResult(run, kept=kept, stale={e: entries[e] for e in orphans if e not in kept})

    def _snapshot(self, programs: list[Program], now: Snapshot | None = None) -> Snapshot:
        """`now` is the work tree, if the programs are those of an earlier revision."""
        components = None
        if "component" in self._levels:
            today = now.components if now else None
            components = gate_components(programs, self._architecture, today)
        return Snapshot(programs, self.wanted.kinds, components)
