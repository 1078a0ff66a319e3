"""One run of the gate: read the work tree and its merge bases, and evaluate each check."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, cached_property, partial, reduce

from godeps.baseline.format import UNUSED, VERSION, Entry, rule_check_name
from godeps.config import options
from godeps.config.invocation import Invocation
from godeps.config.settings import GivenOptions
from godeps.extract import Extractor, judged_platforms
from godeps.gate.checks.base import Check, CheckFactory
from godeps.gate.checks.cycles.check import CycleCheck, short_name_warnings
from godeps.gate.comparison import BaseComparison, EntriesByCheck, entries_by_check
from godeps.gate.configs import other_invocations
from godeps.gate.plan import GatePlan
from godeps.gate.result import CheckResult, RunDescription
from godeps.gate.run_scope import RunScope
from godeps.gate.snapshot import Snapshot
from godeps.gate.warned_checks import refuse_unknown_names
from godeps.golang.build.every_build import ALL
from godeps.golang.graphs.cyclic import find_tangles_early
from godeps.golang.load.program import Program
from godeps.graph import UPWARD_LEVELS
from godeps.progress_listener import Listener
from godeps.unread_source import refuse_unread


def gates_of(invocation: Invocation, listener: Listener, rewrites: bool = False) -> list["Gate"]:
    """Return the gate of the run's own config, and then those of the configs above and below it.

    `rewrites` says that their baselines will be written anew.
    """
    main = Gate(GatePlan(invocation, rewrites), listener)
    plans = [
        GatePlan(i, rewrites, main.plan) for i in other_invocations(invocation, main.now.programs)
    ]
    refuse_unknown_names([plan.invocation for plan in (main.plan, *plans)])
    gates = [main, *(Gate(plan, listener, main) for plan in plans if plan.names)]
    for gate in gates:
        gate.beside = [plan for plan in (main.plan, *plans) if plan is not gate.plan]
    return gates


class Gate:
    """Runs the checks of one plan."""

    def __init__(self, plan: GatePlan, listener: Listener, main: "Gate | None" = None) -> None:
        """`main` is the gate of the run's own config, if this is another config's."""
        self.plan, self._listener, self._main = plan, listener, main
        self._project, config, settings = plan.invocation
        self._architecture, self._settings = config.architecture, settings
        self.beside: list[GatePlan] = []
        """The plans of the run's other configs."""
        early = find_tangles_early if "type" in plan.levels else None
        self._extractor: Extractor = (
            main._extractor
            if main
            else Extractor(settings, listener.progress, files_may_change=False, on_parsed=early)
        )
        allowed = settings[options.ALLOW], settings[options.ALLOW_GENERATED]
        is_as_written = plan.old.version < VERSION and not plan.rewrites
        self.checks: list[CheckFactory] = [
            partial(CycleCheck, level, *allowed, lists_companions=is_as_written)
            for level in filter(plan.lists_cyclic_edges, plan.levels)
        ]

    def run(self, against: str | None, explain: bool) -> tuple[CheckResult, RunScope]:
        """Evaluate every check. Raise GodepsError unless all selected source was read."""
        project, settings, listener = self._project, self._settings, self._listener
        merge_bases = None
        if against is not None:
            from godeps.gate.merge_bases import MergeBases

            merge_bases = MergeBases(against, project, settings, listener)
        now, old = self.now, self.plan.old
        rules = self._rule_checks(now)
        checks = [(apply(now), apply) for apply in (*self.checks, *rules)]
        self._report_diagnostics()
        unread = [
            b for b in sorted(old.builds) if not any(n.covers(b) for n in self.plan.wanted.builds)
        ]
        excludes = not settings.flags.values.keys().isdisjoint([options.EXCLUDE, options.GENERATED])
        scope = RunScope(now.programs, self.plan.file.home, unread, now.components, excludes)
        if against is None:  # Otherwise the merge base shows whether a submodule has changed.
            scope.refuse_entries_in_absent_submodules(old.entries, self.plan.levels_of_ids())
        run = self._description(against)
        with ExitStack() as stack:
            bases: Callable[[], Iterator[Snapshot]] = partial(iter, ())
            if merge_bases:
                snapshot = partial(self._snapshot, now=now)
                bases = merge_bases.revisions(now, stack, self._extractor, snapshot, rules)
            entries_at = cache(partial(_entries_at, self.plan))
            entries, elsewhere = entries_by_check(old.entries), partial(self._elsewhere, bases)
            comparison = BaseComparison(run, scope, entries, bases, entries_at, elsewhere)
            results = {
                check.name: comparison.if_unchanged(check)
                or self._edges(check, apply, comparison, explain)
                for check, apply in checks
            }
            for level in (level for level in self.plan.levels if level in UPWARD_LEVELS):
                results[level] = self._upward(level, comparison, results.get(level), explain)
            if UNUSED in self.plan.names:
                results[UNUSED] = self._unused(comparison, explain)
            notices = [*self._weakenings(bases), self._entries_of_removed_rules(run, scope)]
        if builds := ", ".join(f"`build {build}`" for build in unread):
            note = (
                f"no entry counts as stale, since this run reads less than the baseline's {builds}"
            )
            listener.message(note, "note")
        order = {level: index for index, level in enumerate(options.GATE_LEVELS)}
        ordered = [
            results[name] for name in sorted(results, key=lambda n: order.get(n, len(order)))
        ]
        return reduce(CheckResult.merged, [*ordered, *notices]), scope

    @cached_property
    def now(self) -> Snapshot:
        programs = self._extractor.programs(self._project, self._settings, bool(self._main))
        now = self._snapshot(programs)
        self._refuse_unread(now)
        return now

    @cached_property
    def _whole(self) -> Snapshot:
        """Read all that the baseline covers, whatever the PATHs and the flags."""
        project = replace(self._project, folders=(self.plan.file.home,))
        tests = any(build.tests for build in self.plan.old.builds)
        every = GivenOptions({options.PLATFORM: (ALL,), options.TAGS: (), options.TESTS: tests})
        settings = self.plan.invocation.config.settings(every, section="check")
        return self._snapshot(self._extractor.programs(project, settings))

    def _refuse_unread(self, now: Snapshot) -> None:
        """A `--package` need not match in the part that another config covers."""
        refuse_unread([d for d in now.diagnostics if not (self._main and d.code == "no-match")])

    def _report_diagnostics(self) -> None:
        now = self.now
        self._refuse_unread(now)  # A check may have read tests, bodies or more packages.
        told = self._main.now.diagnostics if self._main else []
        self._listener.diagnostics(
            [d for d in now.diagnostics if d not in told and d.code != "no-match"]
        )
        for warning in short_name_warnings(now, self.plan.levels, self._settings[options.ALLOW]):
            self._listener.message(warning, "warning")

    def _description(self, against: str | None) -> RunDescription:
        return RunDescription(
            self.now.file_count,
            judged_platforms(self._settings),
            self.plan.file.shown if self.plan.file.content else None,
            against,
            self._settings[options.STRICT],
            self._project.read_shown,
            has_rules=bool(self._architecture.rules),
            baseline_version=self.plan.old.version,
            baseline_builds=self.plan.old.builds,
        )

    def _edges(
        self, check: Check, apply: CheckFactory, comparison: BaseComparison, explain: bool
    ) -> CheckResult:
        from godeps.gate.evaluation import evaluate

        return evaluate(comparison, check, apply, explain, warn=check.name in self.plan.warned)

    def _upward(
        self, level: str, comparison: BaseComparison, as_edges: CheckResult | None, explain: bool
    ) -> CheckResult:
        """`as_edges` is the result by a baseline of format 1. It counts until that is rewritten."""
        from godeps.gate.checks.upward.imports import GroupedImports
        from godeps.gate.upward_evaluation import UpwardEvaluation

        if as_edges and not self.plan.rewrites:
            return as_edges
        apply = partial(GroupedImports, level, self._architecture, self._settings[options.ALLOW])
        evaluation = UpwardEvaluation(comparison, apply(self.now), apply)
        if as_edges:
            return evaluation.upgraded(
                as_edges, self._whole if comparison.scope.is_narrowed else self.now
            )
        return evaluation.result(explain, warn=level in self.plan.warned)

    def _unused(self, comparison: BaseComparison, explain: bool) -> CheckResult:
        from godeps.gate.unused_evaluation import UnusedEvaluation
        from godeps.unused_code import UnusedCode

        code = UnusedCode(self._project, self._settings, self._extractor)
        evaluation = UnusedEvaluation(comparison, code)
        refuse_unread(code.diagnostics())  # Tests and bodies have only now been read.
        return evaluation.result(explain, warn=UNUSED in self.plan.warned)

    def _elsewhere(self, bases: Callable[[], Iterator[Snapshot]], check: str) -> set[Entry]:
        """A cycle needs a line in only one baseline. The merge base's lines may be stale."""
        found: set[Entry] = set()
        for plan in self.beside if check in options.GATE_LEVELS and check != "component" else ():
            listed = {entry for entry in plan.old.entries if entry.check == check}
            if listed and plan.lists_cyclic_edges(check) == self.plan.lists_cyclic_edges(check):
                base = next(bases(), None)
                found |= listed.difference(_entries_at(plan, base).get(check, ()) if base else ())
        return found

    def _weakenings(self, bases: Callable[[], Iterator[Snapshot]]) -> Iterator[CheckResult]:
        if not self._main and (base := next(bases(), None)):
            from godeps.gate.weakening import weakenings

            found = tuple(weakenings(base, self.now, self.plan.invocation.config.folder))
            yield CheckResult(self._description(None), weakenings=found)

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
        entries = self.plan.old.entries
        orphans = sorted(e for e in entries if e.is_of_a_rule and e.check not in self.plan.names)
        waiting = set(map(rule_check_name, self._architecture.commented_out))
        kept = {e: entries[e] for e in orphans if e.check in waiting or not scope.has_all_paths}
        return CheckResult(run, kept=kept, stale={e: entries[e] for e in orphans if e not in kept})

    def _snapshot(self, programs: list[Program], now: Snapshot | None = None) -> Snapshot:
        """`now` is the work tree, if the programs are those of an earlier revision."""
        components = None
        if "component" in self.plan.levels:
            from godeps.gate.components import gate_components

            today = now.components if now else None
            components = gate_components(programs, self._architecture, today)
        return Snapshot(programs, self.plan.wanted.kinds, components)


def _entries_at(plan: GatePlan, base: Snapshot) -> EntriesByCheck:
    from godeps.gate.base_config import entries_at_base

    folder = plan.invocation.config.architecture.folder
    return entries_by_check(entries_at_base(base.programs, folder, plan.file))
