"""The part of a graph that holds its cycles, found for much less than the whole graph costs."""

from collections import defaultdict
from collections.abc import Collection
from itertools import chain
from operator import itemgetter

from godeps.analysis.cycles import tangles
from godeps.golang.importgraph import package_graph
from godeps.golang.levels import build_graph
from godeps.golang.packages import Package
from godeps.golang.program import Program
from godeps.golang.typegraph import type_graph
from godeps.graph import Graph

_NAME = itemgetter(1)
"""Of a mention."""


def tangled_graph(program: Program, level: str, kinds: Collection[str]) -> Graph:
    """At least the selection's nodes and edges that lie on cycles, and the edges among them."""
    if level == "package":
        return package_graph(program, "none", among=program.knotted_packages)
    # A cycle of types can leave its package only along a cycle of imports.
    if level == "type" and "body" not in kinds and not program.knotted_packages:
        suspects = {package: _suspects(package) for package in program.packages}
        return type_graph(program, kinds, "none", among=suspects)
    return build_graph(program, level, kinds, "none")


def _suspects(package: Package) -> set[str]:
    """The types that are on a cycle if every mention of a name counts, whatever qualifies it."""
    names = set(package.types)
    named: dict[str, set[str]] = defaultdict(set)
    for file in package.files if len(names) > 1 else ():
        for spec in file.facts.types:
            named[spec.name].update(map(_NAME, chain(spec.mentions, *spec.terms)))
        for methods in file.facts.methods:
            named[package.owner(methods.receiver) or ""].update(map(_NAME, methods.mentions))
    pairs = [(a, b) for a, targets in named.items() for b in targets & names if a != b]
    return {name for tangle in tangles(pairs) for name in tangle}
