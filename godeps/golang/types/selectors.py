"""Tells `split` which names each type has as fields and methods, by reading its method set."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from godeps.golang.load.packages import Package
from godeps.golang.types.identity import Environment, Types, member_key
from godeps.golang.types.method_sets import MethodSet, MethodSets, Selected
from godeps.golang.types.objects import TypeName
from godeps.golang.types.scopes import Scopes


class Selectors(NamedTuple):
    """The names that can follow a dot after a value of one type."""

    path: str
    """The type's package, whose unexported names are meant."""
    method_set: MethodSet

    @property
    def is_complete(self) -> bool:
        """This is false if absent source may add names."""
        return self.method_set.is_complete

    def has_member(self, name: str) -> bool:
        """Tell whether a field or method at any depth has the name, even an ambiguous one."""
        return self._selected(name) is not None

    def has_method(self, name: str) -> bool:
        """Tell whether the name is in the method set of a pointer to the type."""
        return (selected := self._selected(name)) is not None and selected.signature is not None

    def _selected(self, name: str) -> Selected | None:
        key, (own, shared, _) = member_key(name, self.path), self.method_set
        return own.get(key) or shared.selections.get(key)


def selectors(scopes: Scopes, package: Package) -> Iterator[tuple[str, Selectors]]:
    """Yield the name and selectors of each defined type of the package, generic or not."""
    types = Types(scopes)
    method_sets = MethodSets(types, has_type_arguments=False)
    for name in package.types:
        type_name = TypeName(package.path, name, package)
        if (declaration := type_name.declaration) and not scopes.is_alias(type_name):
            env = Environment(package.path, package, declaration[1])
            found = method_sets.of_pointer_to(types.named(type_name), env)
            yield name, Selectors(package.path, found)


def types_by_method(
    types: Mapping[str, Selectors], path: str, methods: Iterable[str]
) -> dict[str, list[str]]:
    """Return the names of the types of one package that have each of these methods."""
    names = {member_key(name, path): name for name in methods}
    found = defaultdict(list)
    for type_name, of_type in types.items():
        own, shared, _ = of_type.method_set
        for key in (own.keys() & names.keys()) | (shared.selections.keys() & names.keys()):
            if of_type.has_method(names[key]):
                found[names[key]].append(type_name)
    return found
