"""The part of a graph that holds its cycles, found for much less than the whole graph costs."""

from collections.abc import Collection

from godeps.analysis.cycles import Pair, tangles
from godeps.golang.importgraph import package_graph, package_pairs
from godeps.golang.levels import build_graph
from godeps.golang.packages import Package
from godeps.golang.program import Program
from godeps.golang.typegraph import type_graph
from godeps.graph import Graph


def tangled_graph(program: Program, level: str, kinds: Collection[str]) -> Graph:
    """At least the selection's nodes and edges that lie on cycles, and the edges among them."""
    if level in ("type", "package"):
        knotted = {path for tangle in tangles(package_pairs(program)) for path in tangle}
        if level == "package":
            return package_graph(program, "none", among=knotted)
        # A cycle of types can leave its package only along a cycle of imports.
        if not knotted and "body" not in kinds:
            suspects = {package: _suspects(package) for package in program.packages}
            return type_graph(program, kinds, "none", among=suspects)
    return build_graph(program, level, kinds, "none")


def _suspects(package: Package) -> set[str]:
    """The types that are on a cycle if every mention of a name counts, whatever qualifies it."""
    types = package.types
    pairs: list[Pair] = []
    for file in package.files if types else ():
        mentions_by_type = [(spec.name, spec.mentions) for spec in file.facts.types]
        mentions_by_type += [(spec.name, term) for spec in file.facts.types for term in spec.terms]
        mentions_by_type += [
            (package.owner(m.receiver) or "", m.mentions) for m in file.facts.methods
        ]
        for source, mentions in mentions_by_type:
            targets = {mention[1] for mention in mentions if mention[1] in types}
            pairs += [(source, target) for target in targets if target != source]
    return {name for tangle in tangles(pairs) for name in tangle}
