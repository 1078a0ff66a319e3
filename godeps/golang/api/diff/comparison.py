"""Compares a declaration in two revisions, by its type and its value."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from godeps.analysis.diff.api_changes import ApiChange
from godeps.golang.api.diff.compatibility import is_widened, stays_callable
from godeps.golang.api.diff.member_changes import MemberComparison, SelectableMembers
from godeps.golang.api.diff.revision import ApiRevision
from godeps.golang.api.diff.sealed import SealedInterfaces
from godeps.golang.api.diff.type_matching import TypeMatching
from godeps.golang.api.diff.unknowns import absent_names, is_error_value, spelling
from godeps.golang.api.packages import has_source, id_of, path_of
from godeps.golang.api.texts import full_text, is_sealed, told_apart
from godeps.golang.types.formatting import format_value
from godeps.golang.types.model import (
    HAS_UNKNOWN,
    UNKNOWN,
    Const,
    Interface,
    Named,
    Object,
    Signature,
    Slice,
    Struct,
    Type,
    TypeName,
)
from godeps.golang.types.predeclared import ANY
from godeps.golang.types.relations import comparable
from godeps.golang.types.substitution import Bindings, in_instance, substitute
from godeps.golang.types.type_sets import type_set

_SEALED = {True: "has unexported methods", False: "has only exported methods"}


class _Difference(NamedTuple):
    """The old and the new of what differs: two types, or two remarks for the reader."""

    old: Type | str
    new: Type | str
    is_compatible: bool = False


class Comparison:
    """Use it inside `deep_recursion`."""

    def __init__(self, old: ApiRevision, new: ApiRevision, moves: Mapping[str, str]) -> None:
        self._old, self._new = old, new
        self._old_paths = {now: was for was, now in moves.items()}
        self._types = TypeMatching(old, new, moves)
        self._members = MemberComparison(old, new, self._types)
        self._sealed = SealedInterfaces(old, new, self._types.new_path)

    def of(self, node_id: str, old: Object | None, new: Object | None) -> Iterator[ApiChange]:
        """Yield the changes of a declaration and of its members."""
        if isinstance(old, TypeName) and isinstance(new, TypeName):
            yield from self._of_type(node_id, old, new, new.type(), self._of_names(old, new))
        elif old and new:
            if difference := self._of_values(old, new):
                yield self._change(node_id, old, new, difference)
        elif old or new:
            was = self._old.declaration(old) if old else None
            yield ApiChange.between(node_id, None, was, self._new.declaration(new) if new else None)

    def of_unexported(self) -> Iterator[ApiChange]:
        """Yield the changes of the unexported types that the declarations so far have shown."""
        while self._types.unexported:
            old, now = self._types.unexported.pop()
            path = self._types.new_path(old)
            if not isinstance(now, Named):
                members = (
                    SelectableMembers(self._old, old, old.type()),
                    SelectableMembers(self._new, old, now),
                )
                yield from self._members.changes(f"{path}.{old.name}", *members)
                continue
            is_renamed = not (now.name.is_exported or self._new.find(path, old.name))
            node_id = id_of(now.name) if is_renamed else f"{path}.{old.name}"
            difference = None if now.args else self._of_type_params(old, now.name)
            yield from self._of_type(node_id, old, now.name, now, difference)

    def _of_type(
        self, node_id: str, old: TypeName, new: TypeName, now: Type, difference: _Difference | None
    ) -> Iterator[ApiChange]:
        was = old.type()
        if not difference and old.is_alias and isinstance(was, Named) and not has_source(was.name):
            return
        members = SelectableMembers(self._old, old, was), SelectableMembers(self._new, new, now)
        if not difference or difference.is_compatible:
            difference = self._of_definitions(old, new, now) or difference
        if not difference or difference.is_compatible:
            difference = self._of_implementations(*members) or difference
        if difference:
            yield self._change(node_id, old, new, difference)
        yield from self._members.changes(node_id, *members)

    def _of_implementations(
        self, old: SelectableMembers, new: SelectableMembers
    ) -> _Difference | None:
        lost = ", ".join(self._sealed.lost(old, new))
        return _Difference(f"implements {lost}", f"does not implement {lost}") if lost else None

    def _of_names(self, old: TypeName, new: TypeName) -> _Difference | None:
        """Compare which types two names denote. A type may become an alias within its package."""
        was, now = old.type(), new.type()
        if old.is_alias and not self._types.same(was, now):
            return _Difference(was, now)
        if not old.is_alias and isinstance(now, Named) and path_of(now.name) != path_of(new):
            # No importer can have told it from a type that did not exist.
            is_move = has_source(now.name) and not self._existed(now.name)
            return _Difference(was, now, is_move and not self._of_type_params(old, new))
        return self._of_type_params(old, new)

    def _existed(self, name: TypeName) -> bool:
        path = self._old_paths.get(path_of(name), path_of(name))
        return bool(self._old.find(path, name.name))

    def _of_type_params(self, old: TypeName, new: TypeName) -> _Difference | None:
        a, b = old.type_params(), new.type_params()
        if self._types.same_constraints(a, b):
            return None
        return _Difference(Signature([], [], False, [], a), Signature([], [], False, [], b))

    def _of_definitions(self, old: TypeName, new: TypeName, now: Type) -> _Difference | None:
        """Compare two types, apart from their names and their exported members."""
        was = old.type()
        a, b = _structure(was), _structure(now)
        if isinstance(a, Interface) and isinstance(b, Interface):
            if not self._types.same_terms(was, now):
                return _Difference(a, b)
            if is_sealed(was) != is_sealed(now):
                return _Difference(_SEALED[is_sealed(was)], _SEALED[is_sealed(now)], is_sealed(was))
            return None
        if not (isinstance(a, Struct) and isinstance(b, Struct)):
            if not self._types.same(a, b):
                self._types.pair_by_name(a, b)
                return _Difference(a, b, is_widened(self._types, a, b))
            if a.traits & HAS_UNKNOWN and (difference := self._of_spellings(old, new)):
                return difference
        for odd in (None, *range(len(old.type_params()))):
            if _is_comparable(now, new, odd) is False and _is_comparable(was, old, odd):
                return _Difference("comparable", "not comparable")
        return None

    def _of_values(self, old: Object, new: Object) -> _Difference | None:
        if is_error_value(old) and is_error_value(new):
            return None
        a, b = old.type(), new.type()
        if type(old) is not type(new) or not self._types.same(a, b):
            self._types.pair_by_name(a, b)
            if UNKNOWN in (a, b):
                return _Difference(_type_or_source(old), _type_or_source(new))
            return _Difference(a, b, stays_callable(self._types, old, new))
        if isinstance(old, Const) and isinstance(new, Const):
            if old.value() != new.value():
                return _Difference(format_value(old.value()), format_value(new.value()))
            return self._of_spellings(old, new) if old.value() is None else None
        return self._of_spellings(old, new) if a.traits & HAS_UNKNOWN else None

    def _of_spellings(self, old: Object, new: Object) -> _Difference | None:
        if spelling(old, self._old.texts) == spelling(new, self._new.texts):
            return None
        return _Difference(", ".join(absent_names(old)), ", ".join(absent_names(new)))

    def _change(self, node_id: str, old: Object, new: Object, difference: _Difference) -> ApiChange:
        was, now = self._old.declaration(old), self._new.declaration(new)
        texts, (a, b, is_compatible) = (was.text, now.text), difference
        if was.text == now.text:
            if isinstance(a, Type) and isinstance(b, Type):
                texts = told_apart(was.text, a, b)
            else:
                texts = f"{was.text} // {a}", f"{now.text} // {b}"
        return ApiChange(node_id, None, was, now, *texts, is_compatible)


def _is_comparable(found: Type, name: TypeName, odd: int | None) -> bool | None:
    """Ask about an instance whose arguments are comparable, but for the one at the index `odd`.

    A parameter whose constraint leaves no such choice stays as it is.
    """
    arguments: Bindings = {}
    for index, param in enumerate(name.type_params()):
        terms = type_set(param).terms
        may_compare = terms is None or any(comparable(term.type) for term in terms)
        if may_compare and comparable(param) is False:
            arguments[param] = Slice(ANY) if index == odd else ANY
    return comparable(substitute(found.underlying(), arguments) if arguments else found)


def _type_or_source(found: Object) -> str:
    """Return a value's type or, if that is unknown, the absent name that it comes from."""
    absent = absent_names(found) if found.type() is UNKNOWN else ()
    return absent[0] if absent else full_text(found.type())


def _structure(found: Type) -> Type:
    """Return the underlying type or, if that is unknown, the absent type that hides it."""
    seen = set()
    while found.underlying() is UNKNOWN and isinstance(found, Named):
        if found.name.is_absent or found.name in seen:
            return found if found.name.is_absent else UNKNOWN
        seen.add(found.name)
        found = in_instance(found.name.definition or UNKNOWN, found)
    return found.underlying()
