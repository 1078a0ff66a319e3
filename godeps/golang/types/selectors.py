"""Lists the names of each type's fields and methods, including the promoted ones."""

from collections.abc import Iterator
from typing import NamedTuple

from godeps.golang.load.packages import Package
from godeps.golang.types.identity import Environment, Types
from godeps.golang.types.method_sets import MethodSets
from godeps.golang.types.objects import TypeName
from godeps.golang.types.scopes import Scopes


class Selectors(NamedTuple):
    """The names that can follow a dot after a value of one type."""

    names: frozenset[str]
    """These are the fields and methods at any depth, even shadowed or ambiguous ones."""
    methods: frozenset[str]
    """These are the names in the method set of a pointer to the type."""
    is_complete: bool
    """This is false if absent source may add names."""


def selectors(scopes: Scopes, package: Package) -> Iterator[tuple[str, Selectors]]:
    """Yield the name and selectors of each defined type of the package, generic or not."""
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
