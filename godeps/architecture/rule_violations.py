"""Finds the violations of one rule in one build, and the chain behind each."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import partial

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.reachability import Chain, Reachability, Successors, shortest_chains
from godeps.architecture.model import Rule
from godeps.architecture.rule_graphs import ExposureGraph, Goal, RuleGraph
from godeps.architecture.rule_groups import Group, groups_of, known_groups
from godeps.architecture.selectors import Matcher


class Violations:
    """The violations of a rule in one build."""

    def __init__(self, rule: Rule, matcher: Matcher, graph: RuleGraph) -> None:
        self.graph, self._rule = graph, rule
        self._globs = [name.text for name in rule.except_names]
        self.groups = known_groups(rule, matcher)
        bound = [graph.selected[p] for p in sorted(graph.selected.keys() & self.groups.sources)]
        self._goal = Goal(partial(_is_target, rule, matcher), rule.transitive)
        self._first_steps = graph.steps(bound, rule.tests, self._goal)
        self._successors: dict[str, Collection[str]] = {}
        if rule.transitive:
            self._first_steps = self._unexcused(self._first_steps, rule.tests)
            self._follow_chains()
        reached = set().union(*self._first_steps.values(), *self._successors.values())
        if not (paths := set(map(graph.package_of, reached))) <= matcher.index.paths:
            self.groups = groups_of(rule, matcher, paths | matcher.index.paths)
        sources = self._grouped(self._first_steps, self.groups.sources)
        targets = self._grouped(reached, self.groups.targets)
        if rule.transitive:
            found = _transitive(self._first_steps, self._successors, sources, targets)
        else:
            found = _direct(self._first_steps, sources, targets)

        def home(node: str) -> str:
            return matcher.index.importable(graph.package_of(node))

        self.pairs = {
            pair
            for pair in found
            if home(pair[0]) != home(pair[1])
            and (rule.transitive or not self._is_excused(*pair, rule.tests))
        }

    def chains(self, pairs: Collection[Pair]) -> Mapping[Pair, Chain]:
        """Return the shortest chain behind each of these violations."""
        if not self._rule.transitive:
            return {(source, target): Chain(source, target, target) for source, target in pairs}
        return shortest_chains(self._first_steps, self._successors, pairs)

    def leading_to_unread_code(self, sources: Collection[str]) -> set[str]:
        """Return the sources that could break the rule through files that were left out."""
        graph, found = self.graph, set()
        if isinstance(graph, ExposureGraph):
            found = graph.showing_unread_code(sources, self._rule.tests)
        if cut_short := [
            n for n in self._successors if graph.is_partly_unread(graph.package_of(n))
        ]:
            reach = Reachability(self._successors, cut_short)
            found |= {s for s in sources if reach.reached_from(self._first_steps.get(s, ()))}
        return found

    def _follow_chains(self) -> None:
        """Gather the steps of each node that a source leads to, breadth first."""
        graph = self.graph
        frontier = set().union(*self._first_steps.values())
        while frontier:
            packages = [*filter(None, map(graph.own_package, {*map(graph.package_of, frontier)}))]
            for package in packages:
                graph.warn_if_absent(package)
            steps = graph.steps(packages, tests=False, goal=self._goal)
            found = self._unexcused({node: steps.get(node, ()) for node in frontier}, tests=False)
            self._successors.update(found)
            frontier = {n for others in found.values() for n in others if n not in self._successors}

    def _unexcused(self, steps: Successors, tests: bool) -> Successors:
        return {
            source: [target for target in targets if not self._is_excused(source, target, tests)]
            for source, targets in steps.items()
        }

    def _is_excused(self, source: str, target: str, tests: bool) -> bool:
        return bool(self._globs) and self.graph.is_excused(source, target, tests, self._globs)

    def _grouped(self, nodes: Iterable[str], groups: Mapping[str, Group]) -> dict[str, Group]:
        if not self._rule.api:
            return {node: groups[node] for node in groups.keys() & nodes}
        package_of = self.graph.package_of
        return {node: group for node in nodes if (group := groups.get(package_of(node)))}


def _is_target(rule: Rule, matcher: Matcher, path: str) -> bool:
    if path in matcher.index.paths:
        return path in known_groups(rule, matcher).targets
    return path in groups_of(rule, matcher, {path}).targets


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
    successors: Successors,
    sources: Mapping[str, Group],
    targets: Mapping[str, Group],
) -> set[Pair]:
    """Return the two ends of each chain from a source to a target whose group it may not use."""
    reachability = Reachability(successors, targets)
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
