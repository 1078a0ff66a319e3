"""Finds the violations of one rule in one build, and the chain behind each."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache, partial

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.id_globs import matches_any
from godeps.analysis.multimap import multimap
from godeps.analysis.reachability import Chain, Reachability, Successors, shortest_chains
from godeps.analysis.search import reached
from godeps.architecture.model import Rule
from godeps.architecture.rules.forks import Spellings
from godeps.architecture.rules.graphs import FileKinds, Goal, ImportGraph, RuleGraph
from godeps.architecture.rules.groups import (
    Group,
    groups_of,
    key_of_groups,
    known_groups,
    may_be_target,
)
from godeps.architecture.rules.marks import CHAIN, TEST, UNMARKED, Marks, worst
from godeps.architecture.selectors.matcher import Matcher
from godeps.golang.load.build_search import Step
from godeps.golang.load.packages import SourceFile
from godeps.graph import is_test_file


class Violations:
    """The violations of a rule in one build."""

    def __init__(
        self, rule: Rule, matcher: Matcher, graph: RuleGraph, only: Collection[str] | None = None
    ) -> None:
        """With `only`, chains start at no other packages than these."""
        self.graph, self._rule, self._matcher = graph, rule, matcher
        self._globs = [name.text for name in rule.except_names]
        self.files = FileKinds.WITH_TESTS if rule.tests else FileKinds.PRODUCTION
        """Those in which a chain may start."""
        self.groups = known_groups(rule, matcher)
        paths: Iterable[str] = self.groups.sources
        if only is not None:
            tests = (f"{p}_test" for p in only if matcher.index.tested(f"{p}_test") == p)
            paths = self.groups.sources.keys() & {*only, *tests}
        bound = [*filter(None, map(graph.selected, sorted(paths)))]
        follows_chains = rule.transitive or rule.form in ("layers", "independent")
        key = key_of_groups(rule, matcher) if rule.api else ""
        self.goal = Goal(cache(partial(may_be_target, rule, matcher)), follows_chains, key)
        self._first_steps = {
            files: self._unexcused(graph.steps(bound, files, self.goal), files)
            for files in dict.fromkeys([FileKinds.PRODUCTION, self.files])
        }
        self._successors: dict[str, Collection[str]] = {}
        if follows_chains:
            self._follow_chains()
        self._is_later_step_in_all = partial(self._is_step_in_all, files=FileKinds.IMPORTED)
        self.forks: set[str] = set()
        """The targets that the source spells otherwise, through a `replace`."""
        self.marks = self._find()
        """The worst ways in which each source depends on each target that it may not use."""
        self.pairs = set(self.marks)

    def chains(
        self, pairs: Collection[Pair], files: FileKinds | None = None
    ) -> Mapping[Pair, Chain]:
        """Return the shortest chain behind each of these violations that starts in the files."""
        first_steps = self._first_steps[files or self.files]
        direct = {(a, b): Chain(a, b, b) for a, b in pairs if b in first_steps[a]}
        longer = [pair for pair in pairs if pair not in direct]
        return direct | (shortest_chains(first_steps, self._successors, longer) if longer else {})

    def ways(self, source: str, files: FileKinds) -> list[Step]:
        """Return the steps that a chain of imports can take from a node, each with its builds."""
        graph = self.graph
        assert isinstance(graph, ImportGraph)
        known = self._successors if files is FileKinds.IMPORTED else self._first_steps[files]
        ways = graph.ways(source, files) if (targets := known.get(source)) else ()
        return list(
            dict.fromkeys(
                Step(target, file.condition, package, is_test_file(file.path))
                for target, package, file in ways
                if target in (targets or ())
                and not self._is_excused_in(file, source, target, files)
            )
        )

    def is_in_all_builds(self, chain: Chain) -> bool:
        """Tell whether each step of a chain is made in a file that no build lacks."""
        later = chain.lowest_later_step(self._is_later_step_in_all)
        is_first_in_all = self._is_step_in_all((chain.source, chain.second), self.files)[0]
        return is_first_in_all and (not later or self._is_later_step_in_all(later)[0])

    def showing_more_in(self, other: RuleGraph, paths: Collection[str]) -> set[str]:
        """Return those of the packages that have a step in another build, which they lack here."""
        here, there = (
            graph.steps(filter(None, map(graph.selected, paths)), self.files, self.goal)
            for graph in (self.graph, other)
        )
        more = (node for node in there if not set(there[node]).issubset(here.get(node, ())))
        return set(map(other.package_of, more))

    def leading_to_unread_code(self, sources: Collection[str]) -> set[str]:
        """Return the sources that could break the rule through files that are not to be had."""
        graph = self.graph
        found = graph.showing_unread_code(sources, self.files)
        if cut_short := [
            n for n in self._successors if graph.is_partly_unread(graph.package_of(n))
        ]:
            reach, steps = Reachability(self._successors, cut_short), self._first_steps[self.files]
            found |= {s for s in sources if reach.reached_from(steps.get(s, ()))}
        return found

    def _is_step_in_all(self, step: Pair, files: FileKinds) -> tuple[bool]:
        return (self.graph.is_in_all_builds(*step, files),)

    def _find(self) -> dict[Pair, frozenset[Marks]]:
        rule, matcher, graph = self._rule, self._matcher, self.graph
        reached = set().union(*self._first_steps[self.files].values(), *self._successors.values())
        if not (paths := set(map(graph.package_of, reached))) <= matcher.index.paths:
            self.groups = groups_of(rule, matcher, paths | matcher.index.paths)
        spellings = Spellings(rule, matcher, graph)
        first_steps = {f: spellings.apply(steps, f) for f, steps in self._first_steps.items()}
        successors = dict(spellings.apply(self._successors, FileKinds.IMPORTED))
        targets = self._grouped(reached, self.groups.targets) | spellings.groups
        for alias, node in spellings.nodes.items():
            if node in successors and (rule.transitive or alias not in targets):
                successors[alias] = successors[node]
        self.forks = set(spellings.nodes.values())
        if spellings.groups:
            forks = {graph.package_of(spellings.nodes[a]): g for a, g in spellings.groups.items()}
            self.groups = self.groups._replace(targets=self.groups.targets | forks)

        def home(node: str) -> str:
            return matcher.index.importable(graph.package_of(node))

        reachability = (
            Reachability(_leading_to(targets, successors), targets) if successors else None
        )
        found: dict[Pair, set[Marks]] = defaultdict(set)
        for files, steps in first_steps.items():
            sources = self._grouped(steps, self.groups.sources)
            direct = _direct(steps, sources, targets)
            every = _transitive(steps, reachability, sources, targets) if reachability else direct
            for source, end in every:
                if home(source) != home(target := spellings.nodes.get(end, end)):
                    is_chain, is_test = (source, end) not in direct, files is FileKinds.WITH_TESTS
                    found[source, target].add((CHAIN,) * is_chain + (TEST,) * is_test)
        return {pair: UNMARKED if () in its else worst(its) for pair, its in found.items()}

    def _follow_chains(self) -> None:
        """Gather the steps of each node that a chain goes on through, breadth first."""
        graph = self.graph
        ends = () if self._rule.transitive else self.groups.targets
        reached: Iterable[str] = set().union(*self._first_steps[self.files].values())
        while frontier := {
            n for n in reached if n not in self._successors and graph.package_of(n) not in ends
        }:
            packages = [*filter(None, map(graph.own_package, {*map(graph.package_of, frontier)}))]
            for package in packages:
                graph.warn_if_absent(package)
            steps = graph.steps(packages, FileKinds.IMPORTED, self.goal)
            found = self._unexcused({n: steps.get(n, ()) for n in frontier}, FileKinds.IMPORTED)
            self._successors.update(found)
            reached = set().union(*found.values())
        last_steps = self._unexcused(graph.last_steps(self._successors), FileKinds.IMPORTED)
        for node, targets in last_steps.items():
            self._successors[node] = {*self._successors[node], *targets}

    def _unexcused(self, steps: Successors, files: FileKinds) -> Successors:
        if not self._globs:
            return steps
        return {
            source: {target for target in targets if not self._is_excused(source, target, files)}
            for source, targets in steps.items()
        }

    def _is_excused(self, source: str, target: str, files: FileKinds) -> bool:
        # Names take parsing, which is in vain for a step that no violation can have.
        path, index = self.graph.package_of(target), self._matcher.index
        matters = self.goal.is_target(path) or (self.goal.is_transitive and index.is_own(path))
        return matters and self.graph.is_excused(source, target, files, self._globs)

    def _is_excused_in(self, file: SourceFile, source: str, target: str, files: FileKinds) -> bool:
        if not (self._globs and file.selected):
            return False
        shown = self.graph.program.project.shown(file.path)
        used = [
            name for name, site in self.graph.names(source, target, files) if site.file == shown
        ]
        return bool(used) and all(matches_any(name, self._globs) for name in used)

    def _grouped(self, nodes: Iterable[str], groups: Mapping[str, Group]) -> dict[str, Group]:
        if not self._rule.api:
            return {node: groups[node] for node in groups.keys() & nodes}
        package_of = self.graph.package_of
        return {node: group for node in nodes if (group := groups.get(package_of(node)))}


def _leading_to(targets: Iterable[str], successors: Successors) -> Successors:
    """Keep the steps that lead to a target. Most chains go down to what no group holds."""
    users = multimap((other, node) for node, others in successors.items() for other in others)
    leading = reached(targets, users.__getitem__)
    return {node: leading.intersection(successors[node]) for node in successors.keys() & leading}


def _direct(
    steps: Successors, sources: Mapping[str, Group], targets: Mapping[str, Group]
) -> set[Pair]:
    """Return each edge from a source to a target whose group it may not use."""
    return {
        (source, target)
        for source, group in sources.items()
        for target in targets.keys() & steps[source]
        if not group.may_use(targets[target])
    }


def _transitive(
    first_steps: Successors,
    reachability: Reachability,
    sources: Mapping[str, Group],
    targets: Mapping[str, Group],
) -> set[Pair]:
    """Return the two ends of each chain from a source to a target whose group it may not use."""
    in_group: dict[Group, int] = defaultdict(int)
    in_layer: dict[int, int] = defaultdict(int)
    for target, group in targets.items():
        in_group[group] |= (bit := reachability.bits_of([target]))
        in_layer[group.layer] |= bit
    not_below = {
        layer: sum(bits for other, bits in in_layer.items() if other <= layer)
        for layer in {group.layer for group in sources.values()}
    }
    return {
        (source, target)
        for source, group in sources.items()
        for target in reachability.targets_in(
            reachability.reached_from(first_steps[source])
            & not_below[group.layer]
            & ~in_group[group]
        )
    }
