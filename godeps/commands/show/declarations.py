"""Gathers what `show` tells of a type, function, variable, constant, field or method.

Use it inside `deep_recursion`.
"""

from collections.abc import Collection, Iterable, Iterator
from copy import copy
from dataclasses import replace
from itertools import starmap
from operator import attrgetter

from godeps.analysis.flows.edges import of_kinds
from godeps.analysis.flows.walk import walked
from godeps.analysis.metrics import dependencies
from godeps.commands.show.source import ShowSource
from godeps.config import options
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.graphs.members import descriptions, with_members
from godeps.golang.graphs.package_docs import with_plain_links
from godeps.golang.implements.search import ImplementsSearch
from godeps.golang.types.formatting import format_type, relative_to
from godeps.golang.types.lookup import own_members
from godeps.golang.types.model import Field, Symbol, TypeName
from godeps.graph import Edge, Graph, Member, Node
from godeps.reports.show.data import DeclarationProfile, Keeper
from godeps.unused_code import why_live

_MOST_FILES_TO_CHECK = 1000
"""Where no plain chain leads to a root, all the code must be checked, at 5 ms a file."""
_KINDS_ON_CYCLES = ("function", "method", "var")


def declaration_profile(source: ShowSource, graph: Graph, node: Node) -> DeclarationProfile:
    """Describe a node of a graph of types or declarations."""
    edges = dependencies(graph).edges
    pairs = ImplementsSearch(source.search.checked, graph.nodes).pairs_with([node.id])
    profile = replace(
        _described(source, node),
        uses=tuple(edge for edge in edges if edge.source == node.id),
        used_by=tuple(edge for edge in edges if edge.target == node.id),
        implements=tuple(sorted(target for one, target in pairs if one == node.id)),
        implementers=tuple(sorted(one for one, target in pairs if target == node.id)),
        tangle=source.tangle(node.id, edges, graph.level),
    )
    return _with_code(source, profile, node) if graph.level == "type" else profile


def symbol_profile(source: ShowSource, node: Node) -> DeclarationProfile:
    """Describe a symbol by the edges of its own level."""
    search = source.search
    users = search.users([node])[node.id]
    profile = _member(source, node) if node.owner else _described(source, node)
    uses = search.edges_from([node])
    is_recursive = not node.owner and any(
        search.nodes[edge.source].package == node.package for edge in users.direct
    )
    return replace(
        profile,
        uses=_chosen(source, uses),
        used_by=_chosen(source, users.direct),
        through_interfaces=_chosen(source, users.through_interfaces),
        through_unnamed_interfaces=tuple(search.unnamed_calls(node)),
        possible_uses=tuple(users.unresolved),
        tangle=source.tangle(node.id, _onward(source, node), "decl") if is_recursive else (),
    )


def with_liveness(
    source: ShowSource, profile: DeclarationProfile, node: Node
) -> DeclarationProfile:
    """Add why `godeps unused` would call it live, or not."""
    search, symbol = source.search, source.search.symbol(node)
    if node.external or not search.find(symbol):
        return profile
    is_small = sum(1 for _ in source.program.selected_files()) <= _MOST_FILES_TO_CHECK
    if not (found := why_live(search.checked, source.settings, symbol, is_small)):
        return profile
    source.rests_on_more |= found.rests_on_more
    return replace(profile, liveness=found.state, kept_by=tuple(starmap(Keeper, found.chain)))


def _described(source: ShowSource, node: Node) -> DeclarationProfile:
    """Give the texts and members of one build, since each may have its own."""
    if not node.external:
        node = with_members(Graph(nodes=(node,), edges=()), source.build_of(node)).nodes[0]
    profile = _bare(source, node)
    if node.members is not None or not (found := source.search.find(source.search.symbol(node))):
        return profile
    if node.external and not isinstance(found, TypeName):
        profile = replace(profile, definition=format_type(found.type(), relative_to(found.package)))
    return replace(profile, doc=with_plain_links(source.search.doc(found)))


def _bare(source: ShowSource, node: Node) -> DeclarationProfile:
    return DeclarationProfile(
        id=node.id,
        kind=node.kind,
        package=node.package,
        component=source.components.get(node.package),
        file=node.file,
        line=node.line,
        doc=node.doc,
        type_parameters=node.type_parameters,
        definition=node.definition,
        members=node.members or (),
    )


def _member(source: ShowSource, node: Node) -> DeclarationProfile:
    """A member is told of as a part of its type."""
    search, symbol = source.search, source.search.symbol(node)
    owner = search.node(symbol._replace(member=""))
    profile, member = _bare(source, owner), None
    if declaring := search.declaring(symbol):
        package, file = min(declaring, key=lambda pair: not pair[1].is_usual)
        # The other files of a large package would cost more than all the rest.
        files = [*dict.fromkeys([package.types[symbol.name][1], file])]
        few = copy(package)  # It keeps the types, since the receiver may be an alias.
        few.files = files
        described = descriptions(source.program, [few], True)[package.path]
        if symbol.name in described:  # Its declaration may be broken.
            own, members = described[symbol.name]
            member = next((found for found in members or () if found.name == symbol.member), None)
            profile = replace(profile, type_parameters=own.type_parameters, definition=own.type)
    member = member or _checked_member(search.checked, symbol, node)
    found = search.find(symbol)
    requiring, implementers = search.interfaces.requiring(symbol), search.implementations(node)
    return replace(
        profile,
        file=member.file,
        line=member.line,
        doc=with_plain_links(search.doc(found)) if found else "",
        member=member,
        implements=tuple(sorted(search.node(interface).id for interface in requiring)),
        implementers=tuple(search.interfaces.implementers(owner)),
        implementations=tuple(found.id for found in implementers),
    )


def _checked_member(checked: CheckedProgram, symbol: Symbol, node: Node) -> Member:
    """Describe a member from outside the selection, whose source may be absent."""
    found = checked.checker.find(symbol)
    return Member(
        name=symbol.member,
        kind="embed" if isinstance(found, Field) and found.is_embedded else node.kind,
        type=format_type(found.type(), relative_to(found.package)) if found else "",
        exported=symbol.member[:1].isupper(),
        file=node.file,
        line=node.line,
    )


def _with_code(source: ShowSource, profile: DeclarationProfile, node: Node) -> DeclarationProfile:
    """Add the uses of a type and its members that the graph of types lacks."""
    search = source.search
    found = search.find(search.symbol(node))
    members = own_members(found.type()).values() if found else ()
    nodes = [search.node(member.symbol) for member in members if member.symbol]
    # A type that is defined as another shares its fields, whose uses are those of the other.
    nodes = [one for one in nodes if one.owner == node.id or node.kind == "interface"]
    users = search.users([node, *nodes], node.kind != "interface", outside=search.symbol(node))
    listed = {site[:2] for edge in profile.used_by for site in edge.sites}
    outer = []
    for edge in sorted((e for its in users.values() for e in its.direct), key=attrgetter("source")):
        sites = [site for site in edge.sites if edge.target != node.id or site[:2] not in listed]
        if sites and search.nodes[edge.source].owner != node.id:
            outer.append(Edge.from_sites(edge.source, edge.target, sites))
    if node.kind != "interface":
        return replace(profile, used_in_code=tuple(outer))
    # A possible use matters only where it may be the sole one.
    nodes = [one for one in nodes if not users[one.id].direct]
    return replace(
        profile,
        used_in_code=tuple(outer),
        possible_uses=tuple(sorted({line for one in nodes for line in users[one.id].unresolved})),
        uncalled=tuple(sorted(one.id for one in nodes if not any(users[one.id]))),
    )


def _onward(source: ShowSource, start: Node) -> Iterator[Edge]:
    """Yield what a symbol leads to in its package, which a cycle cannot leave."""
    search = source.search

    def step(ids: Collection[str]) -> list[Edge]:
        nodes = (n for n in map(search.nodes.__getitem__, ids) if n.package == start.package)
        return search.edges_from(n for n in nodes if n.kind in _KINDS_ON_CYCLES or n.id == start.id)

    return walked([start.id], -1, step, "target")


def _chosen(source: ShowSource, edges: Iterable[Edge]) -> tuple[Edge, ...]:
    """Keep the kinds of `--edges`. Those in the config are meant for types."""
    if options.EDGES not in source.settings.flags.values:
        return tuple(edges)
    return tuple(of_kinds(edges, source.settings[options.EDGES]))
