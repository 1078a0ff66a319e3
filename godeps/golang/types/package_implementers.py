"""Finds the types of one package that implement an interface, or would with some type arguments."""

from collections.abc import Iterator
from functools import cached_property

from godeps.golang.types.implementers import Implementers
from godeps.golang.types.lookup import lookup, method
from godeps.golang.types.model import (
    HAS_TYPE_PARAM,
    Func,
    Interface,
    Object,
    PackageScope,
    Pointer,
    TypeName,
)
from godeps.golang.types.relations import has_method
from godeps.golang.types.type_sets import type_set


class PackageImplementers:
    """Where type parameters or absent source are involved, the names of the methods have to do."""

    def __init__(self, scope: PackageScope) -> None:
        self._scope = scope

    @cached_property
    def _index(self) -> Implementers:
        names = (found for found in self._scope.objects.values() if isinstance(found, TypeName))
        defined = (name for name in names if not name.is_alias)
        return Implementers(n for n in defined if not isinstance(n.type().underlying(), Interface))

    def of(self, interface: Interface) -> Iterator[tuple[TypeName, bool]]:
        """Yield each type T where `*T` may have all the methods, and whether it surely does."""
        wanted = type_set(interface).methods.values()
        by_name = [Func(m.name, m.package) for m in wanted]
        for bare, known in zip(by_name, wanted, strict=True):
            bare.key = known.key
        for name, _ in self._index.of(Interface(by_name, [])):
            pointer = Pointer(name.known_type)
            answers = [has_method(pointer, m) or _may_fit(pointer, m) for m in wanted]
            if False not in answers:
                yield name, all(answers)

    def methods_of(self, interface: Interface) -> Iterator[tuple[Func, Object]]:
        """Yield the methods of an interface, each with each method that implements it."""
        if not interface.traits & HAS_TYPE_PARAM:
            yield from self._index.methods_of(interface)
            return
        for name, _ in self.of(interface):
            for listed in interface.methods:
                if selection := lookup(name.known_type, listed.key):
                    yield listed, selection.member


def _may_fit(found: Pointer, wanted: Func) -> bool | None:
    """Return None if some instance could have the method, or if that is not known."""
    selection = method(found, wanted.key)
    is_generic = selection and (selection.type().traits | wanted.type().traits) & HAS_TYPE_PARAM
    return None if is_generic else has_method(found, wanted)
