"""Finds the tangles of each build. A cycle counts only if all its edges are compiled together."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair, cyclic_pairs_by_build, tangles
from godeps.gate.snapshot import LevelGraphs
from godeps.golang.load.program import Program
from godeps.graph import Edge, Site


class BuildTangle(NamedTuple):
    """A tangle in the graph of one platform, with the edges inside it."""

    platform: str
    members: tuple[str, ...]
    edges: dict[Pair, Edge]


def build_tangles(graphs: LevelGraphs) -> list[BuildTangle]:
    """Return each platform's tangles: without tests, and with each folder's tests in turn."""
    return list({(found.platform, *found.edges): found for found in _with_repeats(graphs)}.values())


def _with_repeats(graphs: LevelGraphs) -> Iterator[BuildTangle]:
    for platform, graph in graphs.cyclic.items():
        edges = {(edge.source, edge.target): edge for edge in graph.edges}
        for cyclic in cyclic_pairs_by_build(graph):
            found = [BuildTangle(platform, tuple(members), {}) for members in tangles(cyclic)]
            tangle_of = {member: tangle for tangle in found for member in tangle.members}
            for pair in sorted(cyclic):
                tangle_of[pair[0]].edges[pair] = edges[pair]
            yield from found
    for program in graphs.programs if graphs.level == "package" else ():
        yield from _self_imports(program)


def _self_imports(program: Program) -> Iterator[BuildTangle]:
    """Yield a tangle of one for each package that imports itself, since no graph has that edge."""
    sites = defaultdict(list)
    for package, file, line in program.self_imports:
        sites[package.path].append(Site(program.project.shown(file.path), line, "import", None))
    for path, found in sites.items():
        edges = {(path, path): Edge.from_sites(path, path, found)}
        yield BuildTangle(program.selection.target.platform, (path,), edges)
