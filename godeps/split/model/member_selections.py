"""Tells which names can follow a dot after a value of one of the package's types."""

from functools import cache

from godeps.golang.types.lookup import embeddings, has_hidden_members, own_members
from godeps.golang.types.model import PackageScope, TypeName, deep_recursion, member_key


class Selectors:
    """The fields and methods of the defined types. Any other declaration has none."""

    def __init__(self, scope: PackageScope | None = None) -> None:
        self._scope = scope
        objects = scope.objects.values() if scope else ()
        names = (found for found in objects if isinstance(found, TypeName) and not found.is_alias)
        self._types = {found.name: found.known_type for found in names}
        self._own_members = cache(own_members)

    def is_complete(self, owner: str) -> bool:
        """Return False if absent source may add names."""
        with deep_recursion():
            return owner not in self._types or not has_hidden_members(self._types[owner])

    def has_member(self, owner: str, name: str) -> bool:
        """Tell whether a field or method at any depth has the name, even an ambiguous one."""
        key = member_key(name, self._scope)
        with deep_recursion():
            levels = embeddings(self._types[owner]) if owner in self._types else ()
            return any(key in self._own_members(at.owner.type) for level in levels for at in level)
