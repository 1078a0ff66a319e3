"""All that the planner knows of the package to divide. Declarations go by their bare names."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from godeps.analysis.cycles.costs import UsageCounter
from godeps.graph import Edge, Node
from godeps.split.model.member_selections import Selectors
from godeps.split.model.name_words import file_stem

Names = Mapping[str, frozenset[str]]


class MustLink(NamedTuple):
    """Declarations that must stay in one package. Messages and the manual call this a bond."""

    reason: str
    """One of:

    const     one `const` group
    var       variables that one expression sets: `var a, b = f()`
    alias     an alias that is the receiver of methods, with its type
    cgo       the users of C, whose types are the package's own, and `//export` functions
    bodyless  functions without a body, which the package's assembly files implement
    linkname  the names in `//go:linkname` lines, whose symbols hold the package's path
    embed     `//go:embed` variables, which must be in the folder of their files
    """
    ids: tuple[str, ...]
    """They are sorted. With the last four reasons there may be just one, tied to its folder."""


class MemberUse(NamedTuple):
    """One declaration's use of another's unexported field or method."""

    user: str
    member: str
    owner: str
    certain: bool
    """False if absent source hides the type of the value, and several types have such a member."""


class SealedPair(NamedTuple):
    """An interface that has unexported methods, and one type that implements it, or may."""

    interface: str
    """An interface, or the declaration in which an anonymous one is written."""
    methods: frozenset[str]
    """The interface's unexported methods."""
    implementer: str
    certain: bool
    """False if that depends on type arguments or on absent source."""


class TwinField(NamedTuple):
    """An unexported field of two declarations, whose struct types are converted to each other."""

    one: str
    other: str
    name: str


class Method(NamedTuple):
    """A method, and what it uses of its own type."""

    name: str
    file: str
    lines: int
    fields: Sequence[str]
    """A promoted member counts as the embedded field that it comes from."""
    calls: Sequence[str]
    """The other methods that it calls or takes as values."""


class ImportOfPackage(NamedTuple):
    """What one other package uses of this one."""

    path: str
    files: tuple[str, ...]
    names: frozenset[str]
    is_blank: bool
    """Whether some file imports it only for what it does at start-up."""
    is_complete: bool
    """False if source that does not parse may hide a name."""


@dataclass(frozen=True, kw_only=True)
class PackageModel:
    """A package's declarations, the references among them, and what else constrains a split."""

    path: str
    name: str
    decls: Mapping[str, Node]
    references: tuple[Edge, ...]
    lines: Mapping[str, int]
    must_links: tuple[MustLink, ...] = ()
    implements: tuple[tuple[str, str], ...] = ()
    """Each pair is a type and an interface that it implements."""
    declares: Names = field(default_factory=dict)
    """The unexported fields and methods that each declaration declares."""
    member_uses: tuple[MemberUse, ...] = ()
    twin_fields: tuple[TwinField, ...] = ()
    methods: Mapping[str, Sequence[Method]] = field(default_factory=dict)
    """The methods of each type that has any."""
    selectors: Selectors = field(default_factory=Selectors)
    sealed_pairs: tuple[SealedPair, ...] = ()
    initialisers: tuple[str, ...] = ()
    """The declarations that run only for their side effects when the package is imported."""
    identifiers: Mapping[tuple[str, str | None], frozenset[str]] = field(default_factory=dict)
    """The identifiers in each (declaration, method), any of which could shadow an import."""
    imports: frozenset[str] = frozenset()
    """The names under which its files import packages."""
    unplanned: tuple[str, ...] = ()
    """The Go files of its folder that are outside the build or the selection."""
    test_only: frozenset[str] = frozenset()
    """The declarations that have a `testing.T` or the like in a signature or a field."""
    count_usage: UsageCounter = lambda _: {}
    """Finds what uses each of the given references."""

    def without(self, names: Collection[str]) -> "PackageModel":
        """Return the model of the other declarations, none of which may refer to these."""
        return replace(
            self,
            decls={name: node for name, node in self.decls.items() if name not in names},
            references=tuple(edge for edge in self.references if edge.source not in names),
            lines={name: lines for name, lines in self.lines.items() if name not in names},
            must_links=tuple(m for m in self.must_links if not any(n in names for n in m.ids)),
            implements=tuple(p for p in self.implements if not any(n in names for n in p)),
            declares={name: found for name, found in self.declares.items() if name not in names},
            member_uses=tuple(
                u for u in self.member_uses if u.user not in names and u.owner not in names
            ),
        )

    def is_nameless(self, name: str) -> bool:
        """Tell whether the declaration is an `init` or a `_`, to which nothing can refer."""
        return "@" in name

    def is_type(self, name: str) -> bool:
        """Tell whether the declaration is a type."""
        return self.decls[name].kind not in ("function", "var", "const")

    @property
    def entry_point(self) -> str | None:
        """The name of `func main`, if the package is a command."""
        return "main" if self.name == "main" and "main" in self.decls else None

    @cached_property
    def total_lines(self) -> int:
        """The number of lines in all declarations."""
        return sum(self.lines.values())

    @cached_property
    def users(self) -> Counter[str]:
        """How many declarations refer to each declaration."""
        return Counter(edge.target for edge in self.references)

    @cached_property
    def representatives(self) -> dict[str, str]:
        """Each constant of a group maps to the group's first, and any other name to itself.

        A `const` group thus counts as one declaration, or a long one would outweigh any type.
        """
        groups = (names for why, names in self.must_links if why == "const")
        return {name: name for name in self.decls} | {
            n: names[0] for names in groups for n in names
        }

    @cached_property
    def _sizes(self) -> dict[str, int]:
        count = len(set(self.representatives.values()))
        return {
            name: (self.total_lines if representative == name else 0) + self.lines[name] * count
            for name, representative in self.representatives.items()
        }

    def size_of(self, names: Iterable[str]) -> int:
        """Return a size in which the share of declarations and that of lines count equally."""
        return sum(self._sizes[name] for name in names)

    def size_by_stem(self, names: Iterable[str]) -> Counter[str]:
        """Return the size of these declarations in each file, keyed by the file's stem."""
        stems: Counter[str] = Counter()
        for name in names:
            stems[file_stem(self.decls[name].file)] += self._sizes[name]
        return stems

    def lines_of(self, names: Iterable[str]) -> int:
        """Return the number of lines in these declarations."""
        return sum(self.lines[name] for name in names)

    def by_importance(self, names: Iterable[str]) -> tuple[str, ...]:
        """Sort the declarations so that the large and much used come first."""
        return tuple(sorted(names, key=lambda n: (-(self.lines[n] + 1) * (self.users[n] + 1), n)))


def is_exported(name: str) -> bool:
    """Tell whether other Go packages can refer to the name."""
    return name[:1].isupper()
