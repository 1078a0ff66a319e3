"""Finds the violations of a rule in single builds, given a program with the files of them all.

A chain counts only if one build compiles all its imports. The violations among all the files show
what to look for. Most are in the usual build, and for each other one a search finds a build.
"""

from collections.abc import Callable, Iterator
from functools import partial

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.multimap import multimap
from godeps.analysis.search import reached
from godeps.architecture.model import Rule
from godeps.architecture.rules.graph_choice import RuleGraphs
from godeps.architecture.rules.graphs import FileKinds
from godeps.architecture.rules.groups import known_groups
from godeps.architecture.rules.marks import CHAIN, TEST, Marks, is_covered
from godeps.architecture.rules.violations import Violations
from godeps.architecture.selectors.matcher import Matcher
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.golang.build.every_build import EveryBuild
from godeps.golang.build.target import Target
from godeps.golang.load.build_search import BuildSearch
from godeps.golang.load.program import Program

_WORST_FIRST: tuple[Marks, ...] = (), (CHAIN,), (TEST,), (CHAIN, TEST)


class RuleBuilds:
    """Judges the rules in the builds of one program."""

    def __init__(self, program: Program, index: PackageIndex) -> None:
        self._program, self._search = program, BuildSearch(program)
        self._graphs = RuleGraphs(program, index)

    def violations(self, rule: Rule, matcher: Matcher) -> tuple[Violations, list[Violations]]:
        """Return those among the most files, and those of enough builds to have each real one."""
        graphs = self._graphs.of(rule, matcher)

        def judge(build: Target, only: set[str] | None) -> Violations:
            return Violations(rule, matcher, graphs(build), only)

        if rule.api:
            usual = judge(self._search.usual, None)
            return usual, [usual, *self._in_other_apis(usual, rule, matcher)]
        every = judge(self._search.every, None)
        if not (every.pairs and isinstance(self._search.every, EveryBuild)):
            return every, [every]
        return every, list(self._in_builds(every, judge))

    def _in_builds(
        self, every: Violations, judge: Callable[[Target, set[str]], Violations]
    ) -> Iterator[Violations]:
        wanted = [
            (pair, marks)
            for pair in sorted(every.pairs, reverse=True)
            for marks in _WORST_FIRST[::-1]
            if is_covered(marks, every.marks[pair])
        ]
        build: Target | None = self._search.usual
        sought = None
        while wanted:
            if build:
                found = judge(build, {source for (source, _), _ in wanted})
                if sought and not is_covered(sought[1], found.marks.get(sought[0], ())):
                    found = every  # What cannot be ruled out counts.
                yield found
                wanted = [w for w in wanted if not is_covered(w[1], found.marks.get(w[0], ()))]
            if wanted:
                build = self._with_violation(every, *(sought := wanted[-1]))
                wanted = wanted if build else wanted[:-1]

    def _with_violation(self, every: Violations, pair: Pair, marks: Marks) -> Target | None:
        first = every.ways(pair[0], every.files if TEST in marks else FileKinds.PRODUCTION)
        if CHAIN not in marks:
            first = [step for step in first if step.target == pair[1]]
        return self._search.with_chain(
            first, partial(every.ways, files=FileKinds.IMPORTED), pair[1]
        )

    def _in_other_apis(
        self, usual: Violations, rule: Rule, matcher: Matcher
    ) -> Iterator[Violations]:
        """Judge an API in enough builds to have each file, and each two that may leak together."""
        from godeps.architecture.rules.joint_builds import add_joint_builds

        program = self._program
        uses = {p.path: [t.path for t in ts.values()] for p, ts in program.dependencies.items()}
        bound = uses.keys() & known_groups(rule, matcher).sources
        relevant = reached(bound, uses.__getitem__)
        importers = multimap((target, path) for path in uses for target in uses[path])
        files = (both for both in program.selected_files() if both[0].path in relevant)
        builds = self._search.covering(files)
        packages = (package for package in program.packages if package.path in relevant)
        add_joint_builds(builds, program, packages, usual.goal.is_target)
        for build, paths in builds.items():
            graph = self._graphs.of(rule, matcher)(build)
            if differing := usual.showing_more_in(graph, paths):
                yield Violations(rule, matcher, graph, reached(differing, importers.__getitem__))
