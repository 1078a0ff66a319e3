"""Finds which field or method a selector means, among the types of one package.

This is far less than a type checker does: a value that comes through another package, or through a
type parameter, has no known type.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from godeps.golang.load.packages import Package
from godeps.golang.parse.members import DEFINITION, Member
from godeps.golang.parse.operands import CONTAINER, ELEMENT, Path

_MAX_DEPTH = 8


class _Type(NamedTuple):
    name: str = ""
    """One of the package's types, or "" for any other."""
    containers: int = 0
    """How many arrays, slices, maps and channels lie around it."""


class MemberLookup:
    """The members of one package's types."""

    def __init__(self, package: Package, members: Iterable[Member]) -> None:
        self._types = package.types
        self._members: dict[str, dict[str, Member]] = defaultdict(dict)
        self._named: dict[str, list[Member]] = defaultdict(list)
        self._reachable: dict[str, dict[str, tuple[Member, ...]]] = {}
        self._evaluated: dict[Path, _Type] = {}
        for member in members:
            if member.name != DEFINITION:  # A method's receiver may be an alias.
                member = member._replace(owner=package.owner(member.owner) or member.owner)
            self._members[member.owner][member.name] = member
            if member.owner:
                self._named[member.name].append(member)

    def declared(self, owner: str, name: str) -> list[Member]:
        """Return the member with this name, and the fields that are declared along with it."""
        return [m for m in self._members[owner].values() if name in (m.name, m.first_name)]

    def promoted(self, embedded: Member) -> list[Member]:
        """Return the members that a type has only through this embedded one."""
        routes = self._routes(embedded.owner).values()
        return [route[-1] for route in routes if route[0] == embedded and route[1:]]

    def counterparts(self, method: Member) -> Iterator[Member]:
        """Yield an interface method's implementations, or the interface methods that one serves.

        A type is taken to implement an interface if it has members with all of its names.
        """
        for other in self._named[method.name]:
            if other.is_abstract != method.is_abstract:
                abstract, concrete = (method, other) if method.is_abstract else (other, method)
                needed = {n for n, r in self._routes(abstract.owner).items() if r[-1].is_abstract}
                if needed <= self._routes(concrete.owner).keys():
                    yield other

    def of_type(self, name: str) -> Iterator[Member]:
        """Yield the fields whose declared type is built on the type with this name."""
        for members in self._members.values():
            for member in members.values():
                if (member.first_name or member.is_embedded) and member.types()[0][:1] == (name,):
                    yield member

    def selected(self, operand: Path, name: str) -> tuple[Member, ...]:
        """Return the embedded members that a selector passes through, and then what it selects.

        If the operand's type is not known, an unexported name that only one type has is that one's.
        """
        owner, containers = self._evaluate(operand)
        if containers:
            return ()  # The name is a key of a map or an array.
        if owner:
            return self._routes(owner).get(name, ())
        candidates = self._named[name]
        return tuple(candidates) if len(candidates) == 1 and not name[:1].isupper() else ()

    def _routes(self, owner: str) -> dict[str, tuple[Member, ...]]:
        """Map each name that can be selected on a type to its route. The shallowest one wins."""
        if owner not in self._reachable:
            routes = self._reachable[owner] = {}
            seen = {"", owner}
            queue: list[tuple[str, tuple[Member, ...]]] = [(owner, ())]
            for name, route in queue:
                for member in self._members[name].values():
                    is_definition = member.name == DEFINITION
                    onward = route if is_definition else (*route, member)
                    if not is_definition:
                        routes.setdefault(member.name, onward)
                    if is_definition or member.is_embedded:
                        inner = self._type_of(member)
                        if not inner.containers and inner.name not in seen:
                            seen.add(inner.name)
                            queue.append((inner.name, onward))
        return self._reachable[owner]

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
        route = self._routes(owner.name).get(name) if owner.name else None
        return route[-1] if route else None

    def _element(self, container: _Type, depth: int) -> _Type:
        """What is no container stays as it is, since the brackets then hold a type argument."""
        if not container.containers and (defined := self._members[container.name].get(DEFINITION)):
            container = self._type_of(defined, 0, depth)
        return _Type(container.name, max(container.containers - 1, 0))
