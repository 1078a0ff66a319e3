"""Finds the implementers of sealed interfaces, which are those with unexported methods."""

from collections.abc import Iterator
from typing import NamedTuple

from godeps.golang.types.selectors import types_by_method
from godeps.split.model.package import PackageModel, is_exported


class SealedPair(NamedTuple):
    """A sealed interface and one type that implements it, or may."""

    interface: str
    """An interface, or the declaration in which an anonymous one is written."""
    methods: frozenset[str]
    """The interface's unexported methods."""
    implementer: str
    certain: bool
    """False if only the names of the methods are known to match."""


def sealed_pairs(model: PackageModel) -> Iterator[SealedPair]:
    """Yield each sealed interface with each type whose methods have the names that it asks for."""
    concrete = {
        name: selectors
        for name, selectors in model.selectors.items()
        if name in model.decls and model.decls[name].kind != "interface"
    }
    sealing = {m for _, wanted in model.interfaces for m in wanted if not is_exported(m)}
    types_with = types_by_method(concrete, model.path, sealing)
    proven = set(model.implements)
    for interface, wanted in model.interfaces:
        if unexported := frozenset(method for method in wanted if not is_exported(method)):
            rarest = min(unexported, key=lambda method: len(types_with[method]))
            for name in sorted(types_with[rarest]):
                selectors = concrete[name]
                if all(map(selectors.has_method, wanted if selectors.is_complete else unexported)):
                    yield SealedPair(interface, unexported, name, (name, interface) in proven)
