"""Gathers what `show` tells about one thing. The fields of a profile are its JSON keys."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from godeps.golang.search.symbols import Line
from godeps.graph import Edge, Graph, Member, Node


@dataclass(frozen=True)
class Keeper:
    """A declaration on the way from a root. `how` is empty if the one before simply names it."""

    id: str
    file: str
    line: int
    how: str


@dataclass(frozen=True)
class DeclarationProfile:
    """A type, function, variable or constant, or one member of a type."""

    id: str
    kind: str
    package: str
    component: str | None
    file: str | None
    line: int | None
    doc: str
    type_parameters: str
    definition: str
    member: Member | None = None
    """If this is set, the lists below hold only what concerns this member of the type."""
    members: tuple[Member, ...] = ()
    uses: tuple[Edge, ...] = ()
    used_by: tuple[Edge, ...] = ()
    used_in_code: tuple[Edge, ...] = ()
    """These are the uses of a type and its members that `used_by` lacks, as edges of symbols."""
    through_interfaces: tuple[Edge, ...] = ()
    """These are the uses of the interface methods that a method implements."""
    through_unnamed_interfaces: tuple[Line, ...] = ()
    possible_uses: tuple[Line, ...] = ()
    """These lines have the same name on a value of unknown type."""
    uncalled: tuple[str, ...] = ()
    """These are the methods of an interface that have no use, and no possible one."""
    implements: tuple[str, ...] = ()
    implementers: tuple[str, ...] = ()
    implementations: tuple[str, ...] = ()
    """These are the methods that a call of an interface's method may reach."""
    tangle: tuple[str, ...] = ()
    liveness: str | None = None
    """This is live, tests-only, possible or unused, or None if it was not worked out."""
    kept_by: tuple[Keeper, ...] = ()
    """This is one chain from a root of the program to the declaration."""


class UnreadFiles(NamedTuple):
    """What the options left out."""

    lacks_tests: bool
    were_sought: bool = False
    """The files are sought only where no user was found."""
    tests: Sequence[str] = ()
    """These have the name in their text, and so have the `others`."""
    others: Sequence[str] = ()


@dataclass(frozen=True)
class MainType:
    """A type of a package or component, with the number of types that use it."""

    id: str
    kind: str
    file: str | None
    line: int | None
    used_by: int
    used_from_outside: int


@dataclass(frozen=True)
class PackageProfile:
    """A package or a component."""

    id: str
    kind: str
    component: str | None
    packages: tuple[str, ...]
    file: str | None
    doc: str
    imports: tuple[Edge, ...]
    importers: tuple[Edge, ...]
    types: tuple[MainType, ...]
    """Those that other packages use most come first."""
    tangle: tuple[str, ...]


def package_profile(
    graph: Graph,
    node: Node,
    packages: Collection[str],
    types: Graph,
    doc: str,
    tangle: tuple[str, ...],
) -> PackageProfile:
    """Describe a node of a graph of packages or components. It stands for these packages."""
    inside = {found.id: found for found in types.nodes if found.package in packages}
    used_by = Counter(edge.target for edge in types.edges)
    from_outside = Counter(edge.target for edge in types.edges if edge.source not in inside)
    ranked = sorted(
        inside.values(),
        key=lambda n: (n.generated, -from_outside[n.id], not n.name[:1].isupper(), -used_by[n.id]),
    )
    return PackageProfile(
        id=node.id,
        kind=node.kind,
        component=node.id if node.kind == "component" else (graph.components or {}).get(node.id),
        packages=tuple(sorted(packages)),
        file=node.file,
        doc=doc,
        imports=tuple(edge for edge in graph.edges if edge.source == node.id),
        importers=tuple(edge for edge in graph.edges if edge.target == node.id),
        types=tuple(
            MainType(n.id, n.kind, n.file, n.line, used_by[n.id], from_outside[n.id])
            for n in ranked
        ),
        tangle=tangle,
    )
