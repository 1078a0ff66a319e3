"""Runs the gate's checks on NEW against OLD for what is new, and in reverse for what was paid."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial

from godeps.analysis.diff.difference import EdgeChanges
from godeps.analysis.diff.review import Objection, Review
from godeps.architecture.rules.marks import TEST
from godeps.baseline.format import VERSION, Comment, Entry
from godeps.commands.diff.source import Source
from godeps.config import options
from godeps.gate.checks.base import Check, CheckFactory
from godeps.gate.checks.cycles.check import CycleCheck
from godeps.gate.checks.upward.imports import GroupedImports, PackageImports
from godeps.gate.comparison import BaseComparison, entries_by_check
from godeps.gate.components import gate_components
from godeps.gate.configs import other_invocations
from godeps.gate.evaluation import evaluate
from godeps.gate.finding import Finding
from godeps.gate.plan import GatePlan
from godeps.gate.result import CheckResult, RunDescription
from godeps.gate.run_scope import RunScope
from godeps.gate.snapshot import Snapshot
from godeps.gate.upward_evaluation import UpwardEvaluation
from godeps.golang.graphs.import_graphs import package_graph
from godeps.graph import UPWARD_LEVELS, Edge, is_test_file

_GAINS = ("made", "grown", "tightened")

_Entries = Mapping[Entry, Comment]
_Evaluate = Callable[[_Entries], CheckResult]
"""It judges NEW against OLD, given the entries of a baseline."""


def with_gate_results(found: Review, old: Source, new: Source, imports_differ: bool) -> Review:
    """Add what `check --against` would say, by each config above and below the compared folder."""
    main = GatePlan(new.for_the_gate(), rewrites=False)
    others = other_invocations(main.invocation, [new.program])
    for plan in main, *(GatePlan(invocation, False, main) for invocation in others):
        now = _Side(new, plan, None)
        invocation = old.for_the_gate(plan.invocation.config if plan.main else None, like=new)
        gate = _Gate(_Side(old, GatePlan(invocation, False, plan.main), now), now)
        found = gate.with_cycles_and_rules(found)
        if imports_differ or not now.is_as_compared:
            found = gate.with_upward_imports(found)
    return found


class _Side:
    """One revision, as the gate of one config sees it."""

    def __init__(self, source: Source, plan: GatePlan, today: "_Side | None") -> None:
        """`today` is NEW, if this is OLD."""
        project, _, settings = plan.invocation
        self.plan, self._today = plan, today or self
        self.architecture = settings.architecture(project.top)
        programs = source.programs(plan.invocation)
        self.is_as_compared = programs == [source.program]
        self.has_same_kinds = plan.wanted.kinds <= {*source.settings[options.EDGES]}
        components = None if plan.main else source.components
        if self.architecture.components:
            now = today.snapshot.components if today else None
            components = gate_components(programs, self.architecture, now)
        self.snapshot: Snapshot = Snapshot(programs, plan.wanted.kinds, components)
        baseline = plan.file.read_in(project.tree) if plan.file.in_tree else plan.file.content
        self._version = baseline.version if baseline else VERSION
        # In format 1, the lines of the upward levels are no imports.
        self.entries: _Entries = {
            entry: comment
            for entry, comment in (baseline.entries.items() if baseline else ())
            if self._version >= VERSION or entry.check not in UPWARD_LEVELS
        }

    @cached_property
    def rules(self) -> list[CheckFactory]:
        """Each side has its own, since the selectors of two folders start from different places."""
        from godeps.gate.checks.rules.check import RuleSet

        return RuleSet(self.architecture, self._today.snapshot).checks()

    def against(self, base: "_Side", entries: _Entries) -> BaseComparison:
        read = self.plan.invocation.project.read_shown
        return BaseComparison(
            RunDescription(0, (), None, "", False, read, True, self._version),
            RunScope(self.snapshot.programs, self.plan.file.home, [], self.snapshot.components),
            entries_by_check(entries),
            bases=lambda: iter([base.snapshot]),
            entries_at=lambda _: entries_by_check(base.entries),
            elsewhere=lambda _: (),
        )

    def edges(self, imports: Collection[PackageImports]) -> list[Edge]:
        """Return these imports as edges between packages."""
        found: dict[tuple[str, str], Edge] = {}
        for program in self.snapshot.programs if imports else ():
            for edge in package_graph(program, "none").edges:
                sites = [site for site in edge.sites if _import_at(edge, site.file) in imports]
                if sites:
                    pair = edge.source, edge.target
                    found.setdefault(pair, Edge.from_sites(*pair, sites))
        return list(found.values())


class _Gate:
    """The checks of one config."""

    def __init__(self, old: _Side, new: _Side) -> None:
        self._old, self._new, self._settings = old, new, new.plan.invocation.settings
        self._accepts_more = bool(new.entries.keys() - old.entries.keys())

    def with_cycles_and_rules(self, found: Review) -> Review:
        old, new = self._old, self._new
        allowed = self._settings[options.ALLOW], self._settings[options.ALLOW_GENERATED]
        cycles, broken, mended = list(found.cycles), list(found.violations), list(found.mended)
        for level in new.plan.levels:
            if level not in UPWARD_LEVELS and self._may_have_new_cycles(found, level):
                cycles += self._objections(self._of_check(partial(CycleCheck, level, *allowed)))
        for index, rule in enumerate(new.architecture.rules):
            checks = {side.snapshot: side.rules[index](side.snapshot) for side in (old, new)}
            broken += self._objections(self._of_check(checks.__getitem__))
            reverse = old.against(new, {})
            gone = evaluate(reverse, checks[old.snapshot], checks.__getitem__, False, False).new
            left = checks[new.snapshot].flagged
            mended += [(rule.name, *entry.pair) for entry in gone if entry.pair not in left]
        return replace(found, cycles=cycles, violations=broken, mended=list(dict.fromkeys(mended)))

    def with_upward_imports(self, found: Review) -> Review:
        """Components count whether or not the gate checks them, and folders only if it does."""
        old, new = self._old, self._new
        if "dir" in new.plan.levels:
            of_folders = partial(self._upward, self._imports("dir"), True)
            found = replace(found, cycles=[*found.cycles, *self._objections(of_folders)])
        if new.snapshot.components is None:
            return found
        imports = self._imports("component")
        before, now = imports[old.snapshot], imports[new.snapshot]

        def flagged(entries: _Entries) -> set[PackageImports]:
            result = self._upward(imports, False, entries)
            return {PackageImports(*entry.pair, TEST in entry.marks) for entry in result.new}

        added = flagged(new.entries)
        excused = flagged(old.entries) - added if self._accepts_more else set()
        paid = _Payments(new.against(old, new.entries), now, imports.__getitem__).since(before)
        ends = {one.pair: now.edge_of[one] for one in added | excused}
        ends |= {one.pair: before.edge_of[one] for one in paid}
        parted = {before.edge_of[one] for one in paid}.difference(now.edge_of.values())
        upward = found.upward
        return replace(
            found,
            upward=EdgeChanges(
                (*upward.added, *new.edges(added)), (*upward.removed, *old.edges(paid))
            ),
            accepted_upward=[*found.accepted_upward, *new.edges(excused)],
            upward_components={**found.upward_components, **ends},
            parted={*found.parted, *parted},
        )

    def _may_have_new_cycles(self, found: Review, level: str) -> bool:
        """The diff may have looked for them already."""
        if self._new.is_as_compared and self._new.has_same_kinds:
            changes = [tangle.change for tangle in found.difference.tangles]
            return level != found.difference.level or any(change in _GAINS for change in changes)
        return True

    def _of_check(self, apply: Callable[[Snapshot], Check]) -> _Evaluate:
        old, new, check = self._old, self._new, apply(self._new.snapshot)
        return lambda entries: evaluate(new.against(old, entries), check, apply, True, warn=False)

    def _imports(self, level: str) -> dict[Snapshot, GroupedImports]:
        allow = self._settings[options.ALLOW]
        return {
            side.snapshot: GroupedImports(level, side.architecture, allow, side.snapshot)
            for side in (self._old, self._new)
        }

    def _upward(
        self, imports: Mapping[Snapshot, GroupedImports], explain: bool, entries: _Entries
    ) -> CheckResult:
        comparison, now = self._new.against(self._old, entries), imports[self._new.snapshot]
        return UpwardEvaluation(comparison, now, imports.__getitem__).result(explain, warn=False)

    def _objections(self, evaluate: _Evaluate) -> Iterator[Objection]:
        """A reviewer must also see what passes only since the change adds it to the baseline."""
        failing = evaluate(self._new.entries).findings
        yield from (_objection(finding, is_accepted=False) for finding in failing)
        known = {finding.identity for finding in failing}
        for finding in evaluate(self._old.entries).findings if self._accepts_more else ():
            if finding.identity not in known:
                yield _objection(finding, is_accepted=True)


class _Payments(UpwardEvaluation):
    def since(self, before: GroupedImports) -> set[PackageImports]:
        """Return the upward imports of an old revision that are gone, or on no cycle."""
        today = self._followed(before.edge_of, before)
        upward, cyclic = self._upward_at(before, set()), self._now.cyclic
        return {one for one in upward if today.get(one) not in cyclic}


def _objection(finding: Finding, is_accepted: bool) -> Objection:
    source, target, site, _ = finding.anchor
    arrow = f"{finding.name_of(source)} -> {finding.name_of(target)}"
    return Objection(finding.title, arrow, site.file, site.line, is_accepted)


def _import_at(edge: Edge, file: str) -> PackageImports:
    is_test = is_test_file(file)
    return PackageImports(edge.source.removesuffix("_test" * is_test), edge.target, is_test)
