"""The package to divide: all that the planner knows of it. Declarations go by their bare names."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from godeps.golang.types.selectors import Selectors
from godeps.graph import Edge, Node
from godeps.split.model.name_words import file_stem

Names = Mapping[str, frozenset[str]]


class MustLink(NamedTuple):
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
    """Sorted. With the last four reasons, there may be only one: it is tied to the folder."""


@dataclass(frozen=True, kw_only=True)
class PackageModel:
    path: str
    name: str
    decls: Mapping[str, Node]
    references: tuple[Edge, ...]
    lines: Mapping[str, int]
    bonds: tuple[MustLink, ...] = ()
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
