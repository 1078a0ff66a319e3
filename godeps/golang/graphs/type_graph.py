"""Builds the graph of types."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from godeps.golang.facts import Mention, split_mentions
from godeps.golang.graphs.assembly import Sites, assemble, is_shown, new_site
from godeps.golang.graphs.edge_kinds import with_term_kind
from godeps.golang.graphs.nodes import own_types, receiver_owners, type_node
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.names.declared_types import DeclaredType
from godeps.golang.names.scopes import Scopes
from godeps.golang.stdlib.universe import PREDECLARED
from godeps.graph import BODY_KINDS, Edge, Graph, Node, Site

_PREDECLARED = frozenset(PREDECLARED)


def type_graph(
    program: Program, kinds: Collection[str], external: str, among: Collection[str] | None = None
) -> Graph:
    """Build the type level, with the edges of these kinds.

    With `among`, only the packages with these paths get the edges of their declarations.
    """
    program.prefetch_heads(program.packages)
    scopes = Scopes(program)
    own = own_types(program)
    outside: dict[str, DeclaredType] = {}
    nodes: dict[str, Node] = {}
    sites: Sites = defaultdict(list)

    def shown_id(target: DeclaredType | None) -> str | None:
        if target is None:
            return None
        if (target_id := target.id) not in own:
            if not is_shown(target.is_standard, external):
                return None
            outside[target_id] = target
        return target_id

    for package, file in program.selected_files():
        if among is not None and package.path not in among:
            continue
        shown = program.project.shown(file.path)
        targets: dict[tuple[str, str, int], str | None] = {}
        for source, mentions in _mentions_by_type(scopes, package, file):
            for qualifier, name, context, kind, member, line in mentions:
                if kind not in kinds:
                    continue
                if (key := (qualifier, name, context)) not in targets:
                    targets[key] = shown_id(scopes.resolve(package, file, *key, line))
                if (target := targets[key]) and target != source:
                    sites[source, target].append(new_site((shown, line, kind, member)))

    if not set(kinds).isdisjoint(BODY_KINDS):
        from godeps.golang.graphs.body_edges import body_sites

        in_bodies, nodes = body_sites(program, kinds, external)
        for source, type_name, site in in_bodies:
            if (target := shown_id(type_name)) and target != source:
                sites[source, target].append(site)

    named = own | outside
    nodes = {key: type_node(scopes, named[key], external=key not in own) for key in named} | nodes
    if "implements" in kinds:
        from godeps.golang.check.runs import CheckedProgram
        from godeps.golang.graphs.implements import implements_sites

        for source, target, site in implements_sites(CheckedProgram(program), nodes.values()):
            sites[source, target].append(site)
    return assemble(program, "type", nodes, sites)


def self_references(program: Program, kinds: Collection[str]) -> tuple[Edge, ...]:
    """Return a loop for each type whose own fields or definition name it. Methods do not count."""
    scopes, wanted = Scopes(program), {"field", "embed", "underlying"}.intersection(kinds)
    sites: dict[str, list[Site]] = defaultdict(list)
    for package, file in program.selected_files():
        for spec in file.facts.types:
            own = f"{package.path}.{spec.name}"
            for _, name, context, kind, member, line in split_mentions(spec.mentions, {spec.name}):
                target = scopes.resolve(package, file, "", name, context, line)
                if kind in wanted and target and target.id == own:
                    sites[own].append(Site(program.project.shown(file.path), line, kind, member))
    return tuple(Edge.from_sites(own, own, sites[own]) for own in sorted(sites))


def _mentions_by_type(
    scopes: Scopes, package: Package, file: SourceFile
) -> Iterator[tuple[str, Iterable[Mention]]]:
    """Yield the id and mentions of each selected type that the file declares or gives methods."""
    predeclared = _PREDECLARED  # Half of all mentions are these, and make no edge.
    if not package.types.keys().isdisjoint(predeclared):
        predeclared -= package.types.keys()
    for spec in file.facts.types:
        source = f"{package.path}.{spec.name}"
        yield source, split_mentions(spec.mentions, but=predeclared)
        for term in spec.terms:
            yield source, with_term_kind(term, scopes, package, file)
    for methods in file.facts.methods:
        for owner in receiver_owners(scopes.program, package, file, methods.receiver, methods.line):
            yield f"{package.path}.{owner}", split_mentions(methods.mentions, but=predeclared)
