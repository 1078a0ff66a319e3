"""Finds the implementers of sealed interfaces, which are those with unexported methods."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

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
    types_with = defaultdict(set)
    for name, selectors in model.selectors.items():
        if name in model.decls and model.decls[name].kind != "interface":
            for method in selectors.methods:
                types_with[method].add(name)
    proven = set(model.implements)
    for interface, wanted in model.interfaces:
        if unexported := frozenset(method for method in wanted if not is_exported(method)):
            for name in sorted(set.intersection(*(types_with[method] for method in unexported))):
                selectors = model.selectors[name]
                if wanted <= selectors.methods or not selectors.is_complete:
                    yield SealedPair(interface, unexported, name, (name, interface) in proven)
