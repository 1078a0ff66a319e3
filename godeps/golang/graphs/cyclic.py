"""Builds only the part of a graph that holds its cycles, which is much faster than the whole."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import closing
from weakref import WeakKeyDictionary

from godeps.analysis.cycles.tangles import tangles
from godeps.golang.cache.on_disk import gate_cache
from godeps.golang.facts import JoinedMentions, join_mentions, split_mentions, written_names
from godeps.golang.graphs.assembly import Sites, assemble, new_site
from godeps.golang.graphs.edge_kinds import with_term_kind
from godeps.golang.graphs.import_graphs import module_graph, package_graph
from godeps.golang.graphs.levels import build_graph
from godeps.golang.graphs.nodes import type_node
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.names.declared_types import DeclaredType
from godeps.golang.names.scopes import Scopes
from godeps.graph import BODY_KINDS, Graph
from godeps.sources.tree import content_id

_found_early: WeakKeyDictionary[Package, list[list[str]]] = WeakKeyDictionary()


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
        if not found:
            continue
        tangle_of = {name: members for members in map(set, found) for name in members}
        ids = {name: f"{package.path}.{name}" for name in tangle_of}
        for name, node_id in ids.items():
            nodes[node_id] = type_node(scopes, DeclaredType(package.path, name, package), False)
        for source, file, mentions in _mentions_by_type(package, ids, scopes):
            shown = program.project.shown(file.path)
            for _, target, _, kind, member, line in split_mentions(mentions, tangle_of[source]):
                if kind in kinds and target != source:
                    sites[ids[source], ids[target]].append(new_site((shown, line, kind, member)))
    return assemble(program, "type", nodes, sites)


def _tangles_by_package(program: Program) -> dict[Package, list[list[str]]]:
    """Return the names in each tangle, with edges of any kind. An edit redoes only its package."""
    packages = [package for package in program.packages if len(package.types) > 1]
    if not program.cache_folder:
        return {package: _tangles_in(package) for package in packages}
    keys, ids = {}, program.content_ids
    for package in packages:
        files = [(ids.get(file.path), file.selected, file.is_usual) for file in package.files]
        keys[package] = f"tangles {content_id(repr(files).encode())}"
    with closing(gate_cache(program.cache_folder)) as cache:
        stored = cache.get([*keys.values()])
        for package, key in keys.items():
            if key not in stored:
                stored[key] = json.dumps(_tangles_in(package)).encode()
                cache.put(key, stored[key])
    return {package: json.loads(stored[key]) for package, key in keys.items()}


def _tangles_in(package: Package) -> list[list[str]]:
    if package in _found_early:
        return _found_early[package]
    own = {name for name, (_, file) in package.types.items() if file.selected}
    named: dict[str, set[str]] = defaultdict(set)
    for source, _, mentions in _mentions_by_type(package, own):
        if targets := own.intersection(written_names(mentions)):
            named[source] |= targets
    # Most types name none of their package's, and so are on no cycle.
    inner = set(named)
    return tangles((a, b) for a, targets in named.items() for b in targets & inner if a != b)


def _mentions_by_type(
    package: Package, own: Collection[str], scopes: Scopes | None = None
) -> Iterator[tuple[str, SourceFile, JoinedMentions]]:
    """Without `scopes`, the elements of interfaces may have the wrong kind."""
    # Nearly every receiver is a type that is declared once, and is no alias.
    plain = {name for name, (spec, _) in package.types.items() if not spec.is_alias}
    plain -= package.redeclared.keys()
    for file in package.files:
        for spec in file.facts.types if file.selected else ():
            if spec.name not in own:
                continue
            if spec.mentions:
                yield spec.name, file, spec.mentions
            for term in spec.terms:
                if any(not qualifier and name in own for qualifier, name, *_ in term):
                    mentions = with_term_kind(term, scopes, package, file) if scopes else term
                    yield spec.name, file, join_mentions(list(mentions))
        for methods in file.facts.methods if file.selected else ():
            if methods.receiver in plain:
                if methods.mentions and methods.receiver in own:
                    yield methods.receiver, file, methods.mentions
                continue
            for owner, _ in package.owners(methods.receiver):
                if owner in own:
                    yield owner, file, methods.mentions
