"""Chooses the graph that a rule judges. A run loads only what its rules need."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from godeps.architecture.model import Rule
from godeps.architecture.rules.exposure_graph import ExposureGraph
from godeps.architecture.rules.graphs import ImportGraph, RuleGraph
from godeps.architecture.selectors.matcher import Matcher
from godeps.golang.build.target import Target
from godeps.golang.load.program import Program

if TYPE_CHECKING:
    from godeps.architecture.rules.used_symbols import UsedSymbols


def graph_for(rule: Rule, matcher: Matcher, program: Program) -> RuleGraph:
    """Return the graph that a rule judges in a program of one build."""
    if rule.api:
        return ExposureGraph(program, matcher.index)
    if rule.needs_types:
        return use_graphs(rule, matcher, program, used_symbols(program))(None)
    return ImportGraph(program, matcher.index)


def use_graphs(
    rule: Rule, matcher: Matcher, program: Program, used: "UsedSymbols"
) -> Callable[[Target | None], ImportGraph]:
    """Return what gives the graph of each build, for a rule with `uses` or `deny-names`."""
    from godeps.architecture.rules.use_graphs import MemberGraph, NameGraph

    return cache(partial(NameGraph if rule.names else MemberGraph, rule, matcher, program, used))


def used_symbols(program: Program) -> "UsedSymbols":
    from godeps.architecture.rules.used_symbols import UsedSymbols

    return UsedSymbols(program)
