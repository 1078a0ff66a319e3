"""Defines a declaration as liveness lists it."""

from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple

from godeps.golang.liveness.summary import IN_TYPE, Listed
from godeps.golang.load.packages import Package, SourceFile


class Declaration(NamedTuple):
    """A package-level name, a method, or a member in the declaration of a type."""

    fact: str
    name: str
    """This is `Name` or `Type.Member`. That of an `init` or `_` has its file's name too."""
    kind: str
    is_in_type: bool
    package: Package
    file: SourceFile
    line: int
    end_line: int

    @property
    def id(self) -> str:
        return f"{self.package.path}.{self.name}"

    @property
    def owner(self) -> str:
        """Return the fact of a member's type, or else ""."""
        return self.fact.rpartition(".")[0] if self.kind in ("field", "method") else ""


def declarations_in(
    package: Package, file: SourceFile, listed: list[Listed], only: Container[str] | None = None
) -> Iterator[Declaration]:
    """Yield those of a file's summary, or only those with some facts."""
    seen = Counter[str]()
    for fact, kind, line, end_line in listed:
        name = fact.partition(".")[2].partition("#")[0]
        if name == "_" or (name, kind) == ("init", "function"):  # They are named as in a graph.
            seen[name] += 1
            ordinal = f"#{seen[name]}" if seen[name] > 1 else ""
            name = f"{name}@{file.path.rpartition('/')[2]}{ordinal}"
        if only is None or fact in only:
            plain = kind.removeprefix(IN_TYPE)
            yield Declaration(fact, name, plain, plain != kind, package, file, line, end_line)
