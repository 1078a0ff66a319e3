"""The graph model: what extraction produces and every later stage reads."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    import networkx

DECLARED_KINDS = ("field", "embed", "method", "constraint", "alias", "underlying")
EDGE_KINDS = (*DECLARED_KINDS, "body", "implements")
LEVELS = ("type", "decl", "file", "package", "dir", "module", "component")
LEVELS_IN_PACKAGES = ("type", "decl", "file", "op")
"""An op is a node of a GraphDef, whose name scope acts as its package."""
OVERVIEW_LEVELS = ("community", "package-overview", "component-overview", "scope")
"""The levels of collapsed views, whose edges only sum up other edges."""


def is_test_file(path: str) -> bool:
    """Tell whether only `go test` builds this file."""
    return path.endswith("_test.go")


@dataclass(frozen=True, slots=True, kw_only=True)
class Node:
    """A package-level type or alias; at other levels, a declaration, file, package or the like."""

    id: str
    """`<import path>.<Name>`."""
    name: str
    package: str
    """The import path."""
    package_name: str
    """The name in the package clause, which qualifies the type in Go source."""
    kind: str
    """alias, array, basic, chan, func, interface, map, pointer, slice, struct or unknown.

    At other levels also function, var, const, file, package, dir, module, component, community or
    scope.
    """
    external: bool = False
    """Whether it lies outside the selection."""
    generated: bool = False
    file: str | None = None
    line: int | None = None
    size: int = 1
    """How many nodes it stands for, in a collapsed view; for a component, how many packages."""


class Site(NamedTuple):
    """One mention of an edge's target."""

    file: str
    line: int
    """0 where it is not known."""
    kind: str
    member: str | None
    """The field or method that holds the mention."""

    def as_json(self) -> dict[str, object]:
        return {**self._asdict(), "line": self.line or None}


@dataclass(frozen=True, slots=True, kw_only=True)
class Edge:
    """All the ways in which one node names another."""

    source: str
    target: str
    kinds: tuple[str, ...]
    weight: int = 1
    """The number of mentions."""
    sites: tuple[Site, ...] = ()

    @classmethod
    def from_sites(cls, source: str, target: str, sites: Iterable[Site]) -> Edge:
        ordered = tuple(sorted(sites, key=lambda s: (s.file, s.line, s.kind, s.member or "")))
        kinds = tuple(sorted({site.kind for site in ordered}))
        return cls(source=source, target=target, kinds=kinds, weight=len(ordered), sites=ordered)

    @classmethod
    def merged(cls, source: str, target: str, parts: Sequence[Edge]) -> Edge:
        """One edge for several, which need not have sites. The weight still counts mentions."""
        return cls(
            source=source,
            target=target,
            kinds=tuple(sorted({kind for edge in parts for kind in edge.kinds})),
            weight=sum(edge.weight for edge in parts),
            sites=cls.from_sites(source, target, (s for edge in parts for s in edge.sites)).sites,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Diagnostic:
    """Something that keeps the graph from being certain."""

    severity: Literal["error", "warning", "note"]
    """`error`: source that was not read. `warning`: a gap in the graph. `note`: a guess."""
    code: str
    message: str
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


@dataclass(frozen=True, slots=True, kw_only=True)
class Graph:
    """Nodes sorted by id, and edges sorted by source and target."""

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    diagnostics: tuple[Diagnostic, ...] = ()
    level: str = "type"
    focus: tuple[str, ...] = ()
    """The ids that a view is centred on."""
    components: Mapping[str, str] | None = field(default=None, compare=False, repr=False)
    """The component of each package that has one, by import path. No file format stores it."""

    def to_networkx(self) -> networkx.DiGraph[str]:
        """Copy into a networkx graph keyed by node id, with the other fields as attributes."""
        import networkx

        copy: networkx.DiGraph[str] = networkx.DiGraph(level=self.level)
        for node in self.nodes:
            fields = {name: getattr(node, name) for name in Node.__slots__ if name != "id"}
            copy.add_node(node.id, **fields)
        for edge in self.edges:
            copy.add_edge(
                edge.source, edge.target, kinds=edge.kinds, weight=edge.weight, sites=edge.sites
            )
        return copy
