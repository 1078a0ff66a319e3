"""Applies the rules of a config to the work tree and to its merge bases."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from godeps.analysis.cycles.tangles import Pair
from godeps.architecture.model import Architecture, Rule
from godeps.architecture.rules.builds import RuleBuilds
from godeps.architecture.rules.marks import TEST, UNMARKED, Marks, worst
from godeps.architecture.rules.violations import Violations
from godeps.architecture.selectors.matcher import Matcher
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.baseline.format import Comment, Entry, merge_comments, rule_check_name
from godeps.errors import GodepsError
from godeps.gate.checks.base import Check, CheckFactory, MarksByPair
from godeps.gate.checks.rules.validation import Validation
from godeps.gate.run_scope import RunScope
from godeps.gate.snapshot import LevelGraphs, Snapshot

if TYPE_CHECKING:
    from godeps.architecture.rules.name_validation import DeclaredNames
    from godeps.gate.additions import Additions
    from godeps.gate.checks.rules.symbol_moves import SymbolMoves
    from godeps.gate.finding import Finding


class RuleSet:
    """The rules of one config. What they have in common is worked out once for each revision."""

    def __init__(self, architecture: Architecture, work_tree: Snapshot) -> None:
        self._architecture, self._work_tree = architecture, work_tree
        self._revision = cache(partial(_SelectedRevision, architecture))
        self._today: dict[str, RuleCheck] = {}

    def validate(self) -> Iterator[str]:
        """Yield warnings. Raise GodepsError for a dead selector or a rule that cannot apply."""
        return Validation(
            self._work_tree,
            lambda tree: self._revision(tree, True).matcher,
            lambda rule: self._revision_for(rule, self._work_tree).declared_names,
        ).run()

    def checks(self) -> list[CheckFactory]:
        return [partial(self._apply, rule) for rule in self._architecture.rules]

    def _apply(self, rule: Rule, snapshot: Snapshot) -> Check:
        revision = self._revision_for(rule, snapshot)
        if snapshot is self._work_tree:
            self._today[rule.name] = RuleCheck(rule, revision, [])
            return self._today[rule.name]
        earlier = revision.violations_by_its_own_config(rule.name)
        return RuleCheck(rule, revision, earlier, self._today.get(rule.name))

    def _revision_for(self, rule: Rule, snapshot: Snapshot) -> "_SelectedRevision":
        is_today = snapshot is self._work_tree
        return self._revision(snapshot.with_tests() if rule.tests else snapshot, is_today)


class _SelectedRevision:
    """One revision of the code, with the selectors of a config applied to its packages."""

    def __init__(self, architecture: Architecture, snapshot: Snapshot, is_today: bool) -> None:
        self.snapshot = snapshot
        programs = snapshot.programs
        index = PackageIndex.of_programs(programs)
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
    def declared_names(self) -> "DeclaredNames":
        from godeps.architecture.rules.name_validation import DeclaredNames

        return DeclaredNames(self.matcher, self.snapshot.programs[0])

    @cached_property
    def _own_matcher(self) -> Matcher:
        from godeps.gate.base_config import architecture_at_base

        then = architecture_at_base(self.snapshot.programs, self.matcher.architecture.folder)
        return Matcher(then, self.matcher.index)


class RuleCheck(Check):
    """Flags the source and target of each violation of one rule."""

    edges_show_renames = False

    def __init__(
        self,
        rule: Rule,
        revision: _SelectedRevision,
        earlier: list[Violations],
        today: "RuleCheck | None" = None,
    ) -> None:
        """At a base, `earlier` broke the rule as it stood, and `today` is the work tree's check."""
        self._rule, self._revision, self._index = rule, revision, revision.matcher.index
        self.name, self.graphs = rule_check_name(rule.name), self.graphs_in(revision.snapshot)
        self._widest, self._builds = revision.violations(rule)
        found: dict[Pair, set[Marks]] = defaultdict(set)
        for build in (*self._builds, *earlier):
            for (source, target), marks in build.marks.items():
                found[source, today._moved(target, revision) if today else target] |= marks
        self.marks = {pair: UNMARKED if () in its else worst(its) for pair, its in found.items()}
        self.flagged = set(found)

    def as_written_today(self, entries: Mapping[Entry, Comment]) -> Mapping[Entry, Comment]:
        from godeps.baseline.rewriting import without_weaker

        found: dict[Entry, Comment] = {}
        for entry, comment in entries.items():
            today = self._respelt(entry)
            found[today] = merge_comments(found.get(today, Comment()), comment)
        return without_weaker(found)

    def _respelt(self, entry: Entry) -> Entry:
        entry = entry._replace(target=self._moved(entry.target))
        if self._rule.api or (source := self._index.tested(entry.source)) == entry.source:
            return entry
        return entry._replace(source=source, marks=tuple(sorted({*entry.marks, TEST})))

    def _moved(self, target: str, base: _SelectedRevision | None = None) -> str:
        """Return today's id of an old target. Only those of `deny-names` are followed here."""
        if not self._rule.names or (moved := self._moves.today(target)) == target:
            return target
        return target if base and base.declared_names.has(moved) else moved

    @cached_property
    def _moves(self) -> "SymbolMoves":
        from godeps.gate.checks.rules.symbol_moves import SymbolMoves

        denied = {target for _, target in self.flagged}
        return SymbolMoves(denied, self._index, self._revision.declared_names.has)

    def graphs_in(self, snapshot: Snapshot) -> LevelGraphs:
        if not (self._rule.api or self._rule.tests):
            return snapshot.at("package")
        from godeps.gate.checks.rules.rename_evidence import ApiGraphs, TestedGraphs

        programs = (snapshot.with_tests() if self._rule.tests else snapshot).programs
        return ApiGraphs(programs) if self._rule.api else TestedGraphs(programs)

    def outside_nodes(self, pairs: Collection[Pair]) -> set[str]:
        # If the source is not the project's either, then the module's path has changed.
        if self._rule.names:  # They are no packages. `symbol_moves.py` follows them.
            return {b for _, b in pairs}
        return {b for a, b in pairs if self._is_own(a) and not self._is_own(b)}

    def is_gone(self, node: str, scope: RunScope) -> bool:
        level, scope = "decl" if self._rule.api else "package", scope.over(self.graphs.programs)
        return not self.graphs.node(node) and not scope.is_left_out(level, node)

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

    def findings(self, new: MarksByPair, additions: "Additions | None") -> "list[Finding]":
        from godeps.gate.checks.rules.findings import explain_violations

        return explain_violations(
            self._rule, self._index, self._builds, len(self._widest), new, additions
        )

    def _package_of(self, node: str) -> str:
        return node.rpartition(".")[0] if self._rule.api else node

    def _is_own(self, node: str) -> bool:
        return self._index.is_own(self._package_of(node))
