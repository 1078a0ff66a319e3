"""Finds the interfaces through which one method may be called, and what one's method may reach."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from godeps.golang.check.dispatch import dispatches
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sources import is_in_tree, key_of, standard_key
from godeps.golang.check.spots import Words
from godeps.golang.check.traces import Tracer
from godeps.golang.facts import written_names
from godeps.golang.graphs.implements import is_concrete
from godeps.golang.graphs.nodes import own_types, type_node
from godeps.golang.implements.search import ImplementsSearch
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.names.scopes import Scopes
from godeps.golang.scan.skim import Function
from godeps.golang.search.candidate_files import CandidateFiles
from godeps.golang.stdlib.packages import standard_package
from godeps.golang.syntax.outline import Declared
from godeps.golang.types.lookup import lookup
from godeps.golang.types.model import (
    HAS_TYPE_PARAM,
    Func,
    Interface,
    Object,
    Pointer,
    Symbol,
    Type,
    TypeName,
    TypeParam,
)
from godeps.golang.types.relations import has_method, implements
from godeps.golang.types.type_sets import type_set
from godeps.graph import Node


class _Listings(NamedTuple):
    """The interfaces that list a method of some name."""

    methods: list[Symbol]
    """These are the methods of the named ones."""
    with_unnamed: set[Package]
    """These packages may hold a value of a local or unnamed one."""


class InterfaceSearch:
    """It loads only the packages whose text has the name. Use it inside `deep_recursion`."""

    def __init__(self, checked: CheckedProgram, files: CandidateFiles, scopes: Scopes) -> None:
        self._checked, self._files, self._scopes = checked, files, scopes
        self._checker = checked.checker
        self._listings = cache(self._find_listings)

    def listing(self, name: str) -> list[Symbol]:
        """Return the methods with this name that the tree's named interfaces list."""
        return self._listings(name).methods

    def may_be_one(self, type_id: str) -> bool:
        """The facts tell most types from interfaces, and save loading their packages."""
        path, _, name = type_id.rpartition(".")
        declared = package.types.get(name) if (package := self._packages.get(path)) else None
        return not declared or declared[0].type_kind in ("interface", "named")

    def may_reach(self, wanted: Symbol, method: Symbol) -> bool:
        """Tell whether a call of an interface's method may reach this method."""
        interface, listed = self.owner(wanted), self._checker.find(wanted)
        if wanted == method or not (interface and _is_interface(interface.type())):
            return False
        return any(
            (one.symbol, other.symbol) == (wanted, method)
            for holder in self._holders(method, listed)
            for one, other in dispatches([interface, holder])
        )

    def unnamed_calls(self, method: Symbol) -> Iterator[tuple[SourceFile, int]]:
        """Yield each line that may reach a method through an interface that has no node."""
        name, tracer = method.member, Tracer(self._checker)
        words = Words(members=frozenset([name.encode()]))
        for package, file in self._files.selecting([name], self._listings(name).with_unnamed):
            loaded = self._checker.files(key_of(package)).get(file.path)
            for *_, traced in tracer.using(loaded, words) if loaded else ():
                for (listed, holder, _), line in traced.trace.selections:
                    is_unnamed = listed.name == name and listed.package and not listed.symbol
                    if is_unnamed and self.reaches(holder.type, listed, method):
                        yield file, line

    def reaches(self, receiver: Type, listed: Object, method: Symbol) -> bool:
        """Tell whether `listed`, of an interface or a type parameter, may stand for a method."""
        interface = receiver.constraint if isinstance(receiver, TypeParam) else receiver
        if not _is_interface(interface):
            return False
        holders = (name.type() for name in self._holders(method, listed))
        if interface.traits & HAS_TYPE_PARAM:  # Some instance may fit, so only the names count.
            required = type_set(interface).methods
            return any(all(lookup(each, key) for key in required) for each in holders)
        return any(implements(t, interface) for each in holders for t in (Pointer(each), each))

    def implementations(self, wanted: Symbol) -> set[Symbol]:
        """Return the methods that a call of an interface's method may reach."""
        if not (interface := self.owner(wanted)) or not _is_interface(interface.type()):
            return set()
        nodes = self._all_types.types_for([interface])
        types = self._named(node.id for node in nodes if is_concrete(node))
        pairs = ((one.symbol, other.symbol) for one, other in dispatches([interface, *types]))
        return {other for one, other in pairs if one == wanted and other and other != wanted}

    def implementers(self, interface: Node) -> list[str]:
        """Return the ids of the selected types that implement an interface."""
        if interface.kind != "interface":
            return []
        search = self._all_types
        search.nodes.setdefault(interface.id, interface)
        return sorted(one for one, other in search.pairs_with([interface.id]) if one != other)

    def requiring(self, member: Symbol) -> list[Symbol]:
        """Return the interfaces that a method's type implements, and that have the method.

        One of the standard library's stubs counts only if a selected type names it.
        """
        owner, method = self.owner(member), self._checker.find(member)
        if not (owner and isinstance(method, Func)) or _is_interface(owner.type()):
            return []
        pointer = Pointer(owner.type())
        listing = filter(None, map(self.owner, self.listing(member.member)))
        found = [name for name in (*listing, *self._named_outside()) if _has(pointer, name, method)]
        every = {heir for name in found for heir in (name, *self.with_heirs(name))}
        plain = (name for name in every if not (name.type_params() or name.is_alias))
        return [name.symbol for name in plain if name.symbol and _has(pointer, name, method)]

    def _named_outside(self) -> Iterator[TypeName]:
        """Yield the interfaces of the standard library's stubs that the selected types name."""
        program = self._checked.program
        if self._files.holds_standard_library():
            return
        for _, file in program.selected_files():
            facts = file.facts
            texts = [spec.mentions for spec in facts.types] + [m.mentions for m in facts.methods]
            written = set(chain.from_iterable(map(written_names, texts)))
            written.update(".".join(term[0][:2]) for spec in facts.types for term in spec.terms)
            for spec, known in ((spec, standard_package(spec.path)) for spec in facts.imports):
                for name, (_, kind) in known.types.items() if known else ():
                    assert known
                    if kind == "interface" and f"{spec.alias or known.name}.{name}" in written:
                        found = self._checker.find(Symbol(standard_key(spec.path), name))
                        yield from [found] if isinstance(found, TypeName) else []

    def with_heirs(self, name: TypeName) -> list[TypeName]:
        """Return the selected types that may get members from this one, at any depth."""
        assert name.package
        return self._named(sorted(self._heirs.with_heirs([f"{name.package.path}.{name.name}"])))

    def owner(self, member: Symbol) -> TypeName | None:
        found = self._checker.find(member._replace(member=""))
        return found if isinstance(found, TypeName) else None

    def _holders(self, method: Symbol, listed: Object | None) -> Iterator[TypeName]:
        """Yield the types that have the method, unless its signature rules them all out."""
        owner, found = self.owner(method), self._checker.find(method)
        if not (owner and isinstance(found, Func) and isinstance(listed, Func)):
            return
        is_listed = _is_interface(owner.type())
        is_generic = (found.type().traits | listed.type().traits) & HAS_TYPE_PARAM
        if is_generic or has_method(owner.type() if is_listed else Pointer(owner.type()), listed):
            yield from [] if is_listed else [owner]
            for heir in self.with_heirs(owner):
                selection = lookup(heir.type(), found.key)
                if heir is not owner and selection and selection.member.symbol == method:
                    yield from [] if _is_interface(heir.type()) else [heir]

    def _find_listings(self, name: str) -> _Listings:
        methods, in_bodies, in_declarations = [], set[Package](), set[Package]()
        for package, file, offsets in self._files.listing_method(name):
            loaded = self._checker.files(self._checked.sources.add(package))[file.path]
            for declared, found in map(loaded.at, loaded.outline.holding(offsets)):
                first = bisect_left(offsets, declared.start)
                count = bisect_left(offsets, declared.end) - first
                own = _listed(found, name) if count and declared.keyword == "type" else []
                methods += own
                if count > len(own):
                    is_local = offsets[first] >= _start_of_body(declared)
                    (in_bodies if is_local else in_declarations).add(package)
        # An importer can come to hold a value of any type that a declaration has.
        if name[:1].isupper():
            in_declarations = self._files.with_importers(in_declarations)
        return _Listings(methods, in_bodies | in_declarations)

    def _named(self, ids: Iterable[str]) -> list[TypeName]:
        found = []
        for path, _, name in (node_id.rpartition(".") for node_id in ids):
            package = self._packages.get(path)
            declared = self._checked.scope(package).objects.get(name) if package else None
            if isinstance(declared, TypeName) and not declared.is_alias:
                found.append(declared)
        return found

    @cached_property
    def _packages(self) -> dict[str, Package]:
        return {package.path: package for package in self._checked.program.packages}

    @cached_property
    def _heirs(self) -> ImplementsSearch:
        return ImplementsSearch(self._checked, ())

    @cached_property
    def _all_types(self) -> ImplementsSearch:
        types = own_types(self._checked.program).values()
        return ImplementsSearch(self._checked, (type_node(self._scopes, t, False) for t in types))


def _is_interface(found: Type) -> bool:
    return isinstance(found.underlying(), Interface)


def _has(found: Type, interface: TypeName, method: Func) -> bool:
    """Tell whether a type implements an interface that has this method."""
    required = interface.type()
    is_listed = _is_interface(required) and method.key in type_set(required).methods
    return is_listed and bool(implements(found, required))


def _listed(found: Object, name: str) -> list[Symbol]:
    methods = type_set(found.type()).methods.values() if _is_interface(found.type()) else ()
    symbols = (method.symbol for method in methods if method.name == name)
    return [symbol for symbol in symbols if symbol and is_in_tree(symbol.package)]


def _start_of_body(declared: Declared) -> int:
    """Return the end of a declaration that is no function."""
    if isinstance(piece := declared.piece, Function):
        return piece.end - len(piece.rest) + piece.signature_size
    return declared.end
