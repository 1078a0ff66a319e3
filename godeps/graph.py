"""The graph model: what extraction produces and every later stage reads."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    import networkx

DECLARED_KINDS = ("field", "embed", "method", "constraint", "alias", "underlying")
USE_KINDS = ("call", "read", "write")
BODY_KINDS = ("body", *USE_KINDS)
"""At the level `type`, these are the kinds that need the bodies of methods."""
EDGE_KINDS = (
    *DECLARED_KINDS, "body", "implements", "signature", "receiver", "type", "value", *USE_KINDS,
    "dispatch",
)  # fmt: skip
INFERRED_KINDS = frozenset({"implements", "dispatch"})
"""No line of source makes such an edge, so it is no dependency and is on no cycle."""
SYMBOL_KINDS = tuple(kind for kind in EDGE_KINDS if kind != "implements")
"""These are the default at the level `symbol`."""
KIND_GROUPS = {"declared": DECLARED_KINDS, "calls": ("call", "dispatch")}
LEVELS = ("type", "decl", "symbol", "file", "package", "dir", "module", "component")
LEVELS_OF_DECLARATIONS = ("type", "decl")
LEVELS_OF_NAMES = ("type", "decl", "symbol")
"""The levels whose ids are an import path, a dot and a name."""
LEVELS_OF_SOURCE = (*LEVELS_OF_NAMES, "file")
LEVELS_IN_PACKAGES = (*LEVELS_OF_SOURCE, "op")
"""An op is a node of a GraphDef, whose name scope acts as its package."""
MAP_LEVELS = ("package", "dir", "module", "component")
"""The levels whose edges are imports. Their default picture is the map."""
UPWARD_LEVELS = ("dir", "component")
"""The levels at which the gate accepts upward imports, and not cyclic edges."""
OVERVIEW_LEVELS = ("community", "package-overview", "component-overview", "scope")
"""The levels of collapsed views, whose edges only sum up other edges."""


def is_test_file(path: str) -> bool:
    """Tell whether only `go test` builds this file."""
    return path.endswith("_test.go")


@dataclass(frozen=True, slots=True, kw_only=True)
class Member:
    """A field, an embedded type or a method that a type declares."""

    name: str
    """Empty for an element of an interface that is not a name, such as `~int | ~uint`."""
    kind: str
    """field, embed or method."""
    type: str
    """Go text, as gofmt would put it on one line."""
    exported: bool
    file: str | None = None
    line: int | None = None

    def as_json(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in Member.__slots__}


@dataclass(frozen=True, slots=True, kw_only=True)
class Node:
    """A package-level type or alias; at other levels, a declaration, file, package or the like."""

    id: str
    """`<import path>.<Name>`. The name of a field or method is `<Type>.<Member>`."""
    name: str
    package: str
    """The import path."""
    package_name: str
    """The name in the package clause, which qualifies the type in Go source."""
    kind: str
    """alias, array, basic, chan, func, interface, map, pointer, slice, struct or unknown.

    At other levels also function, var, const, field, method, file, package, dir, module, component,
    community or scope.
    """
    external: bool = False
    """Whether it lies outside the selection."""
    generated: bool = False
    abstract: bool = False
    """Whether it is a method of an interface. JSON has this only if it is true."""
    file: str | None = None
    line: int | None = None
    size: int = 1
    """How many nodes it stands for, in a collapsed view; for a component, how many packages."""
    members: tuple[Member, ...] | None = None
    """What a type's declaration lists, and then its methods by file and line.

    None where they were not read. This and the fields below are set only under `--members`.
    """
    doc: str = ""
    """The first sentence of a type's doc comment."""
    type_parameters: str = ""
    """Go text, such as `[K comparable, V any]`."""
    definition: str = ""
    """Go text: what a type is declared as, unless that is a struct or an interface; a function's
    type; or the type of a variable or constant, with `= value` for a constant or in its place."""
    all_members: tuple[Member, ...] = field(default=(), compare=False, repr=False)
    """The members before `--members exported` left some out. No file format stores them."""

    @property
    def owner(self) -> str | None:
        """The id of the type that declares a field or method. Other nodes have none."""
        is_member = self.id == f"{self.package}.{self.name}" and "." in self.name
        return self.id.rpartition(".")[0] if is_member else None

    def as_json(self) -> dict[str, object]:
        """Return the fields, but of those that `--members` sets only the ones that have a value."""
        fields: dict[str, object] = {name: getattr(self, name) for name in _BASIC_FIELDS}
        return fields | ({"abstract": True} if self.abstract else {}) | self.description()

    def description(self) -> dict[str, object]:
        """Return what `--members` has added, as JSON."""
        found: dict[str, object] = {
            name: text for name in DESCRIBING_TEXTS if (text := getattr(self, name))
        }
        if self.members is not None:
            found["members"] = [member.as_json() for member in self.members]
        return found


DESCRIBING_TEXTS = ("doc", "type_parameters", "definition")
_BASIC_FIELDS = (
    "id", "name", "package", "package_name", "kind", "external", "generated", "file", "line", "size"
)  # fmt: skip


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

    @property
    def is_inferred(self) -> bool:
        """Whether the source never names the target, as when it only implements it."""
        return INFERRED_KINDS.issuperset(self.kinds) and bool(self.kinds)

    @classmethod
    def from_sites(cls, source: str, target: str, sites: Iterable[Site]) -> Edge:
        ordered = list(sites)
        # A frozen class is slow to fill, so the fields are set before the object becomes one.
        edge: Any = _UnfrozenEdge()
        if len(ordered) == 1:
            edge.kinds = (ordered[0].kind,)
        else:
            edge.kinds = tuple(sorted({site.kind for site in ordered}))
            try:
                ordered.sort()
            except TypeError:  # A member is None.
                ordered.sort(key=lambda s: (s.file, s.line, s.kind, s.member or ""))
        edge.source, edge.target = source, target
        edge.weight, edge.sites = len(ordered), tuple(ordered)
        edge.__class__ = Edge
        return edge  # type: ignore[no-any-return]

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


class _UnfrozenEdge:
    __slots__ = Edge.__slots__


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
        location = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{location}: {self.message}" if location else self.message


class Annotations(NamedTuple):
    """What a map shows besides nodes and edges. It comes from the source and the config."""

    synopses: Mapping[str, str] = {}
    """By each node's id, its description, its package's first sentence, or what it holds."""
    files: Mapping[str, int] = {}
    """How many files each package, folder or module has."""
    layers: tuple[tuple[str, ...], ...] = ()
    """The selectors of each layer of the config's first `layers` rule, from the top."""
    layer_of: Mapping[str, int] = {}
    """The layer of each node that lies in one."""
    costs: Mapping[tuple[str, str], int] = {}
    """What it would cost to turn each edge, where that is not its weight."""
    accepted: Mapping[tuple[str, str], int] = {}
    """The part of each edge's cost that the baseline accepts as upward imports."""
    breaches: tuple[tuple[str, str, str], ...] = ()
    """The source and target of each edge that breaks rules, and the names of those rules.

    A breach that no edge stands for has its node as both source and target.
    """
    unimported: frozenset[str] = frozenset()
    """The nodes that only tests or other builds import, and that are thus no entry points."""
    essential: frozenset[str] = frozenset()
    """The nodes whose synopses must be shown, however crowded the map is."""

    @classmethod
    def of(cls, graph: Graph) -> Annotations:
        found = graph.annotations
        return found() if callable(found) else found or cls()

    def rules_broken(self) -> dict[tuple[str, str], str]:
        return {(source, target): rules for source, target, rules in self.breaches}


class MemberUses(NamedTuple):
    """The users of a program's fields and methods, as data that JSON can hold."""

    users: Mapping[str, Sequence[tuple[str, str, str, Sequence[tuple[str, int, str]]]]]
    """By a member's id: each user's import path, package name, name, and files, lines and kinds."""
    has_unknown: bool
    """Whether some members are used on values of unknown type, and so are missing."""


class Context(NamedTuple):
    """What the explorer shows around a graph that was read from source."""

    packages: Graph
    """The package level. Its `components` have just the packages that the component level has."""
    components: Graph
    """The component level."""
    homes: frozenset[str]
    """The packages that had nodes before any view was taken."""
    loops: tuple[Edge, ...]
    """An edge from each type that holds itself, which no graph has."""
    member_uses: Callable[[], MemberUses | None] | None = None
    """This gives None if finding them would take too long."""

    @classmethod
    def of(cls, graph: Graph) -> Context | None:
        found = graph.context
        return found() if callable(found) else found


@dataclass(frozen=True, slots=True, kw_only=True)
class Graph:
    """Nodes sorted by id, and edges sorted by source and target."""

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    diagnostics: tuple[Diagnostic, ...] = ()
    level: str = "type"
    focus: tuple[str, ...] = ()
    """The ids that a view is centred on."""
    left_out: tuple[Node, ...] = field(default=(), compare=False, repr=False)
    """The nodes that a picture counts and does not draw. No file format stores them."""
    edges_left_out: int = field(default=0, compare=False, repr=False)
    """How many edges between its nodes a picture does not draw, as generated methods make them."""
    generated_files: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """They may hold methods of written types. No file format stores them."""
    components: Mapping[str, str] | None = field(default=None, compare=False, repr=False)
    """The component of each package that has one, by import path. No file format stores it."""
    annotations: Annotations | Callable[[], Annotations] | None = field(
        default=None, compare=False, repr=False
    )
    """It may be a function, so that only a map pays for them. No file format stores them."""
    context: Context | Callable[[], Context] | None = field(default=None, compare=False, repr=False)
    """It may be a function too. Only a graph of packages, or of what they hold, has one."""

    def to_networkx(self) -> networkx.DiGraph[str]:
        """Copy into a networkx graph keyed by node id, with the other fields as attributes."""
        import networkx

        copy: networkx.DiGraph[str] = networkx.DiGraph(level=self.level)
        for node in self.nodes:
            fields = {name: getattr(node, name) for name in node.as_json() if name != "id"}
            copy.add_node(node.id, **fields)
        for edge in self.edges:
            copy.add_edge(
                edge.source, edge.target, kinds=edge.kinds, weight=edge.weight, sites=edge.sites
            )
        return copy
