"""What crosses from part to part: imports, and what would have to be exported."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from godeps.split.advice.sealed_interfaces import Sealed, sealed_pairs
from godeps.split.model.member_uses import member_uses
from godeps.split.model.package import PackageModel, is_exported
from godeps.split.plan import Export, MemberExport, Seal

_LENDS_MEMBERS = frozenset(["embed", "underlying", "alias"])


class Boundary:
    def __init__(self, model: PackageModel, part_of: Mapping[str, str]) -> None:
        self._subject = model
        self._part_of = part_of
        self.crossing = [e for e in model.references if part_of[e.source] != part_of[e.target]]
        self._users: dict[str, set[str]] = defaultdict(set)
        for edge in self.crossing:
            self._users[edge.target].add(part_of[edge.source])
        self._member_users: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._certain: set[tuple[str, str]] = set()
        for user, member, owners, _ in member_uses(model):
            # Listing too much costs a glance; listing too little costs a failed build.
            for owner in owners:
                if part_of[owner] != part_of[user]:
                    self._member_users[owner, member].add(part_of[user])
                    if len(owners) == 1:
                        self._certain.add((owner, member))
        pairs = list(sealed_pairs(model))
        self._parted = [p for p in pairs if part_of[p.interface] != part_of[p.implementer]]
        self._open_seals(pairs)
        self._holders: dict[str, set[str]] = defaultdict(set)
        for edge in model.references:
            if not _LENDS_MEMBERS.isdisjoint(edge.kinds):
                self._holders[edge.target].add(edge.source)

    def _open_seals(self, pairs: Iterable[Sealed]) -> None:
        """One implementer in another part renames the method in the interface and in them all."""
        parted = defaultdict(list)
        for pair in self._parted:
            parted[pair.interface, pair.methods].append(pair)
        for interface, methods, implementer, certain in pairs:
            if not (strangers := parted.get((interface, methods))):
                continue
            parts = {self._part_of[n] for p in strangers for n in (interface, p.implementer)}
            is_certain = certain and any(pair.certain for pair in strangers)
            for owner in interface, implementer:
                for method in methods.intersection(self._subject.declares.get(owner, ())):
                    self._member_users[owner, method] |= parts - {self._part_of[owner]}
                    if is_certain:
                        self._certain.add((owner, method))

    def imports(self, part: str) -> set[str]:
        return {self._part_of[name] for name, users in self._users.items() if part in users}

    def exports(self, members: Collection[str]) -> Iterator[Export]:
        taken = set(members)
        for name in sorted(self._users.keys() & taken):
            if not is_exported(name):
                yield Export(name, tuple(sorted(self._users[name])), _needs_new_name(name, taken))

    def member_exports(self, part: str) -> Iterator[MemberExport]:
        for (owner, name), users in sorted(self._member_users.items()):
            if self._part_of[owner] == part:
                clash = _needs_new_name(name, self._taken(owner, name))
                certain = (owner, name) in self._certain
                yield MemberExport(name, tuple(sorted(users)), clash, owner, certain)

    def _taken(self, owner: str, member: str) -> set[str]:
        """The names beside a member, in its own type and in each that it is promoted to."""
        selectors = self._subject.selectors
        taken: set[str] = set()
        if owner not in selectors or member not in selectors[owner].names:
            # It belongs to an anonymous type, of which only the text is known.
            taken.update(*(w for (name, _), w in self._subject.words.items() if name == owner))
        seen, waiting = {owner}, [owner]
        for name in waiting:
            if name in selectors and member in selectors[name].names:
                taken |= selectors[name].names
            waiting += self._holders[name] - seen
            seen |= self._holders[name]
        return taken

    def seals(self, part: str) -> Iterator[Seal]:
        strangers = defaultdict(set)
        for interface, methods, implementer, certain in self._parted:
            if self._part_of[interface] == part:
                strangers[interface, tuple(sorted(methods)), certain].add(implementer)
        for (interface, hidden, certain), names in sorted(strangers.items()):
            yield Seal(interface, hidden, tuple(sorted(names)), certain)


def _needs_new_name(name: str, taken: Collection[str]) -> bool:
    capitalised = name[:1].upper() + name[1:]
    return not is_exported(capitalised) or capitalised in taken
