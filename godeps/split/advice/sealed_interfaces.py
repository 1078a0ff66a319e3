"""Who implements the interfaces that have unexported methods."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from godeps.split.model.package import PackageModel, is_exported


class Sealed(NamedTuple):
    interface: str
    """An interface, or the declaration in which an anonymous one is written."""
    methods: frozenset[str]
    """The unexported ones."""
    implementer: str
    certain: bool
    """False if only the names of the methods are known to match."""


def sealed_pairs(model: PackageModel) -> Iterator[Sealed]:
    having = defaultdict(set)
    for name, selectors in model.selectors.items():
        if name in model.decls and model.decls[name].kind != "interface":
            for method in selectors.methods:
                having[method].add(name)
    proven = set(model.implements)
    for interface, wanted in model.interfaces:
        if hidden := frozenset(method for method in wanted if not is_exported(method)):
            for name in sorted(set.intersection(*(having[method] for method in hidden))):
                selectors = model.selectors[name]
                if wanted <= selectors.methods or not selectors.is_complete:
                    yield Sealed(interface, hidden, name, (name, interface) in proven)
