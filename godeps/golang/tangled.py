"""The part of a graph that holds its cycles, found for much less than the whole graph costs."""

from collections.abc import Collection
from itertools import chain

from godeps.analysis.cycles import tangles
from godeps.golang.facts import JoinedMentions, join_mentions, names_among
from godeps.golang.importgraph import package_graph
from godeps.golang.levels import build_graph
from godeps.golang.packages import Package
from godeps.golang.program import Program
from godeps.golang.typegraph import type_graph
from godeps.graph import Graph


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
    if len(names := set(package.types)) < 2:
        return set()
    mentions: list[tuple[str | None, JoinedMentions]] = []
    for file in package.files:
        for spec in file.facts.types:
            mentions.append((spec.name, spec.mentions))
            if spec.terms:
                mentions.append((spec.name, join_mentions(chain(*spec.terms))))
        mentions += [(package.owner(m.receiver), m.mentions) for m in file.facts.methods]
    pairs = [
        (source, target)
        for source, joined in mentions
        if source and joined
        for target in names_among(joined, names)
        if target != source
    ]
    return {name for tangle in tangles(pairs) for name in tangle}
