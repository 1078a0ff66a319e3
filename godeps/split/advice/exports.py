"""Works out what crosses between the parts: their imports, and the names to export."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial

from godeps.analysis.multimap import multimap
from godeps.analysis.search import breadth_first, reached
from godeps.split.model.package import PackageModel, SealedPair, is_exported
from godeps.split.plan import Export, MemberExport, SealedInterface

_PROMOTING_KINDS = frozenset(["embed", "underlying", "alias"])


class PartBoundaries:
    """Answers, for each part, what it must import and export for the code to compile."""

    def __init__(self, model: PackageModel, part_of: Mapping[str, str]) -> None:
        self._model = model
        self._part_of = part_of
        self.crossing = [e for e in model.references if part_of[e.source] != part_of[e.target]]
        self._users: dict[str, set[str]] = defaultdict(set)
        for edge in self.crossing:
            self._users[edge.target].add(part_of[edge.source])
        self._member_users: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._certain: set[tuple[str, str]] = set()
        for user, member, owner, certain in model.member_uses:
            if part_of[owner] != part_of[user]:
                self._member_users[owner, member].add(part_of[user])
                if certain:
                    self._certain.add((owner, member))
        pairs = model.sealed_pairs
        self._separated = [p for p in pairs if part_of[p.interface] != part_of[p.implementer]]
        self._export_sealed_methods(pairs)
        self._export_twin_fields()
        self._promoted_to: dict[str, set[str]] = defaultdict(set)
        self._written: dict[str, list[Collection[str]]] = defaultdict(list)
        for (name, _), identifiers in model.identifiers.items():
            self._written[name].append(identifiers)
        for edge in model.references:
            if not _PROMOTING_KINDS.isdisjoint(edge.kinds):
                self._promoted_to[edge.target].add(edge.source)

    def _export_sealed_methods(self, pairs: Iterable[SealedPair]) -> None:
        """Mark the unexported methods of each interface that another part implements.

        Exporting such a method renames it in the interface and in every implementer, even in those
        that stay in the interface's part.
        """
        separated = multimap(((pair.interface, pair.methods), pair) for pair in self._separated)
        for interface, methods, implementer, certain in pairs:
            if not (elsewhere := separated.get((interface, methods))):
                continue
            parts = {self._part_of[n] for p in elsewhere for n in (interface, p.implementer)}
            is_certain = certain and any(pair.certain for pair in elsewhere)
            for owner in interface, implementer:
                for method in methods.intersection(self._model.declares.get(owner, ())):
                    self._member_users[owner, method] |= parts - {self._part_of[owner]}
                    if is_certain:
                        self._certain.add((owner, method))

    def _export_twin_fields(self) -> None:
        """Keep the conversions between struct types valid, which needs the same names on both."""
        twins, part_of = defaultdict(set), self._part_of
        for one, other, name in self._model.twin_fields:
            for owner, twin in (one, other), (other, one):
                twins[owner, name].add((twin, name))
                if part_of[owner] != part_of[twin]:
                    self._member_users[owner, name].add(part_of[twin])
                    self._certain.add((owner, name))
        for field in reached(twins.keys() & self._member_users.keys(), twins.__getitem__):
            self._member_users.setdefault(field, set())
        self._certain |= reached(twins.keys() & self._certain, twins.__getitem__)

    def imports(self, part: str) -> set[str]:
        """Return the parts that this part imports."""
        return {self._part_of[name] for name, users in self._users.items() if part in users}

    def exports(self, members: Collection[str]) -> Iterator[Export]:
        """Yield the unexported declarations among one part's members that other parts use."""
        taken = set(members)
        for name in sorted(self._users.keys() & taken):
            if not is_exported(name):
                clash = _needs_new_name(name, taken.__contains__)
                yield Export(name, tuple(sorted(self._users[name])), clash)

    def member_exports(self, part: str) -> Iterator[MemberExport]:
        """Yield the part's unexported fields and methods that other parts use."""
        for (owner, name), users in sorted(self._member_users.items()):
            if self._part_of[owner] == part:
                clash = _needs_new_name(name, partial(self._is_taken, owner, name))
                certain = (owner, name) in self._certain
                yield MemberExport(name, tuple(sorted(users)), clash, owner, certain)

    def _is_taken(self, owner: str, member: str, new_name: str) -> bool:
        """Tell whether a member's new name would clash, in its type or where it is promoted."""
        has_member = self._model.selectors.has_member
        # If it belongs to an anonymous type, only the text is known.
        is_anonymous = not has_member(owner, member)
        if is_anonymous and any(new_name in written for written in self._written[owner]):
            return True
        heirs = breadth_first([owner], self._promoted_to.__getitem__)
        return any(has_member(name, member) and has_member(name, new_name) for name, _ in heirs)

    def seals(self, part: str) -> Iterator[SealedInterface]:
        """Yield the part's interfaces that have unexported methods and implementers elsewhere."""
        elsewhere = defaultdict(set)
        for interface, methods, implementer, certain in self._separated:
            if self._part_of[interface] == part:
                elsewhere[interface, tuple(sorted(methods)), certain].add(implementer)
        for (interface, unexported, certain), names in sorted(elsewhere.items()):
            yield SealedInterface(interface, unexported, tuple(sorted(names)), certain)


def _needs_new_name(name: str, is_taken: Callable[[str], bool]) -> bool:
    capitalised = name[:1].upper() + name[1:]
    return not is_exported(capitalised) or is_taken(capitalised)
