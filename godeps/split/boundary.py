"""What crosses from part to part: imports, and what would have to be exported."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from godeps.split.members import member_uses
from godeps.split.plan import Export, MemberExport, Seal
from godeps.split.subject import Subject, is_exported


class Boundary:
    def __init__(self, subject: Subject, part_of: Mapping[str, str]) -> None:
        self._subject = subject
        self._part_of = part_of
        self.crossing = [e for e in subject.references if part_of[e.source] != part_of[e.target]]
        self._users: dict[str, set[str]] = defaultdict(set)
        for edge in self.crossing:
            self._users[edge.target].add(part_of[edge.source])
        self._member_users: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._certain: set[tuple[str, str]] = set()
        for user, member, owners, _ in member_uses(subject):
            # Listing too much costs a glance; listing too little costs a failed build.
            for owner in owners:
                if part_of[owner] != part_of[user]:
                    self._member_users[owner, member].add(part_of[user])
                    if len(owners) == 1:
                        self._certain.add((owner, member))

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
                clash = _needs_new_name(name, self._subject.exported_members.get(owner, ()))
                certain = (owner, name) in self._certain
                yield MemberExport(name, tuple(sorted(users)), clash, owner, certain)

    def seals(self, part: str) -> Iterator[Seal]:
        strangers = defaultdict(list)
        for name, interface in self._subject.implements:
            if self._part_of[interface] == part != self._part_of[name]:
                strangers[interface].append(name)
        for interface, names in sorted(strangers.items()):
            if methods := self._subject.declares.get(interface):
                yield Seal(interface, tuple(sorted(methods)), tuple(sorted(names)))


def _needs_new_name(name: str, taken: Collection[str]) -> bool:
    capitalised = name[:1].upper() + name[1:]
    return not is_exported(capitalised) or capitalised in taken
