"""The plan that the planner produces and every format reads. The fields are the JSON's keys."""

from dataclasses import dataclass

from godeps.graph import Edge

LARGEST_SHARE = 0.6
"""No part holds a larger share of the declarations, unless a knot or a pin forces it to."""


@dataclass(frozen=True)
class Export:
    """An unexported name that other parts use."""

    name: str
    used_by: tuple[str, ...]
    needs_new_name: bool
    """True if the capitalised name is taken, or if the first character has no capital."""


@dataclass(frozen=True)
class MemberExport(Export):
    """An unexported field or method that other parts use."""

    owner: str
    certain: bool
    """False if absent source or type arguments leave open whether it is needed."""


@dataclass(frozen=True)
class SealedInterface:
    """An interface that other parts can implement only once its methods are exported."""

    interface: str
    """The interface's name or, if it has none, that of the declaration that contains it."""
    methods: tuple[str, ...]
    implementers: tuple[str, ...]
    """The types in other parts that implement it."""
    certain: bool
    """False if that depends on type arguments or on absent source."""


@dataclass(frozen=True, kw_only=True)
class Part:
    """One of the packages that the plan proposes."""

    name: str
    members: tuple[str, ...]
    """The names of its declarations, the largest and most used first."""
    lines: int
    files: tuple[str, ...]
    """The files that declare its members, the one that gives it the most lines first."""
    imports: tuple[str, ...]
    exports: tuple[Export, ...]
    member_exports: tuple[MemberExport, ...]
    seals: tuple[SealedInterface, ...]

    @property
    def names_to_export(self) -> int:
        return len(self.exports) + len(self.member_exports)


@dataclass(frozen=True)
class KnotCut:
    """A few references whose removal would make a knot smaller."""

    references: tuple[Edge, ...]
    freed: tuple[str, ...]
    """The declarations that leave the knot."""
    declarations_left: int
    lines_left: int
    """With `declarations_left`, this is the knot's size after this cut and the earlier ones."""
    lines_touched: int | None
    """How many lines hold or use the references. None if they were not counted."""


@dataclass(frozen=True, kw_only=True)
class Knot:
    """Declarations that must share a part. Unlike a tangle, it counts must-links and pins too."""

    part: str
    members: tuple[str, ...]
    lines: int
    tangle: int
    """The size of the largest tangle that its references form without must-links and pins."""
    cuts: tuple[KnotCut, ...]


@dataclass(frozen=True, kw_only=True)
class MethodGroup:
    """Methods of one type that use the same fields, and so could become a type of their own."""

    methods: tuple[str, ...]
    """The longest comes first."""
    lines: int
    fields: tuple[str, ...]
    """Those that they use besides the shared ones. With none, the methods share just a file."""
    own_fields: tuple[str, ...]
    """Those of the fields that no other method uses."""
    files: tuple[str, ...]
    calls: tuple[str, ...]
    """The methods of other groups that they call."""


@dataclass(frozen=True)
class LargeType:
    """A type that holds much of the package with its methods, which Go keeps together."""

    name: str
    part: str
    lines: int
    method_count: int
    shared_fields: tuple[str, ...]
    """These are used throughout the type, and so set no group apart."""
    groups: tuple[MethodGroup, ...]


@dataclass(frozen=True)
class Importer:
    """Another package of the project that imports this one."""

    package: str
    files: tuple[str, ...]
    """Those that have the import."""
    moved: tuple[str, ...]
    """The names that it uses and that leave the old import path."""
    parts: tuple[str, ...]
    """The new packages that it must import: for those names, or in place of a blank import."""
    breaks: bool
    certain: bool
    """False if source that does not parse may use more."""


@dataclass(frozen=True)
class Caution:
    """Something that a maintainer must check or do by hand when following the plan."""

    code: str
    message: str
    """The text holds no names from the source, so it needs no escaping."""
    names: tuple[str, ...]
    """The declarations, parts or files that it is about."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A proposed division of one package."""

    package: str
    declarations: int
    lines: int
    references: int
    crossing: int
    """How many references lead from one part to another."""
    parts: tuple[Part, ...]
    """The bottom layer comes first, so each part imports only parts before it."""
    knots: tuple[Knot, ...]
    cautions: tuple[Caution, ...]
    large_types: tuple[LargeType, ...]
    stays: str
    """The part that is taken to keep the package's folder and import path."""
    importers: tuple[Importer, ...]

    def part_of(self) -> dict[str, str]:
        """Return the name of each declaration's part."""
        return {member: part.name for part in self.parts for member in part.members}
