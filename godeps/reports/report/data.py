"""Gathers the figures that `report` gives. The fields of `Survey` are the keys of its JSON."""

from collections import Counter
from dataclasses import dataclass, replace

from godeps.analysis.communities.detection import find_communities
from godeps.analysis.cycles.costs import UsageCounter
from godeps.analysis.cycles.cuts import Tangle, tangles_with_cuts
from godeps.analysis.metrics import (
    Coupling,
    Hub,
    ImplementedInterface,
    dependencies,
    find_hubs,
    find_interfaces,
    modularity,
    package_coupling,
)
from godeps.analysis.move_candidates import MoveCandidate, find_move_candidates
from godeps.graph import LEVELS_OF_SOURCE, Diagnostic, Graph
from godeps.wording import noun


@dataclass(frozen=True)
class CommunitySummary:
    """A community, with the packages of its members that are the project's own."""

    id: int
    name: str
    members: tuple[str, ...]
    packages: tuple[str, ...]
    """The one with the most members first."""


@dataclass(frozen=True)
class Survey:
    """All that `report` finds in a graph."""

    level: str
    nodes: int
    external_nodes: int
    edges: int
    tangles: tuple[Tangle, ...]
    hubs: tuple[Hub, ...]
    modularity: float | None
    communities: tuple[CommunitySummary, ...]
    strays: tuple[MoveCandidate, ...]
    packages: tuple[Coupling, ...]
    interfaces: tuple[ImplementedInterface, ...]
    diagnostics: tuple[Diagnostic, ...]


def survey_of(graph: Graph, count: UsageCounter | None = None) -> Survey:
    """Analyse a graph. `implements` edges count only for the list of interfaces."""
    if noun(graph.level) == "component":  # Several may lie in one folder, and each counts alone.
        graph = replace(graph, nodes=tuple(replace(node, package=node.id) for node in graph.nodes))
    declared = dependencies(graph)
    own = {node.id: node.package for node in graph.nodes if not node.external}
    communities = []
    for community in find_communities(declared):
        shares = Counter(own[member] for member in community.members if own.get(member))
        packages = tuple(package for package, _ in shares.most_common())
        communities.append(
            CommunitySummary(community.id, community.name, community.members, packages)
        )
    return Survey(
        level=graph.level,
        nodes=len(own),
        external_nodes=len(graph.nodes) - len(own),
        edges=len(declared.edges),
        tangles=tangles_with_cuts(declared, count),
        hubs=find_hubs(declared),
        modularity=modularity(declared, (found.members for found in communities)),
        communities=tuple(communities),
        strays=find_move_candidates(declared) if graph.level in LEVELS_OF_SOURCE else (),
        packages=package_coupling(declared),
        interfaces=find_interfaces(graph),
        diagnostics=graph.diagnostics,
    )
