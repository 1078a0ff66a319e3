"""Gathers what `show` tells about one thing. The fields of a profile are its JSON keys."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from godeps.analysis.cycles.tangles import Pair, cyclic_pairs, tangles
from godeps.analysis.metrics import dependencies
from godeps.graph import Edge, Graph, Member, Node, Site


@dataclass(frozen=True)
class DeclarationProfile:
    """A type, function, variable or constant, or one member of a type."""

    id: str
    kind: str
    package: str
    component: str | None
    file: str | None
    line: int | None
    doc: str
    type_parameters: str
    definition: str
    member: Member | None
    """If this is set, the lists below hold only what concerns this member of the type."""
    members: tuple[Member, ...]
    uses: tuple[Edge, ...]
    used_by: tuple[Edge, ...]
    implements: tuple[str, ...]
    implementers: tuple[str, ...]
    tangle: tuple[str, ...]


@dataclass(frozen=True)
class MainType:
    """A type of a package or component, with the number of types that use it."""

    id: str
    kind: str
    file: str | None
    line: int | None
    used_by: int
    used_from_outside: int


@dataclass(frozen=True)
class PackageProfile:
    """A package or a component."""

    id: str
    kind: str
    component: str | None
    packages: tuple[str, ...]
    file: str | None
    doc: str
    imports: tuple[Edge, ...]
    importers: tuple[Edge, ...]
    types: tuple[MainType, ...]
    """Those that other packages use most come first."""
    tangle: tuple[str, ...]


def declaration_profile(
    graph: Graph, node: Node, component: str | None, implementations: Collection[Pair]
) -> DeclarationProfile:
    """Describe a node whose members have been read. An implementation is (type, interface)."""
    written = dependencies(graph)
    return DeclarationProfile(
        id=node.id,
        kind=node.kind,
        package=node.package,
        component=component,
        file=node.file,
        line=node.line,
        doc=node.doc,
        type_parameters=node.type_parameters,
        definition=node.definition,
        member=None,
        members=node.members or (),
        uses=tuple(edge for edge in written.edges if edge.source == node.id),
        used_by=tuple(edge for edge in written.edges if edge.target == node.id),
        implements=tuple(sorted(target for source, target in implementations if source == node.id)),
        implementers=tuple(sorted(s for s, target in implementations if target == node.id)),
        tangle=_tangle(graph, node.id),
    )


def member_profile(
    owner: DeclarationProfile, member: Member, edges: Iterable[Edge], interfaces: Collection[str]
) -> DeclarationProfile:
    """Narrow a type's profile to one member.

    `edges` include those of the type's method bodies, and `interfaces` require the member.
    """
    alike = {m.name for m in owner.members if (m.kind, m.type) == ("field", member.type)}

    def sites_on(edge: Edge) -> list[Site]:
        own = [site for site in edge.sites if site.member == member.name]
        # The graph gives the type in `A, B T` to the first field alone.
        is_shared = not own and member.kind == "field"
        is_shared &= any(site.kind == "field" and site.member in alike for site in edge.sites)
        return (
            [Site(member.file or "", member.line or 0, "field", member.name)] if is_shared else own
        )

    uses = (
        Edge.from_sites(edge.source, edge.target, sites)
        for edge in edges
        if edge.source == owner.id and (sites := sites_on(edge))
    )
    return replace(
        owner,
        file=member.file,
        line=member.line,
        doc="",
        member=member,
        members=(),
        uses=tuple(uses),
        used_by=(),
        implements=tuple(name for name in owner.implements if name in interfaces),
        tangle=(),
    )


def package_profile(
    graph: Graph, node: Node, packages: Collection[str], types: Graph, doc: str
) -> PackageProfile:
    """Describe a node of a graph of packages or components. It stands for these packages."""
    inside = {found.id: found for found in types.nodes if found.package in packages}
    used_by = Counter(edge.target for edge in types.edges)
    from_outside = Counter(edge.target for edge in types.edges if edge.source not in inside)
    ranked = sorted(
        inside.values(),
        key=lambda n: (n.generated, -from_outside[n.id], not n.name[:1].isupper(), -used_by[n.id]),
    )
    return PackageProfile(
        id=node.id,
        kind=node.kind,
        component=node.id if node.kind == "component" else (graph.components or {}).get(node.id),
        packages=tuple(sorted(packages)),
        file=node.file,
        doc=doc,
        imports=tuple(edge for edge in graph.edges if edge.source == node.id),
        importers=tuple(edge for edge in graph.edges if edge.target == node.id),
        types=tuple(
            MainType(n.id, n.kind, n.file, n.line, used_by[n.id], from_outside[n.id])
            for n in ranked
        ),
        tangle=_tangle(graph, node.id),
    )


def _tangle(graph: Graph, node_id: str) -> tuple[str, ...]:
    return next((tuple(found) for found in tangles(cyclic_pairs(graph)) if node_id in found), ())
