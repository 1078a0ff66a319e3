"""Applies the rules of a config to the work tree and to its merge bases."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache, cached_property, partial

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.diff import name_similarity
from godeps.architecture.model import Architecture, Rule
from godeps.architecture.package_index import PackageIndex
from godeps.architecture.rule_graphs import ExposureGraph, ImportGraph, RuleGraph
from godeps.architecture.rule_groups import known_groups
from godeps.architecture.rule_validation import check_rule
from godeps.architecture.rule_violations import Violations
from godeps.architecture.selector_validation import check_components, selector_warnings
from godeps.architecture.selectors import Matcher
from godeps.errors import GodepsError
from godeps.gate.additions import Additions
from godeps.gate.base_config import architecture_at_base
from godeps.gate.baseline import rule_check_name
from godeps.gate.checks.base import Check, CheckFactory
from godeps.gate.checks.rules.api_graphs import ApiGraphs
from godeps.gate.result import Finding
from godeps.gate.run_scope import RunScope
from godeps.gate.snapshot import LevelGraphs, Snapshot
from godeps.sources.tree import below


class RuleSet:
    """The rules of one config. What they have in common is worked out once for each revision."""

    def __init__(self, architecture: Architecture, work_tree: Snapshot) -> None:
        self._architecture, self._work_tree = architecture, work_tree
        self._revision = cache(partial(_Revision, architecture))

    def validate(self) -> Iterator[str]:
        """Yield warnings. Raise GodepsError for a dead selector or a rule that cannot apply."""
        matcher = self._revision(self._work_tree, True).matcher
        self._refuse_guessed_paths()
        check_components(matcher)
        selectors = [s for listed in self._architecture.components.values() for s in listed]
        for rule in self._architecture.rules:
            check_rule(matcher, rule)
            selectors += rule.listed if rule.form != "only" else ()
            if self._reads_nothing(rule):
                yield (
                    f"{rule.location}: the rule {rule.name!r} judges no file: its packages are "
                    "excluded, or have only tests or files for other platforms or tags"
                )
            else:
                yield from _skipped_sources(rule, matcher)
        for selector in selectors:
            yield from selector_warnings(matcher, selector)

    def checks(self) -> list[CheckFactory]:
        return [partial(self._apply, rule) for rule in self._architecture.rules]

    def _is_in_a_subfolder(self) -> bool:
        paths = self._work_tree.programs[0].project.folders
        return all(below(self._architecture.folder, path) is None for path in paths)

    def _refuse_guessed_paths(self) -> None:
        """With no go.mod, a run on one folder would take the others for outside packages."""
        is_guessed = any(found.code == "no-module" for found in self._work_tree.diagnostics)
        if self._architecture.rules and is_guessed and self._is_in_a_subfolder():
            raise GodepsError(
                f"{self._architecture.rules[0].location}: with no go.mod, rules cannot be judged "
                "on part of the project; check all of it, or set `import-prefix`"
            )

    def _reads_nothing(self, rule: Rule) -> bool:
        """Tell whether a run on the whole project leaves out every package that a rule binds."""
        if self._work_tree.programs[0].selection.packages or self._is_in_a_subfolder():
            return False
        snapshot = self._work_tree.with_tests() if rule.tests else self._work_tree
        bound = known_groups(rule, self._revision(snapshot, True).matcher).sources
        return not any(package.path in bound for p in snapshot.programs for package in p.packages)

    def _apply(self, rule: Rule, snapshot: Snapshot) -> Check:
        is_today = snapshot is self._work_tree
        revision = self._revision(snapshot.with_tests() if rule.tests else snapshot, is_today)
        check = RuleCheck(rule, revision)
        if not is_today:
            check.flagged |= revision.violations_by_its_own_config(rule.name)
        return check


def _skipped_sources(rule: Rule, matcher: Matcher) -> Iterator[str]:
    """Warn of a selector in `from` that matches only packages which no run selects."""
    index = matcher.index
    for selector in (selector for selector in rule.sources if not selector.is_negated):
        paths = matcher.matches(selector, index.paths).keys()
        if paths and paths.isdisjoint(index.folders) and all(map(index.is_own, paths)):
            yield (
                f"{selector.location}: the rule {rule.name!r} judges no file of {selector.text!r}: "
                "its files are not on disk, or Go's patterns skip its folder"
            )


class _Revision:
    """One revision of the code, with the selectors of a config applied to its packages."""

    def __init__(self, architecture: Architecture, snapshot: Snapshot, is_today: bool) -> None:
        self.snapshot = snapshot
        programs = snapshot.programs
        index = PackageIndex.of_programs(programs) if programs else PackageIndex({})
        self.matcher = Matcher(architecture, index, refuses_ties=is_today)
        self._imports: list[RuleGraph] = [ImportGraph(program, index) for program in programs]
        self._apis: list[RuleGraph] = [ExposureGraph(program, index) for program in programs]

    def violations(self, rule: Rule, matcher: Matcher | None = None) -> list[Violations]:
        """Return the violations on each platform."""
        builds = self._apis if rule.api else self._imports
        return [Violations(rule, matcher or self.matcher, build) for build in builds]

    def violations_by_its_own_config(self, name: str) -> set[Pair]:
        """Return what broke the rule of this name as it stood at this merge base."""
        matcher = self._own_matcher
        with suppress(GodepsError):  # If its selectors tie, it accepts nothing.
            for rule in matcher.architecture.rules:
                if rule.name == name:
                    return set().union(*(found.pairs for found in self.violations(rule, matcher)))
        return set()

    @cached_property
    def _own_matcher(self) -> Matcher:
        return Matcher(architecture_at_base(self.snapshot.programs), self.matcher.index)


class RuleCheck(Check):
    """Flags the source and target of each violation of one rule."""

    def __init__(self, rule: Rule, revision: _Revision) -> None:
        self.name = rule_check_name(rule.name)
        self._rule, self._index = rule, revision.matcher.index
        self.graphs = self.graphs_in(revision.snapshot)
        self._builds = revision.violations(rule)
        self.flagged = set().union(*(build.pairs for build in self._builds))

    def graphs_in(self, snapshot: Snapshot) -> LevelGraphs:
        snapshot = snapshot.with_tests() if self._rule.tests else snapshot
        return ApiGraphs(snapshot.programs) if self._rule.api else snapshot.at("package")

    def outside_nodes(self, pairs: Collection[Pair]) -> set[str]:
        # If the source is not the project's either, then the module's path has changed.
        return {b for a, b in pairs if self._is_own(a) and not self._is_own(b)}

    def is_gone(self, node: str, scope: RunScope) -> bool:
        level, scope = "decl" if self._rule.api else "package", scope.over(self.graphs.programs)
        return not self.graphs.node(node) and not scope.is_left_out(level, node)

    def traits(self, node: str) -> frozenset[str]:
        """One import says little about a package, so its functions and values count too."""
        found = set(self.graphs.traits(node))
        for graph in () if self._rule.api else (build.graph for build in self._builds):
            if package := graph.selected.get(node):
                for name, (definition, _) in graph.definitions.in_package(package).items():
                    if definition.keyword != "type":
                        # A name such as NewStore may change with that of its package, or stay.
                        words = name_similarity.words(name)
                        found |= {" ".join(sorted(w)) for w in (words, words - {package.name})}
        return frozenset(found)

    def may_be_renamed(self, old: str, new: str) -> bool:
        """Many declarations show one type, so one that leaves its package must keep its name."""
        if not self._rule.api:
            return True
        (was, _, old_name), (path, _, name) = old.rpartition("."), new.rpartition(".")
        return (
            was == path
            or was not in self._index.folders
            or name_similarity.is_variant(old_name, name)
        )

    def undecided(self, accepted: Collection[Pair], scope: RunScope) -> set[Pair]:
        if not (missing := set(accepted) - self.flagged):
            return set()
        sources, scope = {source for source, _ in missing}, scope.over(self.graphs.programs)
        unsure = set().union(*(build.leading_to_unread_code(sources) for build in self._builds))
        return {
            (source, target)
            for source, target in missing
            if source in unsure or not scope.has_read("package", self._package_of(source))
        }

    def findings(self, new: set[Pair], additions: Additions | None) -> list[Finding]:
        from godeps.gate.checks.rules.findings import explain_violations

        return explain_violations(self._rule, self._index, self._builds, new, additions)

    def _package_of(self, node: str) -> str:
        return node.rpartition(".")[0] if self._rule.api else node

    def _is_own(self, node: str) -> bool:
        return self._index.is_own(self._package_of(node))
