"""Compares the fields and methods of a type in two revisions, promoted ones included.

Promotion can square the number of members. So the members of each embedded type are compared once,
and a type that embeds it is asked only for those that differ there.
"""

from collections.abc import Hashable, Iterator
from functools import cache, cached_property
from itertools import islice

from godeps.analysis.diff.api_changes import ApiChange, ApiEntry
from godeps.golang.api.diff.revision import ApiRevision
from godeps.golang.api.diff.type_matching import TypeMatching
from godeps.golang.api.diff.unknowns import words
from godeps.golang.api.packages import has_source, id_of, path_of
from godeps.golang.api.texts import is_sealed, told_apart
from godeps.golang.types.lookup import Embedding, FoundMember, embeddings, lookup
from godeps.golang.types.model import (
    HAS_UNKNOWN,
    UNKNOWN,
    Field,
    Interface,
    Named,
    Object,
    Type,
    TypeName,
    pointed_at,
)
from godeps.golang.types.promotion import Promotion, Provider
from godeps.golang.types.type_sets import type_set

DEEPEST = 32
"""A long chain of embeddings would be quadratic, so members from deeper than this are left out."""


def providers(found: Type) -> list[Provider[Embedding]]:
    """Return a type and those that it embeds."""
    return [at for level in islice(embeddings(found), DEEPEST) for at in level]


class SelectableMembers:
    """The exported members that can be selected from one type."""

    def __init__(self, side: ApiRevision, name: TypeName, found: Type) -> None:
        """`name` is the declaration that the members are listed under."""
        self.side, self._name = side, name
        self.type = pointed_at(found)
        self.providers = providers(self.type)
        self._is_interface = isinstance(self.type.underlying(), Interface)

    def may_grow(self) -> bool:
        """Tell whether a further member leaves importers compiling, since none can implement it."""
        return not self._is_interface or is_sealed(self.type)

    def get(self, name: str) -> FoundMember | None:
        if not (provider := self._promotion.provider_of(name)):
            return None
        holder = provider.owner
        if _arguments(holder) and (in_instance := lookup(holder.type, name)):
            return FoundMember(in_instance.member, holder)
        return FoundMember(self.side.members(origin(holder))[name], holder)

    def entry(self, selection: FoundMember, other: "SelectableMembers") -> ApiEntry:
        """`other` is the same type in the other revision."""
        member, way = selection.member, selection.holder.fields()
        text = self.side.texts.of_member(selection, self._name.name, self._is_interface)
        declared_by = _declarer(member)
        # A method that came or went with an embedded interface was not edited where it stands.
        is_by_embedding = self._is_interface and declared_by not in other._declarers
        # What the standard library promotes has no place of its own.
        at = member if has_source(member) and not is_by_embedding else self._name
        entry = self.side.entry(text, at)
        through = way[0].name if way else ""
        return entry._replace(declared_by=declared_by, through=through)

    def absent_interfaces(self) -> dict[str, ApiEntry]:
        """Return an entry for each embedded interface that has to stand for its unknown methods."""
        found = {}
        for name in type_set(self.type).hidden if self._is_interface else ():
            if name and name.package:
                entry = self.side.entry(f"{name.package.name}.{name.name}", self._name)
                found[id_of(name)] = entry._replace(declared_by=id_of(self._name))
        return found

    @cached_property
    def _declarers(self) -> set[str]:
        members = self.side.members(origin(self.providers[0].owner))
        return {id_of(self._name), *map(_declarer, members.values())}

    @cached_property
    def _promotion(self) -> Promotion[Embedding]:
        return Promotion(self.providers, lambda at: self.side.members(origin(at)))


class MemberComparison:
    def __init__(self, old: ApiRevision, new: ApiRevision, types: TypeMatching) -> None:
        self._old, self._new, self._types = old, new, types
        self._differing = cache(self._find_differing)

    def changes(
        self, node_id: str, old: SelectableMembers, new: SelectableMembers
    ) -> Iterator[ApiChange]:
        # A type that is now defined by an absent one, or no longer, may have any member there.
        is_open = [side.type.underlying() is UNKNOWN for side in (old, new)]
        for name in sorted(self._suspects(old, new)):
            a, b = old.get(name), new.get(name)
            if is_open[0] != is_open[1] and not (a if is_open[0] else b):
                continue
            if (a or b) and not (a and b and self._same(a, b)):
                entries = a and old.entry(a, new), b and new.entry(b, old)
                change = ApiChange.between(node_id, name, *entries)
                if a and b and change.old_text == change.new_text:
                    was, now = self._told_apart(change.old_text, a, b)
                    change = change._replace(old_text=was, new_text=now)
                is_compatible = bool(b) and (self._allows_more(a, b) if a and b else old.may_grow())
                yield change._replace(is_compatible=is_compatible)
        before, after = old.absent_interfaces(), new.absent_interfaces()
        for key in sorted(before.keys() ^ after.keys()):
            name = key.rpartition(".")[2]
            change = ApiChange.between(node_id, name, before.get(key), after.get(key))
            yield change._replace(is_compatible=key in after and old.may_grow())

    def _suspects(self, old: SelectableMembers, new: SelectableMembers) -> set[str]:
        """Return the names of the members that differ in some provider."""
        names: set[str] = set()
        now = {_key(at): at.owner for at in new.providers}
        unmatched = {at.owner.type: at.owner for at in new.providers}
        for at in old.providers:
            a, b = at.owner, now.pop(_key(at), None)
            if b and self._types.all_same(_arguments(a), _arguments(b)):
                names.update(self._differing(origin(a), origin(b)))
                del unmatched[b.type]
            else:
                names.update(self._old.members(origin(a)))
        return names.union(*[self._new.members(origin(b)) for b in unmatched.values()])

    def _find_differing(self, old: Type, new: Type) -> list[str]:
        a, b = self._old.members(old), self._new.members(new)
        here, there = Embedding(old), Embedding(new)
        return [
            name
            for name in sorted(a.keys() | b.keys())
            if name not in a
            or name not in b
            or not self._same(FoundMember(a[name], here), FoundMember(b[name], there))
        ]

    def _same(self, old: FoundMember, new: FoundMember) -> bool:
        return self._same_type(old, new) and _access(old) == _access(new)

    def _allows_more(self, old: FoundMember, new: FoundMember) -> bool:
        return self._same_type(old, new) and _access(old) <= _access(new)

    def _same_type(self, old: FoundMember, new: FoundMember) -> bool:
        a, b = old.type(), new.type()
        if not self._types.same(a, b):
            self._types.pair_by_name(a, b)
            return False
        if not a.traits & HAS_UNKNOWN:
            return True
        was = words(self._old.texts.of_member_type(old.member), a)
        return was == words(self._new.texts.of_member_type(new.member), b)

    def _told_apart(self, text: str, old: FoundMember, new: FoundMember) -> tuple[str, str]:
        if _access(old) == _access(new):
            return told_apart(text, old.type(), new.type())
        ways = (".".join(field.name for field in side.holder.fields()) for side in (old, new))
        was, now = (f"{text} // promoted from {way}" if way else text for way in ways)
        return was, now


def _declarer(member: Object) -> str:
    return f"{path_of(member)}.{member.symbol.name}" if member.symbol else ""


def _access(selection: FoundMember) -> set[str]:
    """Return the ways in which a member may be used, whatever its type."""
    member, found = selection.member, selection.type()
    if not isinstance(member, Field):
        return {"method"} if selection.needs_pointer else {"method", "on a value"}
    ways = {"field"} if selection.holder.field else {"field", "in a literal"}
    # An absent type has to stand for the members that it promotes.
    is_absent = pointed_at(found).underlying() is UNKNOWN
    return ways | {"promotes"} if is_absent and member.is_embedded else ways


def _key(provider: Provider[Embedding]) -> Hashable:
    embedding, depth, is_repeated = provider
    return depth, is_repeated, embedding.is_indirect, embedding.field and embedding.field.name


def origin(embedding: Embedding) -> Type:
    """Return the generic type of an instance, and any other type as it is."""
    found = embedding.type
    return found.name.known_type if isinstance(found, Named) else found


def _arguments(embedding: Embedding) -> list[Type]:
    return embedding.type.args if isinstance(embedding.type, Named) else []
