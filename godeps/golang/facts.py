"""Defines the facts of a Go file: what it declares and which names it mentions.

Facts are plain data that depends only on the file's bytes, so they can be cached. The names in them
are not yet resolved.
"""

from collections.abc import Container, Iterator, Sequence
from enum import IntFlag
from sys import intern
from typing import NamedTuple, NewType

# The syntactic context of a name, which decides whether the name has to be a type.
AS_TYPE = 0
AS_CALLEE = 1  # A conversion or a call.
AS_VALUE = 2
AS_EITHER = 3  # An index or a type argument, the argument of `new`, or the p.T of p.T.M.

Name = tuple[str, str]
"""A name has a qualifier, which is "" if there is none, and the identifier itself."""

Mention = tuple[str, str, int, str, str | None, int]
"""A mention is one use of a name: qualifier, name, context (AS_...), edge kind, member and line."""

JoinedMentions = NewType("JoinedMentions", str)
"""Mentions are stored as one string, since a large tree has a million and the gate needs few.

The first line has each name as it is written, and the second has the rest of each mention.
"""


def join_mentions(mentions: Sequence[Mention]) -> JoinedMentions:
    """Store mentions as one string, which `split_mentions` reads."""
    names = [f"{m[0]}.{m[1]}" if m[0] else m[1] for m in mentions]
    rests = [f"{m[2]},{m[3]},{m[4] or ''},{m[5]}" for m in mentions]
    return JoinedMentions(f"{' '.join(names)}\n{' '.join(rests)}" if mentions else "")


def split_mentions(joined: JoinedMentions, only: Container[str] | None = None) -> list[Mention]:
    """Return the mentions in the string. `only` keeps those that are written as these names."""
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
    """Return each mention's name as it is written, such as `T` or `pkg.T`."""
    return joined.partition("\n")[0].split(" ")


class Detail(IntFlag):
    """How much of a file is read. Each flag costs time, so a run sets only those it needs."""

    NAMES = 0
    SIGNATURES = 1
    """This adds the definitions of types, the signatures of methods and the values of constants."""
    DEFINITIONS = 8
    """This gives `FileFacts.definitions` in place of all other facts, so it is never combined."""
    IMPORTS = 32
    """This is less than NAMES: it stops after the imports, as `go list` does. It stands alone."""


class Problem(NamedTuple):
    """The reason why part of a file was not read."""

    line: int | None
    cause: str
    code: str = "syntax"


def unreadable(error: OSError) -> Problem:
    """Describe a failure to read a file or folder as a problem."""
    return Problem(None, f"cannot be read: {error.strerror}", "unreadable")


class Import(NamedTuple):
    """One imported path of a file."""

    path: str
    alias: str | None
    line: int
    used_by_usual_name: bool = False
    """This is true if the file uses the package name that the path suggests as a qualifier."""


class TypeSpec(NamedTuple):
    """The declaration of one type."""

    name: str
    line: int
    is_alias: bool
    type_kind: str
    """This is the outermost type constructor, such as "struct", or "named" for `type A B`."""
    base: Name | None
    """This is the B of `type A B`, `type A = B` or `type A *B`."""
    mentions: JoinedMentions
    terms: tuple[tuple[Mention, ...], ...]
    """These are an interface's elements that are a single name, each with its type arguments.

    Such an element is an embedded interface or a union of one term; only resolving it tells which.
    """
    definition: str = ""
    """This is the right side of the declaration, as parse/type_encoding.py encodes it."""
    is_generic: bool = False
    """Like the definition, this is not set under `Detail.NAMES`."""


class ReceiverMethods(NamedTuple):
    """The methods that one file declares on one receiver."""

    receiver: str
    line: int
    mentions: JoinedMentions
    signatures: tuple[tuple[str, str], ...] = ()
    """Each method has its name and its encoded signature."""


# Where a name stands in a type expression. These are the bits of `TypeUse.place`.
IN_COLLECTION = 1  # In a slice, array, map, channel or variadic parameter.
IN_UNEXPORTED = 2  # In an unexported member of a struct or interface literal.
AS_EMBEDDED = 4  # It is the name of a type that a struct literal embeds.
AS_ELEMENT = 8  # It is a whole element of an interface literal: an embedded interface, or a term.

TYPE_PARAMETER = "$"
"""This is the qualifier of a type parameter, whose name is then its position."""


class TypeUse(NamedTuple):
    """One name of a type in a type expression."""

    qualifier: str
    name: str
    line: int
    place: int = 0
    part: int = -1
    """This is the index of the outermost type's argument or result that holds it, or else -1."""


class TypeText(NamedTuple):
    """A type expression, or a list of type parameters."""

    text: str = ""
    """This is the text as gofmt would put it on one line."""
    canonical: str = ""
    """This is the text without parameter names, and with `$0`, `$1`... for type parameters."""
    uses: tuple[TypeUse, ...] = ()


class MemberSpec(NamedTuple):
    """A field, an embedded type or a method."""

    name: str
    """This is empty for an element of an interface that is not a name, such as `~int | ~uint`."""
    kind: str
    line: int
    type: TypeText
    has_pointer_receiver: bool = False


class Origin(NamedTuple):
    """A name in the value of a variable or constant, from which that takes its type."""

    qualifier: str
    name: str
    line: int
    result: int = -1
    """If the name is called, this is the index of the result that is taken."""


class Definition(NamedTuple):
    """What a package-level declaration says about its name, apart from any body."""

    keyword: str
    """This is type, func, var or const; or "methods" for one file's methods on a receiver."""
    name: str
    line: int
    type: TypeText = TypeText()
    """This is empty for a struct or interface, and for a value whose syntax tells no type."""
    type_parameters: TypeText = TypeText()
    members: tuple[MemberSpec, ...] = ()
    doc: str = ""
    """Only a type has this: the first sentence of its doc comment, with links as written."""
    value: str = ""
    """This is the text of a constant's value, or of a variable's if no type is written."""
    origins: tuple[Origin, ...] = ()
    iota: int = 0
    """This is the value of `iota` in a constant's value."""


class FileFacts(NamedTuple):
    """All that was read from one file."""

    package: str = ""
    """This is the name in the package clause, or "" if that could not be read."""
    constraint: str = ""
    """This is the build constraint, in `//go:build` syntax."""
    generated: bool = False
    imports: tuple[Import, ...] = ()
    types: tuple[TypeSpec, ...] = ()
    methods: tuple[ReceiverMethods, ...] = ()
    problems: tuple[Problem, ...] = ()
    constants: tuple[tuple[str, str], ...] = ()
    """Each constant that may be an integer has its name and its encoded value."""
    is_skipped: bool = False
    """This is true if only the constraint was read, since it kept the file out of the build."""
    definitions: tuple[Definition, ...] = ()

    def mentions(self) -> Iterator[Mention]:
        """Yield the mentions in the file's types and in the signatures of its methods."""
        for spec in self.types:
            yield from split_mentions(spec.mentions)
            for term in spec.terms:
                yield from term
        for methods in self.methods:
            yield from split_mentions(methods.mentions)
