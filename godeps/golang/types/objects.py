"""Defines what a resolved name refers to, which go/types calls an object."""

from typing import NamedTuple

from godeps.golang.facts import Decl, TypeSpec
from godeps.golang.load.packages import Package, SourceFile


class _Object(NamedTuple):
    path: str
    """The import path of the package that declares the object."""
    name: str
    package: Package | None
    """This is None if the package's source is absent."""
    is_standard: bool = False

    @property
    def id(self) -> str:
        return f"{self.path}.{self.name}"


class TypeName(_Object):
    """A package-level type."""

    __slots__ = ()

    @property
    def declaration(self) -> tuple[TypeSpec, SourceFile] | None:
        return self.package.types[self.name] if self.package else None


class ValueName(_Object):
    """A package-level function, variable or constant. In an absent package, it may be a type."""

    __slots__ = ()

    @property
    def declaration(self) -> tuple[Decl, SourceFile] | None:
        return self.package.values[self.name] if self.package else None


Object = TypeName | ValueName
