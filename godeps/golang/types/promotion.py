"""Holds Go's rule of promotion, apart from how a type or a member is represented.

A type has the fields and methods of the types that it embeds, at any depth. Of the members with one
name, a selector means the shallowest. If several are equally shallow, it means none.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

MOST_MEMBERS_TO_COPY = 16
"""A type with more members is *wide*. Its embedders look them up, as copying would be quadratic."""

_Type = TypeVar("_Type")


class Provider(NamedTuple, Generic[_Type]):
    """A type whose members the outermost type has. That one is the only provider at depth 0."""

    owner: _Type
    depth: int
    is_repeated: bool
    """This is true if several paths lead to it, which makes all its members ambiguous."""


def levels(
    start: _Type, embedded: Callable[[_Type], Iterable[_Type]], key: Callable[[_Type], Hashable]
) -> Iterator[list[Provider[_Type]]]:
    """Yield the providers depth by depth. Types with an equal `key` have the same members."""
    level, seen = [Provider(start, 0, False)], {key(start)}
    while level:
        yield level
        deeper: dict[Hashable, Provider[_Type]] = {}
        for outer, depth, is_repeated in level:
            for inner in embedded(outer):
                if (found := key(inner)) not in seen:
                    deeper[found] = Provider(inner, depth + 1, is_repeated or found in deeper)
        seen.update(deeper)
        level = list(deeper.values())


class Promotion(Generic[_Type]):
    """Tells which of a type's providers a name is selected from."""

    def __init__(
        self, providers: Iterable[Provider[_Type]], names: Callable[[_Type], Collection[str]]
    ) -> None:
        """`names` returns the names of the members that a type has before promotion."""
        self._narrow: dict[str, list[Provider[_Type]]] = {}
        self._wide: list[tuple[Provider[_Type], Collection[str]]] = []
        for provider in providers:
            if len(own := names(provider.owner)) > MOST_MEMBERS_TO_COPY:
                self._wide.append((provider, own))
                continue
            for name in own:
                # The providers come by depth, so only the first two can decide.
                if len(holders := self._narrow.setdefault(name, [])) < 2:
                    holders.append(provider)

    def provider_of(self, name: str) -> Provider[_Type] | None:
        """Return None if no provider has the name, or if it is ambiguous."""
        holders = [*self._narrow.get(name, ()), *(at for at, own in self._wide if name in own)]
        least = min((provider.depth for provider in holders), default=0)
        found = [provider for provider in holders if provider.depth == least]
        return found[0] if len(found) == 1 and not found[0].is_repeated else None
