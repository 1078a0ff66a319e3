"""Builds only the part of a graph that holds its cycles, which is much faster than the whole."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import closing
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec import msgpack

from godeps.analysis.cycles.tangles import tangles
from godeps.golang.cache.on_disk import gate_cache
from godeps.golang.facts import JoinedMentions, Mention, split_mentions, written_names
from godeps.golang.graphs.assembly import Sites, assemble, new_site
from godeps.golang.graphs.edge_kinds import with_term_kind
from godeps.golang.graphs.import_graphs import module_graph, package_graph
from godeps.golang.graphs.levels import build_graph
from godeps.golang.graphs.nodes import type_node
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.names.declared_types import DeclaredType
from godeps.golang.names.scopes import Scopes
from godeps.graph import BODY_KINDS, Graph
from godeps.sources.cache import digest


class _Tangles(NamedTuple):
    """The tangles among a package's types. A file is its index."""

    tangle_of: dict[str, int]
    sites: list[tuple[str, str, int, int, str, str | None]]
    """Each has a source and a target, and then the fields of a Site."""
    terms: list[tuple[str, int, tuple[Mention, ...]]]
    """These elements of interfaces stand apart, since their kind may rest on other packages."""


_found_early: WeakKeyDictionary[Package, _Tangles] = WeakKeyDictionary()


def cyclic_subgraph(program: Program, level: str, kinds: Collection[str]) -> Graph:
    """Return a graph with at least those selected nodes and edges that lie on cycles."""
    if level == "package":
        return package_graph(program, "none", among=program.cyclic_packages)
    if level == "module":
        return module_graph(program, cyclic_only=True)
    # A cycle of types can leave its package only along a cycle of imports.
    if level == "type" and set(kinds).isdisjoint(BODY_KINDS) and not program.cyclic_packages:
        return _tangles_within_packages(program, kinds)
    return build_graph(program, level, kinds, "none")


def find_tangles_early(package: Package) -> None:
    """Do a package's part of `cyclic_subgraph` for types, while workers parse other packages."""
    _found_early[package] = _tangles_in(package)


def _tangles_within_packages(program: Program, kinds: Collection[str]) -> Graph:
    """Find each package's type cycles. Only bare names matter, so no import needs resolving."""
    scopes, nodes = Scopes(program), {}
    sites: Sites = defaultdict(list)
    for package, found in _tangles_by_package(program).items():
        ids = {name: f"{package.path}.{name}" for name in found.tangle_of}
        for name, node_id in ids.items():
            nodes[node_id] = type_node(scopes, DeclaredType(package.path, name, package), False)
        of_terms = [
            (source, target, file, line, kind, member)
            for source, file, term in found.terms
            for qualifier, target, _, kind, member, line in with_term_kind(
                term, scopes, package, package.files[file]
            )
            if not qualifier
            and target != source
            and found.tangle_of.get(target) == found.tangle_of[source]
        ]
        shown = [program.project.shown(file.path) for file in package.files] if ids else []
        for source, target, file, line, kind, member in found.sites + of_terms:
            if kind in kinds:
                sites[ids[source], ids[target]].append(new_site((shown[file], line, kind, member)))
    return assemble(program, "type", nodes, sites)


def _tangles_by_package(program: Program) -> dict[Package, _Tangles]:
    """An edit redoes only its package."""
    packages = [package for package in program.packages if len(package.types) > 1]
    if not program.cache_folder:
        return {package: _tangles_in(package) for package in packages}
    keys, ids = {}, program.content_ids
    for package in packages:
        files = [(ids.get(file.path), file.selected, file.is_usual) for file in package.files]
        keys[package] = f"tangles {digest(files)}"
    with closing(gate_cache(program.cache_folder)) as cache:
        stored = cache.get([*keys.values()])
        for package, key in keys.items():
            if key not in stored:
                stored[key] = msgpack.encode(_tangles_in(package))
                cache.put(key, stored[key])
    return {package: msgpack.decode(stored[key], type=_Tangles) for package, key in keys.items()}


def _tangles_in(package: Package) -> _Tangles:
    if package in _found_early:
        return _found_early[package]
    own = {name for name, (_, file) in package.types.items() if file.selected}
    named: dict[str, set[str]] = defaultdict(set)
    naming_others = []
    for source, file, mentions in _mentions_by_type(package, own):
        if targets := own.intersection(written_names(mentions)):
            named[source] |= targets
            naming_others.append((source, file, mentions))
    terms = [
        (spec.name, index, term)
        for index, file in enumerate(package.files)
        for spec in (file.facts.types if file.selected else ())
        for term in spec.terms
        if any(not qualifier and name in own for qualifier, name, *_ in term)
    ]
    for source, _, term in terms:
        named[source] |= {name for qualifier, name, *_ in term if not qualifier}
    # Most types name none of their package's, and so are on no cycle.
    inner = set(named)
    found = tangles((a, b) for a, targets in named.items() for b in targets & inner if a != b)
    tangle_of = {name: index for index, members in enumerate(found) for name in members}
    among = [set(members) for members in found]
    sites = [
        (source, target, file, line, kind, member)
        for source, file, mentions in naming_others
        if source in tangle_of
        for _, target, _, kind, member, line in split_mentions(mentions, among[tangle_of[source]])
        if target != source
    ]
    return _Tangles(tangle_of, sites, [term for term in terms if term[0] in tangle_of])


def _mentions_by_type(package: Package, own: set[str]) -> Iterator[tuple[str, int, JoinedMentions]]:
    # Nearly every receiver is a type that is declared once, and is no alias.
    plain = {name for name, (spec, _) in package.types.items() if not spec.is_alias}
    plain -= package.redeclared.keys()
    for index, file in enumerate(package.files):
        for spec in file.facts.types if file.selected else ():
            if spec.mentions:
                yield spec.name, index, spec.mentions
        for methods in file.facts.methods if file.selected else ():
            if methods.receiver in plain:
                if methods.mentions and methods.receiver in own:
                    yield methods.receiver, index, methods.mentions
                continue
            for owner, _ in package.owners(methods.receiver):
                if owner in own:
                    yield owner, index, methods.mentions
