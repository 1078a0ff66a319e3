"""Defines what a name refers to in the tier of declared names, which knows only types."""

from typing import NamedTuple

from godeps.golang.facts import TypeSpec
from godeps.golang.load.packages import Package, SourceFile


class DeclaredType(NamedTuple):
    """A package-level type."""

    path: str
    """The import path of the package that declares it."""
    name: str
    package: Package | None
    """This is None if the package's source is absent."""
    is_standard: bool = False

    @property
    def id(self) -> str:
        return f"{self.path}.{self.name}"

    @property
    def declaration(self) -> tuple[TypeSpec, SourceFile] | None:
        return self.package.types[self.name] if self.package else None
