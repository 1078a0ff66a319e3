"""Applies the rules of a config to the work tree and to its merge bases."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache, cached_property, partial

from godeps.analysis.cycles.tangles import Pair
from godeps.architecture.model import Architecture, Rule
from godeps.architecture.rules.builds import RuleBuilds
from godeps.architecture.rules.marks import TEST, UNMARKED, Marks, worst
from godeps.architecture.rules.violations import Violations
from godeps.architecture.selectors.matcher import Matcher
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.baseline.format import Entry, rule_check_name
from godeps.errors import GodepsError
from godeps.gate.additions import Additions
from godeps.gate.base_config import architecture_at_base
from godeps.gate.checks.base import Check, CheckFactory
from godeps.gate.checks.marked import MarkedCheck, MarksByPair
from godeps.gate.checks.rules.rename_evidence import RuleNodes
from godeps.gate.checks.rules.tested_graphs import TestedGraphs
from godeps.gate.checks.rules.validation import Validation
from godeps.gate.result import Finding
from godeps.gate.run_scope import RunScope
from godeps.gate.snapshot import LevelGraphs, Snapshot


class RuleSet:
    """The rules of one config. What they have in common is worked out once for each revision."""

    def __init__(self, architecture: Architecture, work_tree: Snapshot) -> None:
        self._architecture, self._work_tree = architecture, work_tree
        self._revision = cache(partial(_SelectedRevision, architecture))

    def validate(self) -> Iterator[str]:
        """Yield warnings. Raise GodepsError for a dead selector or a rule that cannot apply."""
        return Validation(self._work_tree, lambda tree: self._revision(tree, True).matcher).run()

    def checks(self) -> list[CheckFactory]:
        return [partial(self._apply, rule) for rule in self._architecture.rules]

    def _apply(self, rule: Rule, snapshot: Snapshot) -> Check:
        is_today = snapshot is self._work_tree
        revision = self._revision(snapshot.with_tests() if rule.tests else snapshot, is_today)
        earlier = [] if is_today else revision.violations_by_its_own_config(rule.name)
        return RuleCheck(rule, revision, earlier)


class _SelectedRevision:
    """One revision of the code, with the selectors of a config applied to its packages."""

    def __init__(self, architecture: Architecture, snapshot: Snapshot, is_today: bool) -> None:
        self.snapshot = snapshot
        programs = snapshot.programs
        index = PackageIndex.of_programs(programs) if programs else PackageIndex({})
        self.matcher = Matcher(architecture, index, refuses_ties=is_today)
        self._builds = [RuleBuilds(program, index) for program in programs]

    def violations(
        self, rule: Rule, matcher: Matcher | None = None
    ) -> tuple[list[Violations], list[Violations]]:
        """Return those among the most files of each program, and those of single builds."""
        found = [builds.violations(rule, matcher or self.matcher) for builds in self._builds]
        return [widest for widest, _ in found], [one for _, its in found for one in its]

    def violations_by_its_own_config(self, name: str) -> list[Violations]:
        """Return what broke the rule of this name as it stood at this merge base."""
        matcher = self._own_matcher
        with suppress(GodepsError):  # If its selectors tie, it accepts nothing.
            for rule in matcher.architecture.rules:
                if rule.name == name:
                    return self.violations(rule, matcher)[1]
        return []

    @cached_property
    def _own_matcher(self) -> Matcher:
        then = architecture_at_base(self.snapshot.programs, self.matcher.architecture.folder)
        return Matcher(then, self.matcher.index)


class RuleCheck(RuleNodes, MarkedCheck):
    """Flags the source and target of each violation of one rule."""

    def __init__(self, rule: Rule, revision: _SelectedRevision, earlier: list[Violations]) -> None:
        """`earlier` is what broke the rule as it stood at this revision, if that is an old one."""
        self.name = rule_check_name(rule.name)
        super().__init__(rule, revision.matcher.index, revision.snapshot)
        self._widest, self._builds = revision.violations(rule)
        found: dict[Pair, set[Marks]] = defaultdict(set)
        for build in (*self._builds, *earlier):
            for pair, marks in build.marks.items():
                found[pair] |= marks
        self.marks = {pair: UNMARKED if () in its else worst(its) for pair, its in found.items()}
        self.flagged = set(found)

    def as_written_today(self, entry: Entry) -> Entry:
        if self._rule.api or (source := self._index.tested(entry.source)) == entry.source:
            return entry
        return entry._replace(source=source, marks=tuple(sorted({*entry.marks, TEST})))

    def graphs_in(self, snapshot: Snapshot) -> LevelGraphs:
        if self._rule.tests and not self._rule.api:
            return TestedGraphs(snapshot.with_tests().programs)
        return super().graphs_in(snapshot)

    def undecided(self, accepted: Collection[Pair], scope: RunScope) -> set[Pair]:
        # Code that was not read may also hold a worse violation than the one that is seen.
        if not (missing := {pair for pair in accepted if () not in self.marks.get(pair, ())}):
            return set()
        sources, scope = {source for source, _ in missing}, scope.over(self.graphs.programs)
        unsure = set().union(*(build.leading_to_unread_code(sources) for build in self._widest))
        return {
            (source, target)
            for source, target in missing
            if source in unsure or not scope.has_read("package", self._package_of(source))
        }

    def findings_beyond(self, new: MarksByPair, additions: Additions | None) -> list[Finding]:
        from godeps.gate.checks.rules.findings import explain_violations

        return explain_violations(
            self._rule, self._index, self._builds, len(self._widest), new, additions
        )
