"""Lets a rule's selectors match an import as it is spelled, where a `replace` leads elsewhere."""

from collections.abc import Collection, Mapping
from functools import cache

from godeps.analysis.reachability import Successors
from godeps.architecture.model import Rule, Selector
from godeps.architecture.rules.graphs import FileKinds, RuleGraph
from godeps.architecture.rules.groups import Group, groups_of
from godeps.architecture.selectors.matcher import Matcher, SelectorMatch


class Spellings:
    """Gives a node an alias for each other path that it is imported by.

    Each go.mod has its own `replace` lines, so a spelling belongs to an import, not to a package.
    """

    def __init__(self, rule: Rule, matcher: Matcher, graph: RuleGraph) -> None:
        self._rule, self._matcher, self._graph = rule, matcher, graph
        self.nodes: dict[str, str] = {}
        """The node that each alias stands for."""
        self.groups: dict[str, Group] = {}
        """The group of each alias that the rule protects."""
        self._group = cache(self._find_group)

    def apply(self, steps: Successors, files: FileKinds) -> Successors:
        """Return the steps with an alias in place of each target that is spelled otherwise."""
        if not self._matcher.index.forks:
            return steps
        found = {}
        for source, targets in steps.items():
            spellings = self._graph.spellings(source, files) if targets else {}
            found[source] = {
                self._alias(target, written)
                for target in targets
                for path in [self._graph.package_of(target)]
                for written in spellings.get(path) or [path]
            }
        return found

    def _alias(self, node: str, written: str) -> str:
        if written == (path := self._graph.package_of(node)):
            return node
        self.nodes[alias := f"{written}\0{node}"] = node
        if group := self._group(written, path):
            self.groups[alias] = group
        return alias

    def _find_group(self, written: str, path: str) -> Group | None:
        return groups_of(self._rule, _EitherPath(self._matcher, written), {path}).targets.get(path)


class _EitherPath(Matcher):
    """Matches a package by its own path, or else by the one that an import spells."""

    def __init__(self, matcher: Matcher, written: str) -> None:
        super().__init__(matcher.architecture, matcher.index, refuses_ties=False)
        self._plain, self._written = matcher, written

    def matches(self, selector: Selector, paths: Collection[str]) -> Mapping[str, SelectorMatch]:
        spelled = self._plain.match(selector, self._written)
        found = dict.fromkeys(paths, spelled) if spelled else {}
        return {**found, **self._plain.matches(selector, paths)}
