"""The names of each type's fields and methods, promoted ones included, whatever their types."""

from collections.abc import Iterator
from typing import NamedTuple

from godeps.golang.load.packages import Package
from godeps.golang.types.identity import Environment, Types
from godeps.golang.types.method_sets import MethodSets
from godeps.golang.types.objects import TypeName
from godeps.golang.types.scopes import Scopes


class Selectors(NamedTuple):
    names: frozenset[str]
    """At any depth, even those that are shadowed or ambiguous."""
    methods: frozenset[str]
    """The method set of a pointer to the type."""
    is_complete: bool
    """False if something out of reach may add to them."""


def selectors(scopes: Scopes, package: Package) -> Iterator[tuple[str, Selectors]]:
    """For each defined type of the package, generic or not."""
    types = Types(scopes)
    method_sets = MethodSets(types)
    for name in package.types:
        type_name = TypeName(package.path, name, package)
        if (declaration := type_name.declaration) and not scopes.is_alias(type_name):
            env = Environment(package.path, package, declaration[1])
            found = method_sets.of_pointer_to(types.named(type_name), env)
            names, methods = (
                frozenset(key.removesuffix(f"@{package.path}") for key in keys)
                for keys in (found.selectors, found.signatures)
            )
            yield name, Selectors(names, methods, found.is_complete)
