"""Compares what implements what in two programs, among the types that the change can affect."""

from collections.abc import Container, Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple

from godeps.analysis.diff.difference import EdgeChanges, renames
from godeps.analysis.multimap import multimap
from godeps.analysis.search import reached
from godeps.golang.check.node_objects import object_of, package_of
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.facts import TypeSpec, value_names
from godeps.golang.graphs.changed_types import changed_type_graphs
from godeps.golang.graphs.implements import is_concrete
from godeps.golang.graphs.member_index import MemberIndex
from godeps.golang.graphs.type_graph import type_graph
from godeps.golang.implements.builds import MethodChanges
from godeps.golang.implements.run_time import Version, lost_at_run_time
from godeps.golang.implements.search import ImplementsSearch
from godeps.golang.implements.shapes import differing_methods, method_texts, shape
from godeps.golang.load.changed_packages import changed_packages
from godeps.golang.load.program import Program
from godeps.golang.types.lookup import UNDECIDED, method
from godeps.golang.types.model import (
    UNKNOWN,
    Pointer,
    TypeName,
    deep_recursion,
)
from godeps.golang.types.relations import kind_of
from godeps.golang.types.type_sets import identical, type_set
from godeps.graph import DECLARED_KINDS, Edge, Graph, Site

_Pair = tuple[str, str]


class Implementations(NamedTuple):
    """How the implementations changed."""

    changes: EdgeChanges
    broken: list[Edge]
    """These are the lost ones whose type and interface both still exist, placed as now."""
    methods: MethodChanges
    renames: Mapping[str, str]
    """This has the new id of each type that was renamed or moved."""


def compare_implementations(
    sides: tuple[CheckedProgram | None, CheckedProgram | None],
    external: str,
    moves: Mapping[str, str],
    edited: Mapping[str, Container[str]],
) -> Implementations:
    """Compare two programs of one build each. `moves` has the new paths of packages.

    For some changed packages, `edited` has the only names that their edits may affect.
    """
    old, new = (side.program if side else None for side in sides)
    graphs = _graphs(old, new, external, edited)
    before, after = _Side(sides[0], graphs[0]), _Side(sides[1], graphs[1])
    was, now = (MemberIndex([p] if p else [], "type").members for p in (old, new))
    new_id = renames(before.graph, after.graph, (was, now), moves)
    before.rename(new_id)
    both = before.ids.keys() & after.ids.keys()
    with deep_recursion():
        differing = _differing(before, after, changed_packages(old, new), edited)
        affected = before.with_heirs(differing) | after.with_heirs(differing)
        methods = _method_changes(before, after, differing, affected)
        # Most edits only touch some methods, and few interfaces ask for those.
        keys = {
            key: differing_methods(before.type_name(key), after.type_name(key)) for key in differing
        }
        reshaped = {key for key in differing if keys[key] is None}
        reshaped = before.with_heirs(reshaped) | after.with_heirs(reshaped)
        touched = {name for names in keys.values() for name in names or ()}
        had, has = (
            side.pairs_with(reshaped, affected - reshaped, touched, both)
            for side in (before, after)
        )
        gained = tuple(after.edge(pair) for pair in sorted(has - had) if before.lacks(pair))
        lost = tuple(before.edge(pair) for pair in sorted(had - has) if after.lacks(pair))
        versions = ((k, before.version(k), after.version(k)) for k in sorted(affected & both))
        unnamed = list(lost_at_run_time({k: (was, now) for k, was, now in versions if was and now}))
    broken = [after.edge((e.source, e.target)) for e in lost if {e.source, e.target} <= both]
    broken += map(after.edge, unnamed)
    lost += tuple(map(before.edge, unnamed))
    return Implementations(EdgeChanges(gained, lost), broken, methods, new_id)


def _graphs(
    old: Program | None, new: Program | None, external: str, edited: Mapping[str, Container[str]]
) -> tuple[Graph, ...]:
    """Return graphs with each interface that is named, and the users of those that may differ."""
    if not (old and new) or external == "all":
        nothing = Graph(nodes=(), edges=())
        return tuple(type_graph(p, DECLARED_KINDS, external) if p else nothing for p in (old, new))
    changed, also = changed_packages(old, new), set[str]()
    for program in old, new:
        program.prefetch_heads(program.packages)
        outer = {
            package.path
            for package in program.packages
            if external != "none"
            and not program.imported_packages(package) <= {*program.dependencies[package].values()}
        }
        passing_on = {
            package.path
            for package in program.packages
            if package.path in changed
            for name, (spec, _) in package.types.items()
            if name in edited.get(package.path, (name,)) and _may_pass_on(spec)
        }
        also |= outer | _with_importers(program, outer | passing_on)
    return changed_type_graphs(old, new, DECLARED_KINDS, external, also)


def _may_pass_on(spec: TypeSpec) -> bool:
    """Tell whether a type may be an alias or an interface, which is part of its users' types."""
    return spec.is_alias or spec.type_kind in ("interface", "named")


def _with_importers(program: Program, paths: Iterable[str]) -> set[str]:
    pairs = program.dependencies.items()
    importing = multimap((other.path, p.path) for p, its in pairs for other in its.values())
    return reached(paths, importing.__getitem__)


def may_change_a_length(program: Program, edited: Mapping[str, Iterable[str]]) -> bool:
    """Tell whether an array in some method's signature has an edited name in its length."""
    names = {name for in_package in edited.values() for name in in_package}
    paths = [path for path in edited if edited[path]]
    return any(name in names for _, _, name in _array_lengths(program, paths))


def _array_lengths(program: Program, changed: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    """Yield the package, the type and the name of each value in a signature or an alias.

    Only the packages that can rest on the `changed` ones are searched.
    """
    paths = _with_importers(program, changed)
    for package, file in (pair for pair in program.selected_files() if pair[0].path in paths):
        specs = (s for s in file.facts.types if s.is_alias or s.type_kind == "interface")
        owned = [(spec.name, spec.mentions) for spec in specs]
        owned += [(package.owner(m.receiver) or "", m.mentions) for m in file.facts.methods]
        for owner, mentions in owned:
            yield from ((package.path, owner, name) for name in value_names(mentions))


class _Side:
    """One revision. Its methods take and return the ids that the types have in the newer one."""

    def __init__(self, checked: CheckedProgram | None, graph: Graph) -> None:
        self.graph = graph
        self._search = ImplementsSearch(checked, graph.nodes) if checked else None
        self.rename({})

    def rename(self, new_id: Mapping[str, str]) -> None:
        self._new_id = new_id
        self.ids = {new_id.get(node.id, node.id): node for node in self.graph.nodes}
        self.users = multimap((self._now(e.target), self._now(e.source)) for e in self.graph.edges)

    def pairs_with(
        self, ids: set[str], others: set[str], methods: set[str], on_both_sides: set[str]
    ) -> set[_Pair]:
        """Return the pairs of `ids`, and those of the `others` that need one of the methods.

        An outside interface is in a graph only while it is named, so that alone is no change.
        """
        if not self._search:
            return set()
        found = self._search.pairs_with(self._own_ids(ids))
        found |= self._search.pairs_by(self._own_ids(others), methods)
        pairs = ((self._now(source), self._now(target)) for source, target in found)
        return {(a, b) for a, b in pairs if b in on_both_sides or not self.ids[b].external}

    def with_heirs(self, ids: set[str]) -> set[str]:
        found = self._search.with_heirs(self._own_ids(ids)) if self._search else ()
        return set(map(self._now, found))

    def edge(self, pair: _Pair) -> Edge:
        node = self.ids[pair[0]]
        return Edge.from_sites(*pair, [Site(node.file or "", node.line or 0, "implements", None)])

    def lacks(self, pair: _Pair) -> bool:
        """Tell whether a pair that `pairs_with` left out surely does not hold.

        It also leaves out aliases, generic types, and what absent source hides.
        """
        source, target = (self.type_name(key) for key in pair)
        if not (source and target):
            return True
        found, interface = source.type(), target.type()
        if kind_of(interface) != "interface":
            return interface.underlying() is not UNKNOWN
        found = found if kind_of(found) in ("interface", "pointer") else Pointer(found)
        required = type_set(interface)
        return required.terms is not None or any(
            not has or (has is not UNDECIDED and not identical(has.type(), wanted.type()))
            for wanted in required.methods.values()
            for has in [method(found, wanted.key)]
        )

    def type_name(self, key: str) -> TypeName | None:
        node = self.ids.get(key)
        found = object_of(self._search.checked, node) if node and self._search else None
        return found if isinstance(found, TypeName) else None

    def version(self, key: str) -> Version | None:
        name = self.type_name(key) if is_concrete(self.ids[key]) else None
        return (self._search.checked, name) if name and self._search else None

    def files_of(self, key: str) -> set[int]:
        """Identify the contents of a type's package, as `changed_packages` does."""
        node = self.ids.get(key)
        package = package_of(self._search.checked.program, node) if node and self._search else None
        return {id(file.facts) for file in package.files} if package else set()

    def with_array_lengths(self, changed: set[str]) -> list[str]:
        """Return the types whose methods may rest on a constant of these packages, by any way."""
        if not self._search:
            return []
        lengths = _array_lengths(self._search.checked.program, changed)
        return [f"{path}.{owner}" for path, owner, _ in lengths]

    def methods(self, key: str) -> dict[str, Hashable]:
        name = self.type_name(key)
        return method_texts(name.type()) if name else {}

    def _now(self, key: str) -> str:
        return self._new_id.get(key, key)

    def _own_ids(self, ids: Iterable[str]) -> list[str]:
        return [self.ids[key].id for key in ids if key in self.ids]


def _differing(
    before: _Side, after: _Side, changed: set[str], edited: Mapping[str, Container[str]]
) -> set[str]:
    """Return the ids of the types whose own methods, required methods or embeddings differ."""
    pending = {
        key
        for side in (before, after)
        for key, node in side.ids.items()
        if (node.package in changed and node.name in edited.get(node.package, (node.name,)))
        or (node.external and node.file and before.files_of(key) != after.files_of(key))
    }
    pending.update(after.with_array_lengths(changed))
    seen, differing = set(pending), set()
    while pending:
        key = pending.pop()
        if shape(before.type_name(key)) != shape(after.type_name(key)):
            differing.add(key)
            # An alias, or an interface that a literal embeds, is a part of its users' signatures.
            kinds = {side.ids[key].kind for side in (before, after) if key in side.ids}
            if not kinds.isdisjoint(("alias", "interface")):
                users = {*before.users[key], *after.users[key]} - seen
                seen |= users
                pending |= users
    return differing


def _method_changes(
    before: _Side, after: _Side, differing: set[str], affected: set[str]
) -> MethodChanges:
    found = MethodChanges(set(), set())
    for key in affected & before.ids.keys() & after.ids.keys():
        is_interface = after.ids[key].kind == "interface"
        if is_interface or key in differing:
            was, now = before.methods(key), after.methods(key)
            if not is_interface:
                found.methods.update(name for name, _ in was.items() ^ now.items())
            elif was != now:
                found.interfaces.update(frozenset(names) for names in (was, now) if names)
    return found
