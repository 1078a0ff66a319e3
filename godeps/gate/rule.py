"""The cycles of one level, and which of them need no record."""

from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair, cyclic_pairs_by_build, on_cycles, tangles
from godeps.gate.snapshot import LevelView
from godeps.graph import Edge


class Policy(NamedTuple):
    allow: Sequence[Collection[str]]
    """Each item is the globs of nodes that may refer to each other in circles."""
    generated: Collection[str]
    """The files in which tangles are accepted."""


class Tangle(NamedTuple):
    platform: str
    members: tuple[str, ...]
    edges: dict[Pair, Edge]


class Cycles(NamedTuple):
    view: LevelView
    tangles: list[Tangle]
    pairs: set[Pair]
    unexcused: set[Pair]
    """Those that only a baseline or a merge base can accept."""


def find_cycles(view: LevelView, policy: Policy) -> Cycles:
    found = list({(t.platform, *t.edges): t for t in _tangles(view)}.values())
    pairs = {pair for tangle in found for pair in tangle.edges}
    unexcused = {p for t in found for p in t.edges.keys() - _by_design(t, view, policy)}
    return Cycles(view, found, pairs, unexcused)


def _tangles(view: LevelView) -> Iterator[Tangle]:
    """Each platform is a program of its own, and so is each package with its tests."""
    for platform, graph in view.tangled.items():
        edges = {(edge.source, edge.target): edge for edge in graph.edges}
        for cyclic in cyclic_pairs_by_build(graph):
            found = [Tangle(platform, tuple(members), {}) for members in tangles(cyclic)]
            tangle_of = {member: tangle for tangle in found for member in tangle.members}
            for pair in sorted(cyclic):
                tangle_of[pair[0]].edges[pair] = edges[pair]
            yield from found


def _by_design(tangle: Tangle, view: LevelView, policy: Policy) -> set[Pair]:
    excused: set[Pair] = set()
    if view.level in ("type", "file"):
        nodes = filter(None, map(view.node, tangle.members))
        generated = {node.id for node in nodes if node.file in policy.generated}
        # What a generator tangles stays excused when other code ties in; that code is to blame.
        excused = on_cycles(
            [
                pair
                for pair, edge in tangle.edges.items()
                if generated.issuperset(pair)
                and any(s.file in policy.generated for s in edge.sites)
            ]
        )
    for globs in policy.allow:
        among = {m for m in tangle.members if any(fnmatchcase(m, glob) for glob in globs)}
        excused |= {pair for pair in tangle.edges if among.issuperset(pair)}
    return excused
