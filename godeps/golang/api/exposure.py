"""Defines the mentions that an importer can see, and how a generic type passes them on."""

from collections.abc import Mapping
from typing import NamedTuple

from godeps.golang.types.model import TypeName
from godeps.graph import Site

NOWHERE = Site("", 0, "", None)
"""This is the site of a mention in the standard library, whose source is not read."""
PARAMETER = TypeName("", None)
"""This is the target of a mention of a type parameter."""


class Exposure(NamedTuple):
    """One mention of a type that an importer can see, or through which it sees others."""

    owner: str
    """This is the id of the declaration that holds the mention."""
    target: TypeName
    site: Site
    is_shown: bool = True
    """This is false for an unexported embedded type, of which only members can be seen."""
    has_values: bool = True
    """This is false for the B of `type A B`, whose methods A does not have."""
    promotes: bool = False
    """This is true for a type that a struct or interface literal embeds."""
    position: int = 0
    """This tells which type parameter it is, if the target is `PARAMETER`."""

    def reached_at(self, site: Site) -> "Exposure":
        """Let the last site on the way stand in, if the mention has no source."""
        return self if self.site.file else self._replace(site=site)


class Instance(NamedTuple):
    """A type that is written as `T`, `*T` or `T[A, B]`."""

    name: Exposure
    arguments: Mapping[int, tuple[Exposure, ...]]
    """These are the mentions in each type argument."""


class DirectMembers(NamedTuple):
    """What a type's fields and methods show, before promotion, for all its instances."""

    names: set[str]
    """These are the exported names."""
    mentions: dict[Exposure, list[str]]
    """Each mention has the members that hold it. It is seen if one of them can be selected."""
    links: list[Exposure]
    """These mentions lead to the members, and count whichever of those can be selected."""
    embedded: list[Instance]


def substituted(mention: Exposure, instance: Instance) -> tuple[Exposure, ...]:
    """Return what a mention in `DirectMembers` stands for in one instance of the type."""
    if mention.target is PARAMETER:
        return instance.arguments.get(mention.position, ())
    return (mention.reached_at(instance.name.site),)
