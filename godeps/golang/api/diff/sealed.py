"""Finds the sealed interfaces that a type stops implementing, though its exported methods stay.

It may lack an unexported method, or one that the interface was free to gain. Neither is a breaking
change of a member, yet importers can assign the type to the interface.
"""

from collections.abc import Callable, Iterable
from functools import cache

from godeps.golang.api.diff.member_changes import SelectableMembers, origin, providers
from godeps.golang.api.diff.revision import ApiRevision
from godeps.golang.api.packages import has_source, path_of
from godeps.golang.api.texts import is_sealed
from godeps.golang.types.lookup import UNDECIDED, method, own_members
from godeps.golang.types.model import HAS_TYPE_PARAM, Func, Named, Pointer, Type, TypeName
from godeps.golang.types.relations import has_method, kind_of, walk
from godeps.golang.types.type_sets import type_set


class SealedInterfaces:
    def __init__(
        self, old: ApiRevision, new: ApiRevision, new_path: Callable[[TypeName], str]
    ) -> None:
        self._old, self._new, self._new_path = old, new, new_path
        self._of_package = cache(self._find)
        self._shown = cache(self._find_shown)
        self._sealing_paths = cache(_sealing_paths)

    def lost(self, old: SelectableMembers, new: SelectableMembers) -> list[str]:
        paths = {path for at in old.providers for path in self._sealing_paths(origin(at.owner))}
        return [
            after.name
            for path in sorted(paths)
            for before, after in self._of_package(path)
            if _is_lost(old.type, new.type, before.type(), after.type())
            and (before.is_exported or before in self._shown(path))
        ]

    def _find(self, path: str) -> list[tuple[TypeName, TypeName]]:
        """Return both versions of each sealed interface of an old package."""
        package, found = self._old.package(path), []
        for name, (spec, _) in sorted(package.types.items()) if package else ():
            old = self._old.find(path, name) if spec.type_kind != "struct" else None
            if isinstance(old, TypeName) and is_sealed(old.type()):
                new = self._new.find(self._new_path(old), name)
                if isinstance(new, TypeName) and is_sealed(new.type()):
                    found.append((old, new))
        return found

    def _find_shown(self, path: str) -> set[TypeName]:
        """Return the types of an old package that its API shows, as in `func Walk(n node)`."""
        package = self._old.package(path)
        names = self._old.checked.scope(package).objects if package else ()
        exported = filter(None, (self._old.exported(path, name) for name in names))
        pending, shown = [found.type() for found in exported], set()
        while pending:
            for part in walk(pending.pop()):
                if (
                    isinstance(part, Named)
                    and path_of(part.name) == path
                    and part.name not in shown
                ):
                    shown.add(part.name)
                    holders = (origin(at.owner) for at in providers(part))
                    pending += [m.type() for at in holders for m in self._old.members(at).values()]
                    if kind_of(part) not in ("struct", "interface"):
                        pending.append(part.underlying())
        return shown


def _sealing_paths(found: Type) -> set[str]:
    """Return the packages of the tree that declare a type's own unexported methods."""
    hidden = (m for m in own_members(found).values() if isinstance(m, Func) and not m.is_exported)
    return {path_of(method) for method in hidden if has_source(method)}


def _is_lost(was: Type, now: Type, before: Type, after: Type) -> bool:
    if type_set(before).terms is not None:
        return False
    required = type_set(before).methods.values()
    listed = {method.name for method in required if method.is_exported}
    others = [wanted for wanted in type_set(after).methods.values() if wanted.name not in listed]
    forms = (was, now), (Pointer(was), Pointer(now))
    return any(_has_all(a, required) and _has_all(b, others) is False for a, b in forms)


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
