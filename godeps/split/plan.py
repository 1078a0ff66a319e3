"""A plan: what the planner produces and every format reads. Its fields are the JSON's keys."""

from dataclasses import dataclass

from godeps.graph import Edge

LARGEST_SHARE = 0.6
"""No part holds more of the declarations, if knots and pins allow."""


@dataclass(frozen=True)
class Export:
    """An unexported name that other parts use."""

    name: str
    used_by: tuple[str, ...]
    needs_new_name: bool
    """Whether a capital letter is not enough: that name is taken, or there is no such letter."""


@dataclass(frozen=True)
class MemberExport(Export):
    """An unexported field or method that other parts seem to use."""

    owner: str
    certain: bool
    """False if another declaration's member may be the one meant, or a seal is uncertain."""


@dataclass(frozen=True)
class Seal:
    """An interface that other parts can implement only once its methods are exported."""

    interface: str
    """Its name, or that of the declaration in which it is written."""
    methods: tuple[str, ...]
    implementers: tuple[str, ...]
    """Those in other parts."""
    certain: bool
    """False if they match by the names of the methods only."""


@dataclass(frozen=True, kw_only=True)
class Part:
    name: str
    members: tuple[str, ...]
    """The most central first."""
    lines: int
    files: tuple[str, ...]
    """Where its members are declared, the file with the most of its lines first."""
    imports: tuple[str, ...]
    exports: tuple[Export, ...]
    member_exports: tuple[MemberExport, ...]
    seals: tuple[Seal, ...]

    @property
    def names_to_export(self) -> int:
        return len(self.exports) + len(self.member_exports)


@dataclass(frozen=True)
class Cut:
    references: tuple[Edge, ...]
    freed: tuple[str, ...]
    """The declarations that leave the knot."""
    declarations_left: int
    lines_left: int
    """The knot's size after this cut and those before it."""


@dataclass(frozen=True, kw_only=True)
class Knot:
    """Declarations that cycles, bonds and pins hold in one part."""

    part: str
    members: tuple[str, ...]
    lines: int
    tangle: int
    """The size of its largest tangle of references alone."""
    cuts: tuple[Cut, ...]


@dataclass(frozen=True)
class Caution:
    code: str
    message: str
    """Free of names from the source."""
    names: tuple[str, ...]
    """The declarations, parts or files that it is about."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    package: str
    declarations: int
    lines: int
    references: int
    crossing: int
    """The references from one part to another."""
    parts: tuple[Part, ...]
    """Bottom layer first: each imports only parts before it."""
    knots: tuple[Knot, ...]
    cautions: tuple[Caution, ...]

    def part_of(self) -> dict[str, str]:
        return {member: part.name for part in self.parts for member in part.members}
