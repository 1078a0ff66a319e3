"""Finds which field or method a selector means, among the types of one package.

This is far less than a type checker does: a value that comes through another package, or through a
type parameter, has no known type. It serves only to estimate how much a member is used, so the
first of two ambiguous members wins, where `promotion.py` selects neither.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from godeps.golang.load.packages import Package
from godeps.golang.parse.members import DEFINITION, Member
from godeps.golang.parse.operands import CONTAINER, ELEMENT, Path

_MAX_DEPTH = 8
# Beyond a type's own embeddings, only this many are followed. Otherwise each type of a long chain
# would cost as much as the whole chain.
_MAX_INDIRECT_EMBEDDINGS = 50


class _Type(NamedTuple):
    name: str = ""
    """One of the package's types, or "" for any other."""
    containers: int = 0
    """How many arrays, slices, maps and channels lie around it."""


class _Route(NamedTuple):
    """How the members of one type are reached from another."""

    rank: int
    """Of two members with one name, that with the lower rank is selected."""
    through: tuple[Member, ...]
    """The embedded members on the way."""


class MemberLookup:
    """Indexes the fields and methods of one package's types."""

    def __init__(self, package: Package, members: Iterable[Member]) -> None:
        self._types = package.types
        self._members: dict[str, dict[str, Member]] = defaultdict(dict)
        self._named: dict[str, list[Member]] = defaultdict(list)
        self._evaluated: dict[Path, _Type] = {}
        for member in members:
            if member.name != DEFINITION:  # A method's receiver may be an alias.
                member = member._replace(owner=package.owner(member.owner) or member.owner)
            self._members[member.owner][member.name] = member
            if member.owner:
                self._named[member.name].append(member)
        self._declared: dict[tuple[str, str], list[Member]] = defaultdict(list)
        self._embedded: dict[str, list[Member]] = defaultdict(list)
        self._bit_numbers: dict[str, int] = {}
        for member in self._all_members():
            for name in {member.name, member.first_name} - {""}:
                self._declared[member.owner, name].append(member)
            if member.is_embedded or member.name == DEFINITION:
                self._embedded[member.owner].append(member)
        self._of_kind = cache(self._find_of_kind)
        # These are large, and are asked for in bursts.
        self._routes = lru_cache(256)(self._find_routes)
        self._promoted = lru_cache(256)(self._find_promoted)
        self._exported = lru_cache(256)(lambda owner: self._bits(self._members[owner]))
        self._needed = lru_cache(256)(self._find_needed)
        self._implements = lru_cache(4096)(self._has_all_names)

    def declared(self, owner: str, name: str) -> list[Member]:
        """Return the member with this name, and the fields that are declared along with it."""
        return self._declared.get((owner, name), [])

    def names_through(self, members: Collection[Member]) -> set[str]:
        """Return the names of these members, and any that the embedded ones may promote."""
        owners = {member.owner for member in members if member.is_embedded}
        reached = {
            name
            for owner in owners
            for name, (_, through) in self._routes(owner).items()
            if through and through[0] in members
        }
        return {member.name for member in members}.union(*(self._members[n] for n in reached))

    def count_exported(self, members: Collection[Member], names: Iterable[str]) -> int:
        """Count the exported names among these, the members' own, and those that they promote."""
        bits = self._bits([*names, *(member.name for member in members)])
        for member in members:
            if member.is_embedded:
                bits |= self._promoted(member.owner).get(member, 0)
        return bits.bit_count()

    def counterparts(self, method: Member) -> Iterator[Member]:
        """Yield an interface method's implementations, or the interface methods that one serves.

        A type is taken to implement an interface if it has members with all of its names.
        """
        for other in self._of_kind(method.name, not method.is_abstract):
            abstract, concrete = (method, other) if method.is_abstract else (other, method)
            if self._implements(concrete.owner, abstract.owner):
                yield other

    def of_type(self, name: str) -> list[Member]:
        """Return the fields whose declared type is built on the type with this name."""
        return self._fields_by_type.get((name,), [])

    def selected(self, operand: Path, name: str) -> tuple[Member, ...]:
        """Return the embedded members that a selector passes through, and then what it selects.

        If the operand's type is not known, an unexported name that only one type has is that one's.
        """
        owner, containers = self._evaluate(operand)
        if containers:
            return ()  # The name is a key of a map or an array.
        if owner:
            return self._select(owner, name)
        candidates = self._named[name]
        return tuple(candidates) if len(candidates) == 1 and not name[:1].isupper() else ()

    def _all_members(self) -> list[Member]:
        return [member for members in self._members.values() for member in members.values()]

    @cached_property
    def _fields_by_type(self) -> dict[Path, list[Member]]:
        fields = defaultdict(list)
        for member in self._all_members():
            if member.first_name or member.is_embedded:
                fields[member.types()[0][:1]].append(member)
        return fields

    def _find_of_kind(self, name: str, is_abstract: bool) -> list[Member]:
        return [member for member in self._named[name] if member.is_abstract == is_abstract]

    def _has_all_names(self, owner: str, interface: str) -> bool:
        return all(self._select(owner, name) for name in self._needed(interface))

    def _find_needed(self, interface: str) -> list[str]:
        names = {name for owner in self._routes(interface) for name in self._members[owner]}
        return [
            n for n in sorted(names - {DEFINITION}) if self._select(interface, n)[-1].is_abstract
        ]

    def _select(self, owner: str, name: str) -> tuple[Member, ...]:
        """Return the embedded members on the way to a name, and then the shallowest such member."""
        routes, named = self._routes(owner), self._named[name]
        holders = routes if len(routes) < len(named) else (member.owner for member in named)
        found = [(routes[h], h) for h in holders if h in routes and name in self._members[h]]
        if not found:
            return ()
        route, holder = min(found)
        return *route.through, self._members[holder][name]

    def _find_routes(self, owner: str) -> dict[str, _Route]:
        """Return the route to each type whose members the owner has, the shallowest first."""
        routes, queue = {owner: _Route(0, ())}, [owner]
        steps = ((routes[name].through, m) for name in queue for m in self._embedded[name])
        for through, member in islice(steps, len(self._embedded[owner]) + _MAX_INDIRECT_EMBEDDINGS):
            inner = self._type_of(member)
            if inner.name and not inner.containers and inner.name not in routes:
                onward = (*through, member) if member.is_embedded else through
                routes[inner.name] = _Route(len(routes), onward)
                queue.append(inner.name)
        return routes

    def _find_promoted(self, owner: str) -> dict[Member, int]:
        """Return the exported names that a type has only through each of its embedded members."""
        promoted: dict[Member, int] = defaultdict(int)
        seen = 0
        for name, (_, through) in self._routes(owner).items():
            exported = self._exported(name)
            if through:
                promoted[through[0]] |= exported & ~seen
            seen |= exported
        return promoted

    def _bits(self, names: Iterable[str]) -> int:
        """Return the exported names as a bit set, so that a wide type is cheap to embed often."""
        bits, numbers = 0, self._bit_numbers
        for name in names:
            if name[:1].isupper():
                bits |= 1 << numbers.setdefault(name, len(numbers))
        return bits

    def _type_of(self, member: Member | None, result: int = 0, depth: int = 0) -> _Type:
        types = member.types() if member else ()
        is_known = result < len(types) and depth < _MAX_DEPTH
        return self._evaluate(types[result], depth + 1) if is_known else _Type()

    def _evaluate(self, path: Path, depth: int = 0) -> _Type:
        if path not in self._evaluated:
            found, member = _Type(), None
            for index, step in enumerate(path):
                previous, member = member, None
                if isinstance(step, int):
                    found = self._type_of(previous, step, depth)
                elif step == CONTAINER:
                    found = _Type(found.name, found.containers + 1)
                elif step == ELEMENT:
                    found = self._element(found, depth)
                elif not index and step in self._types:
                    found = _Type(step)
                else:
                    member = self._member(found, step) if index else self._members[""].get(step)
                    found = self._type_of(member, 0, depth)
            self._evaluated[path] = found
        return self._evaluated[path]

    def _member(self, owner: _Type, name: str) -> Member | None:
        route = self._select(owner.name, name) if owner.name else ()
        return route[-1] if route else None

    def _element(self, container: _Type, depth: int) -> _Type:
        """Return the type of `x[i]`. If x is no container, `i` is a type argument and x stays."""
        if not container.containers and (defined := self._members[container.name].get(DEFINITION)):
            container = self._type_of(defined, 0, depth)
        return _Type(container.name, max(container.containers - 1, 0))
