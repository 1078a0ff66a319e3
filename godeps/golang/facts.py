"""What one Go file declares: unresolved plain data that depends on the file's bytes alone."""

from collections.abc import Iterator
from enum import IntFlag
from typing import NamedTuple

# Where a name stands decides whether it has to be a type.
AS_TYPE = 0
AS_CALLEE = 1  # A conversion or a call, inside an array length.
AS_VALUE = 2  # Elsewhere inside an array length.

Name = tuple[str, str]
"""A qualifier ("" if there is none) and a name."""

Mention = tuple[str, str, int, str, str | None, int]
"""Qualifier, name, standing (AS_...), edge kind, member and line.

A bare tuple, because a large tree sends a million of them between processes.
"""


class Detail(IntFlag):
    """The tiers of facts, each paid for only when it is asked for."""

    NAMES = 0


class Problem(NamedTuple):
    """Why part of a file was not read."""

    line: int | None
    cause: str
    code: str = "syntax"


class Import(NamedTuple):
    path: str
    alias: str | None
    line: int
    used_by_usual_name: bool = False
    """Whether the file's text, bodies included, qualifies something as the path suggests."""


class TypeSpec(NamedTuple):
    name: str
    line: int
    is_alias: bool
    shape: str
    """The outermost type constructor, as a node kind, or "named"."""
    base: Name | None
    """The type that it is defined as, or points to."""
    mentions: tuple[Mention, ...]
    terms: tuple[tuple[Mention, ...], ...]
    """An interface's lone named terms, each with its type arguments.

    Only resolution tells an embedded interface from a union of one term.
    """


class MethodSet(NamedTuple):
    """The methods that one file declares on one receiver."""

    receiver: str
    line: int
    mentions: tuple[Mention, ...]


class FileFacts(NamedTuple):
    package: str = ""
    """The name in the package clause; "" if it could not be read."""
    constraint: str = ""
    """The build constraint, in `//go:build` syntax."""
    generated: bool = False
    imports: tuple[Import, ...] = ()
    types: tuple[TypeSpec, ...] = ()
    methods: tuple[MethodSet, ...] = ()
    problems: tuple[Problem, ...] = ()

    def mentions(self) -> Iterator[Mention]:
        for spec in self.types:
            yield from spec.mentions
            for term in spec.terms:
                yield from term
        for methods in self.methods:
            yield from methods.mentions
