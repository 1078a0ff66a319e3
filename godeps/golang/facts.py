"""What one Go file declares: unresolved plain data that depends on the file's bytes alone."""

from collections.abc import Container, Iterator, Sequence
from enum import IntFlag
from sys import intern
from typing import NamedTuple, NewType

# Where a name stands decides whether it has to be a type.
AS_TYPE = 0
AS_CALLEE = 1  # A conversion or a call.
AS_VALUE = 2
AS_EITHER = 3  # An index or a type argument, the argument of `new`, or the p.T of p.T.M.
AS_KEY = 4  # A field or a value. In place of a qualifier stands the encoding of the literal's type.

Name = tuple[str, str]
"""A qualifier ("" if there is none) and a name."""

Mention = tuple[str, str, int, str, str | None, int]
"""Qualifier, name, context (AS_...), edge kind, member and line."""

JoinedMentions = NewType("JoinedMentions", str)
"""Mentions in one string, since a large tree has a million, of which the gate needs few.

Its first line has each name as it is written, and its second the rest of each mention.
"""


def join_mentions(mentions: Sequence[Mention]) -> JoinedMentions:
    names = [f"{m[0]}.{m[1]}" if m[0] else m[1] for m in mentions]
    rests = [f"{m[2]},{m[3]},{m[4] or ''},{m[5]}" for m in mentions]
    return JoinedMentions(f"{' '.join(names)}\n{' '.join(rests)}" if mentions else "")


def split_mentions(joined: JoinedMentions, only: Container[str] | None = None) -> list[Mention]:
    """All of them, or those that are written as one of these names."""
    names, _, rests = joined.partition("\n")
    mentions = []
    for written, rest in zip(names.split(" "), rests.split(" "), strict=True) if joined else ():
        if only is None or written in only:
            qualifier, _, name = written.rpartition(".")
            context, kind, member, line = rest.split(",")
            mentions.append(
                (qualifier, name, int(context), intern(kind), member or None, int(line))
            )
    return mentions


def written_names(joined: JoinedMentions) -> list[str]:
    return joined.partition("\n")[0].split(" ")


class Detail(IntFlag):
    """The tiers of facts, each paid for only when it is asked for."""

    NAMES = 0
    SIGNATURES = 1
    """The definitions of types, the signatures of methods, and the values of constants."""
    BODIES = 2
    """The definitions of types, and every declaration with all that it names."""
    METHOD_BODIES = 4
    """Less than BODIES: of functions, variables and constants, only the names."""


class Problem(NamedTuple):
    """Why part of a file was not read."""

    line: int | None
    cause: str
    code: str = "syntax"


def unreadable(error: OSError) -> Problem:
    return Problem(None, f"cannot be read: {error.strerror}", "unreadable")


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
    type_kind: str
    """The outermost type constructor, as a node kind, or "named"."""
    base: Name | None
    """The type that it is defined as, or points to."""
    mentions: JoinedMentions
    terms: tuple[tuple[Mention, ...], ...]
    """An interface's lone named terms, each with its type arguments.

    Only resolution tells an embedded interface from a union of one term.
    """
    definition: str = ""
    """The right side, as encoding.py writes it."""
    is_generic: bool = False
    """Like the definition, not set under `Detail.NAMES`."""


class ReceiverMethods(NamedTuple):
    """The methods that one file declares on one receiver."""

    receiver: str
    line: int
    mentions: JoinedMentions
    signatures: tuple[tuple[str, str], ...] = ()
    """The name of each method, and its signature as encoding.py writes it."""


class Decl(NamedTuple):
    """A package-level type, function, variable or constant, or a method."""

    keyword: str
    name: str
    line: int
    lines: int
    mentions: tuple[Mention, ...]
    declared_members: tuple[str, ...]
    """The unexported fields and methods that it declares."""
    used_members: tuple[str, ...]
    """The unexported names that it selects, or has as the keys of literals."""
    spec: TypeSpec | None = None
    """Of a type, with its terms but no other mentions."""
    receiver: str = ""
    joins_previous: bool = False
    """Whether it shares a `const` group, or the expression that sets it, with the one before."""
    pinned_by: str = ""
    """What ties it to its package's folder: bodyless, cgo, embed or linkname."""

    @property
    def terms(self) -> tuple[tuple[Mention, ...], ...]:
        return self.spec.terms if self.spec else ()

    @property
    def is_nameless(self) -> bool:
        """Whether nothing can refer to it."""
        return self.name == "_" or (self.name == "init" and self.keyword == "func")


class FileFacts(NamedTuple):
    package: str = ""
    """The name in the package clause; "" if it could not be read."""
    constraint: str = ""
    """The build constraint, in `//go:build` syntax."""
    generated: bool = False
    imports: tuple[Import, ...] = ()
    types: tuple[TypeSpec, ...] = ()
    methods: tuple[ReceiverMethods, ...] = ()
    problems: tuple[Problem, ...] = ()
    constants: tuple[tuple[str, str], ...] = ()
    """The name of each constant that may be an integer, and its value as encoding.py writes it."""
    decls: tuple[Decl, ...] = ()
    is_skipped: bool = False
    """Whether only the constraint was read, since it kept the file out of the build."""

    def mentions(self) -> Iterator[Mention]:
        """Those in types and in the signatures of methods."""
        for spec in self.types:
            yield from split_mentions(spec.mentions)
            for term in spec.terms:
                yield from term
        for methods in self.methods:
            yield from split_mentions(methods.mentions)
