"""Finds the sealed interfaces that a type stops implementing for want of an unexported method.

Such methods are no members of the API, yet importers can assign the type to the interface.
"""

from collections.abc import Callable, Iterable
from functools import cache

from godeps.golang.api.member_changes import MemberChanges, origin
from godeps.golang.api.packages import has_source, path_of
from godeps.golang.api.revision import ApiRevision
from godeps.golang.api.texts import is_sealed
from godeps.golang.types.lookup import UNDECIDED, method, own_members
from godeps.golang.types.model import HAS_TYPE_PARAM, Func, Named, Pointer, Type, TypeName
from godeps.golang.types.relations import has_method
from godeps.golang.types.type_sets import type_set


class SealedInterfaces:
    def __init__(
        self, old: ApiRevision, new: ApiRevision, new_path: Callable[[TypeName], str]
    ) -> None:
        self._old, self._new, self._new_path = old, new, new_path
        self._of_package = cache(self._find)
        self._sealing_paths = cache(_sealing_paths)

    def lost(self, old: MemberChanges, new: MemberChanges) -> list[str]:
        """Return their names, less those that the `implements` edges show to be lost."""
        paths = {path for at in old.providers for path in self._sealing_paths(origin(at.owner))}
        return [
            after.name
            for path in sorted(paths)
            for before, after in self._of_package(path)
            if _is_lost(old.type, new.type, before.type(), after.type())
        ]

    def _find(self, path: str) -> list[tuple[TypeName, TypeName]]:
        """Return both versions of each exported, sealed interface of an old package."""
        package, found = self._old.package(path), []
        for name, (spec, _) in sorted(package.types.items()) if package else ():
            old = self._old.exported(path, name) if spec.type_kind != "struct" else None
            if isinstance(old, TypeName) and is_sealed(old.type()):
                new = self._new.exported(self._new_path(old), name)
                if isinstance(new, TypeName) and is_sealed(new.type()):
                    found.append((old, new))
        return found


def _sealing_paths(found: Type) -> set[str]:
    """Return the packages of the tree that declare a type's own unexported methods."""
    hidden = (m for m in own_members(found).values() if isinstance(m, Func) and not m.is_exported)
    return {path_of(method) for method in hidden if has_source(method)}


def _is_lost(was: Type, now: Type, before: Type, after: Type) -> bool:
    if type_set(before).terms is not None:
        return False
    required = type_set(before).methods.values()
    hidden = [wanted for wanted in type_set(after).methods.values() if not wanted.is_exported]
    if _has_all(Pointer(was), required) and _has_all(Pointer(now), hidden) is False:
        # The edges tell of this, though they leave out what is generic.
        return any(map(_is_generic, (was, before)))
    return bool(_has_all(was, required)) and _has_all(now, hidden) is False


def _is_generic(found: Type) -> bool:
    return isinstance(found, Named) and bool(found.name.type_params())


def _has_all(found: Type, methods: Iterable[Func]) -> bool | None:
    """A signature with a type parameter is taken to match, as it may in some instance."""
    answer: bool | None = True
    for wanted in methods:
        has, selection = has_method(found, wanted), method(found, wanted.key)
        if selection and selection is not UNDECIDED:
            has = bool((selection.type().traits | wanted.type().traits) & HAS_TYPE_PARAM) or has
        if has is False:
            return False
        answer = answer and has
    return answer
