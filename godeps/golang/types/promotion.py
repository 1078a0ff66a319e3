"""Holds Go's rule of promotion, apart from how a type or a member is represented.

A type has the fields and methods of the types that it embeds, at any depth. Of the members with one
name, a selector means the shallowest. If several are equally shallow, it means none.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

MOST_MEMBERS_TO_COPY = 16
"""A type with more members is *wide*. Its embedders look them up, as copying would be quadratic."""

_Type = TypeVar("_Type")


class Layer(NamedTuple, Generic[_Type]):
    """A type whose members the outermost type has. That one is the only layer at depth 0."""

    owner: _Type
    depth: int
    is_repeated: bool
    """This is true if several paths lead to it, which makes all its members ambiguous."""


def levels(
    start: _Type, embedded: Callable[[_Type], Iterable[_Type]], key: Callable[[_Type], Hashable]
) -> Iterator[list[Layer[_Type]]]:
    """Yield the layers at each depth in turn. Types with an equal `key` have the same members."""
    level, seen = [Layer(start, 0, False)], {key(start)}
    while level:
        yield level
        deeper: dict[Hashable, Layer[_Type]] = {}
        for outer, depth, is_repeated in level:
            for inner in embedded(outer):
                if (found := key(inner)) not in seen:
                    deeper[found] = Layer(inner, depth + 1, is_repeated or found in deeper)
        seen.update(deeper)
        level = list(deeper.values())


class Promotion(Generic[_Type]):
    """Tells which of a type's layers a name is selected from."""

    def __init__(
        self, layers: Iterable[Layer[_Type]], names: Callable[[_Type], Collection[str]]
    ) -> None:
        """`names` returns the names of the members that a type has before promotion."""
        self._narrow: dict[str, list[Layer[_Type]]] = {}
        self._wide: list[tuple[Layer[_Type], Collection[str]]] = []
        for layer in layers:
            if len(own := names(layer.owner)) > MOST_MEMBERS_TO_COPY:
                self._wide.append((layer, own))
                continue
            for name in own:
                # The layers come by depth, so only the first two can decide.
                if len(holders := self._narrow.setdefault(name, [])) < 2:
                    holders.append(layer)

    def layer_of(self, name: str) -> Layer[_Type] | None:
        """Return None if no layer has the name, or if it is ambiguous."""
        holders = [*self._narrow.get(name, ()), *(at for at, own in self._wide if name in own)]
        least = min((layer.depth for layer in holders), default=0)
        found = [layer for layer in holders if layer.depth == least]
        return found[0] if len(found) == 1 and not found[0].is_repeated else None
