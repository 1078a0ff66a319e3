"""The package to divide: all that the planner knows of it. Declarations go by their bare names."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from godeps.golang.build.package_names import usual_names
from godeps.golang.build.selection import is_go_file
from godeps.golang.graphs.declarations import decl_graph
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.types.scopes import Scopes
from godeps.golang.types.selectors import Selectors, selectors
from godeps.graph import Edge, Graph, Node
from godeps.sources.tree import join
from godeps.split.source.initialisers import initialisers
from godeps.split.source.must_links import Bond, bonds
from godeps.split.source.text_facts import spellings
from godeps.split.words import file_stem

Names = Mapping[str, frozenset[str]]


@dataclass(frozen=True, kw_only=True)
class Subject:
    path: str
    name: str
    decls: Mapping[str, Node]
    references: tuple[Edge, ...]
    lines: Mapping[str, int]
    bonds: tuple[Bond, ...] = ()
    implements: tuple[tuple[str, str], ...] = ()
    """A type, and an interface that it implements."""
    declares: Names = field(default_factory=dict)
    """The unexported fields and methods that each declares."""
    uses: Names = field(default_factory=dict)
    """The unexported fields and methods that each uses, known by name only."""
    selectors: Mapping[str, Selectors] = field(default_factory=dict)
    """The fields and methods of each defined type."""
    interfaces: tuple[tuple[str, frozenset[str]], ...] = ()
    """The declaration in which an interface type is written, and the methods written in it."""
    initialisers: tuple[str, ...] = ()
    """What runs for its effect alone when the package is imported."""
    words: Mapping[tuple[str, str | None], frozenset[str]] = field(default_factory=dict)
    """The identifiers in each declaration and method, any of which may shadow an import."""
    imports: frozenset[str] = frozenset()
    """The names under which its files import packages."""
    unplanned: tuple[str, ...] = ()
    """The Go files of its folder that are outside the build or the selection."""

    def is_nameless(self, name: str) -> bool:
        """Whether it is an `init` or a `_`, to which nothing can refer."""
        return "@" in name

    def is_type(self, name: str) -> bool:
        return self.decls[name].kind not in ("function", "var", "const")

    @property
    def entry_point(self) -> str | None:
        return "main" if self.name == "main" and "main" in self.decls else None

    @cached_property
    def total_lines(self) -> int:
        return sum(self.lines.values())

    @cached_property
    def users(self) -> Counter[str]:
        """How many declarations name each."""
        return Counter(edge.target for edge in self.references)

    @cached_property
    def heads(self) -> dict[str, str]:
        """Who speaks for each: a `const` group is one voice, or it would drown any type."""
        groups = (names for why, names in self.bonds if why == "const")
        return {name: name for name in self.decls} | {
            n: names[0] for names in groups for n in names
        }

    @cached_property
    def _bulk(self) -> dict[str, int]:
        voices = len(set(self.heads.values()))
        return {
            name: (self.total_lines if head == name else 0) + self.lines[name] * voices
            for name, head in self.heads.items()
        }

    def bulk_of(self, names: Iterable[str]) -> int:
        """A size in which declarations and lines each count for half of the package."""
        return sum(self._bulk[name] for name in names)

    def bulk_by_stem(self, names: Iterable[str]) -> Counter[str]:
        """By the name of the file, less its extension."""
        stems: Counter[str] = Counter()
        for name in names:
            stems[file_stem(self.decls[name].file)] += self._bulk[name]
        return stems

    def lines_of(self, names: Iterable[str]) -> int:
        return sum(self.lines[name] for name in names)

    def by_standing(self, names: Iterable[str]) -> tuple[str, ...]:
        """The large and much used first."""
        return tuple(sorted(names, key=lambda n: (-(self.lines[n] + 1) * (self.users[n] + 1), n)))


def is_exported(name: str) -> bool:
    return name[:1].isupper()


def read_subject(program: Program, package: Package) -> tuple[Subject, Graph]:
    """Also the package's graph. The program must hold bodies and signatures."""
    whole = decl_graph(program, "none", implements=True)
    name_of = {node.id: node.name for node in whole.nodes if node.package == package.path}
    inner = [e for e in whole.edges if e.source in name_of and e.target in name_of]
    edges = [
        Edge.from_sites(edge.source, edge.target, sites)
        for edge in inner
        if (sites := [site for site in edge.sites if site.kind != "implements"])
    ]
    nodes = tuple(node for node in whole.nodes if node.id in name_of)
    found = bonds(program, package)
    scopes, spelled = Scopes(program), list(spellings(program, package))
    used = {name_of[edge.target] for edge in edges}
    subject = Subject(
        path=package.path,
        name=package.name,
        decls={node.name: node for node in nodes},
        references=tuple(
            replace(edge, source=name_of[edge.source], target=name_of[edge.target])
            for edge in edges
        ),
        lines={name: found.lines[key] for key, name in name_of.items()},
        bonds=tuple(Bond(why, tuple(name_of[key] for key in ids)) for why, ids in found.together),
        implements=tuple(
            (name_of[e.source], name_of[e.target]) for e in inner if "implements" in e.kinds
        ),
        declares={name: found.declares[key] for key, name in name_of.items()},
        uses={name: found.uses[key] for key, name in name_of.items()},
        selectors=dict(selectors(scopes, package)),
        interfaces=tuple((s.name, methods) for s in spelled for methods in s.interfaces()),
        initialisers=tuple(sorted(initialisers(scopes, package, spelled, used))),
        words={(s.name, s.decl.name if s.decl.receiver else None): s.words() for s in spelled},
        imports=frozenset(_import_names(program, package)),
        unplanned=tuple(_unplanned(program, package)),
    )
    return subject, replace(whole, nodes=nodes, edges=tuple(edges))


def _import_names(program: Program, package: Package) -> Iterator[str]:
    for file in package.files:
        for path, alias, *_ in file.facts.imports:
            home = program.imported(path, package).package
            yield from [alias] if alias else [home.name] if home else usual_names(path)


def _unplanned(program: Program, package: Package) -> Iterator[str]:
    planned = {file.path for file in package.files if file.selected}
    for name in sorted(filter(is_go_file, program.project.files_in(package.folder))):
        if (path := join(package.folder, name)) not in planned:
            yield program.project.shown(path)
