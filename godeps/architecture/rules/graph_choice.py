"""Chooses the graph that a rule judges. A run loads only what its rules need."""

from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from godeps.architecture.model import Rule
from godeps.architecture.rules.graphs import ImportGraph, RuleGraph
from godeps.architecture.selectors.matcher import Matcher
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.golang.build.target import Target
from godeps.golang.load.program import Program

if TYPE_CHECKING:
    from godeps.architecture.rules.used_symbols import UsedSymbols

GraphOfBuild = Callable[[Target | None], RuleGraph]
"""With None, all the files of the program count."""


class RuleGraphs:
    """The graphs of one program's builds, which all rules share as far as they can."""

    def __init__(self, program: Program, index: PackageIndex) -> None:
        self._program, self._index = program, index
        self._imports = cache(partial(ImportGraph, program, index))

    def of(self, rule: Rule, matcher: Matcher) -> GraphOfBuild:
        if not rule.needs_types:
            return self._imports
        if rule.api:
            return self._apis
        from godeps.architecture.rules.use_graphs import MemberGraph, NameGraph

        kind = NameGraph if rule.names else MemberGraph
        return cache(partial(kind, rule, matcher, self._program, self._used))

    @cached_property
    def _apis(self) -> GraphOfBuild:
        from godeps.architecture.rules.exposure_graph import ExposureGraph
        from godeps.golang.names.scopes import Scopes

        return cache(partial(ExposureGraph, self._program, self._index, Scopes(self._program)))

    @cached_property
    def _used(self) -> "UsedSymbols":
        from godeps.architecture.rules.used_symbols import UsedSymbols

        return UsedSymbols(self._program)


def graph_for(rule: Rule, matcher: Matcher, program: Program) -> RuleGraph:
    """Return the graph that a rule judges in a program of one build."""
    return RuleGraphs(program, matcher.index).of(rule, matcher)(None)
