"""Tells whether a type of one revision is, to an importer, a type of the next.

An exported type is the one that its name denotes now. No importer can write the name of an
unexported type, so that corresponds to the first type of its kind that is found in its place. Two
types may so become one, but one may not become two. This is also the rule of Go's apidiff.
"""

from collections.abc import Mapping, Sequence

from godeps.golang.api.diff.revision import ApiRevision
from godeps.golang.api.packages import has_source, id_of, path_of
from godeps.golang.api.texts import full_text
from godeps.golang.types.model import (
    Array,
    Basic,
    Chan,
    Field,
    Interface,
    Named,
    Signature,
    Struct,
    Term,
    Type,
    TypeName,
    TypeParam,
    Union,
)
from godeps.golang.types.relations import kind_of, parts, walk
from godeps.golang.types.substitution import instance
from godeps.golang.types.type_sets import identity, type_set


class TypeMatching:
    """In each pair of types, the old one comes first. Unknown parts count as equal."""

    def __init__(self, old: ApiRevision, new: ApiRevision, moves: Mapping[str, str]) -> None:
        """`moves` has the new paths of packages."""
        self._old, self._new, self._moves = old, new, moves
        self._counterparts: dict[TypeName, Type] = {}
        self._params: dict[TypeParam, TypeParam] = {}
        self._of_functions: set[TypeParam] = set()
        self._known: dict[tuple[Type, Type], bool] = {}
        self.unexported: list[tuple[TypeName, Type]] = []
        """These have been paired, but their definitions and members are yet to be compared."""

    def new_path(self, old: TypeName) -> str:
        return self._moves.get(path := path_of(old), path)

    def same(self, old: Type, new: Type) -> bool:
        if old is new:
            return True
        if (old, new) not in self._known:
            self._known[old, new] = True  # An interface literal may lead back to itself.
            self._known[old, new] = self._compare(old, new)
        return self._known[old, new]

    def all_same(self, old: Sequence[Type], new: Sequence[Type]) -> bool:
        if len(old) != len(new):
            return False
        # Comparing pairs the unexported types, so it goes on after a difference.
        return all([self.same(a, b) for a, b in zip(old, new, strict=True)])  # noqa: C419

    def same_constraints(self, old: Sequence[TypeParam], new: Sequence[TypeParam]) -> bool:
        return self.all_same([p.constraint for p in old], [p.constraint for p in new])

    def same_terms(self, old: Type, new: Type) -> bool:
        """Tell whether two interfaces allow the same types, whatever their methods."""
        before, after = type_set(old), type_set(new)
        if before.is_comparable != after.is_comparable:
            return False
        if before.terms is None or after.terms is None:
            return before.terms is after.terms
        a, b = _in_order(before.terms), _in_order(after.terms)
        if [term.has_tilde for term in a] != [term.has_tilde for term in b]:
            return False
        return self.all_same([term.type for term in a], [term.type for term in b])

    def pair_by_name(self, old: Type, new: Type) -> None:
        """Pair the unexported types that two differing types both show."""
        now = {id_of(part.name): part.name for part in walk(new) if isinstance(part, Named)}
        for part in walk(old):
            name = part.name if isinstance(part, Named) and _is_nameless(part.name) else None
            if name and (other := now.get(f"{self.new_path(name)}.{name.name}")):
                self._pair(name, other.known_type)

    def _compare(self, old: Type, new: Type) -> bool:
        match old, new:
            case Named(), _:
                if _is_nameless(old.name):
                    return self._same_unexported(old, new)
                return self._same_exported(old, new)
            case Basic(), Basic():
                return identity(old) == identity(new)
            case TypeParam(), TypeParam():
                if old in self._params or new in self._of_functions:
                    return self._params.get(old) is new
                return old.index == new.index
            case Interface() | Union(), Interface() | Union():
                return self._same_interface(old, new)
            case Signature(), Signature():
                self._params.update(zip(old.type_params, new.type_params, strict=False))
                self._of_functions.update(new.type_params)
                if not self.same_constraints(old.type_params, new.type_params):
                    return False
        has_form = type(old) is type(new) and _form(old) == _form(new)
        return has_form and self.all_same(parts(old), parts(new))

    def _same_interface(self, old: Type, new: Type) -> bool:
        before, after = type_set(old), type_set(new)
        a, b = ({m.name: m.known_type for m in side.methods.values()} for side in (before, after))
        absent = [{id_of(name) for name in side.hidden if name} for side in (before, after)]
        if a.keys() != b.keys() or absent[0] != absent[1]:
            return False
        return self.all_same([*a.values()], [b[name] for name in a]) and self.same_terms(old, new)

    def _same_exported(self, old: Named, new: Type) -> bool:
        path, name = self.new_path(old.name), old.name.name
        if isinstance(new, Named) and (path, name) == (path_of(new.name), new.name.name):
            return self.all_same(old.args, new.args)
        if isinstance(now := self._new.find(path, name), TypeName):
            if not (now.is_alias and old.args):
                return identity(now.type()) == identity(new)
            # A generic type that moves leaves an alias, which passes its arguments on.
            if not isinstance(new, Named) or identity(instance(now, new.args)) != identity(new):
                return False
            return self.all_same(old.args, new.args)
        # The type is gone, but may have moved to where its alias was.
        was = self._old.find(path_of(new.name), new.name.name) if isinstance(new, Named) else None
        return isinstance(was, TypeName) and was.type() is old and has_source(old.name)

    def _same_unexported(self, old: Named, new: Type) -> bool:
        name, counterpart = old.name, new
        if old.args:
            if not (isinstance(new, Named) and self.all_same(old.args, new.args)):
                return False
            counterpart = new.name.known_type
        if name not in self._counterparts and self._may_replace(old, new):
            self._pair(name, counterpart)
        known = self._counterparts.get(name)
        return known is not None and identity(known) == identity(counterpart)

    def _may_replace(self, old: Named, new: Type) -> bool:
        if not isinstance(new, Named):
            return self.same(old.underlying(), new)
        if self.new_path(old.name) != path_of(new.name):
            return _is_nameless(new.name) and old.name.name == new.name.name
        return old.name.name == new.name.name or kind_of(old) == kind_of(new)

    def _pair(self, name: TypeName, counterpart: Type) -> None:
        if name not in self._counterparts:
            self._counterparts[name] = counterpart
            self.unexported.append((name, counterpart))


def _is_nameless(name: TypeName) -> bool:
    """Tell whether it is a type of the tree that importers cannot name."""
    return not name.is_exported and has_source(name)


def _in_order(terms: list[Term]) -> list[Term]:
    texts = [
        (term.has_tilde, full_text(term.type.underlying()), full_text(term.type)) for term in terms
    ]
    return [terms[index] for index in sorted(range(len(terms)), key=texts.__getitem__)]


def _form(found: Type) -> object:
    """Return what tells two types of one class apart, besides their `parts`."""
    match found:
        case Array():
            return found.length
        case Chan():
            return found.direction
        case Signature():
            return len(found.params), found.is_variadic
        case Struct():
            return [(_name_of(field), field.is_embedded, field.tag) for field in found.fields]
    return None


def _name_of(field: Field) -> str:
    """An unexported embedded field is renamed with its type."""
    return field.name if field.is_exported or not field.is_embedded else ""
