"""Defines what checking a file finds, as plain data that workers return and the cache keeps.

It names objects by `Symbol` and holds no position in another file, so an edit that only moves
declarations leaves the results of other files as they are.
"""

import zlib
from array import array
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import msgpack

from godeps.golang.types.model import Symbol

# The role of a use.
AS_TYPE, READ, WRITE, CALL = range(4)
ROLE_NAMES = ("type", "read", "write", "call")
ROLE_MASK = 3
MAY_BE_TYPE = 4
"""This is added for a name of an absent package where both a type and a value are allowed."""


class Holder(NamedTuple):
    """The part of a declaration that holds a use."""

    kind: str
    """This is an edge kind such as field, signature or body."""
    member: str | None = None
    """This is the field or method. Of the fields `a, b T`, it is the first."""
    in_alias: bool = False
    """This is true inside the struct or interface literal that an alias stands for."""


class DeclaredMember(NamedTuple):
    """A field, or a method of an interface."""

    name: str
    kind: str
    line: int
    holder: str
    """This is the `Holder.member` of the uses in its type."""


class Unresolved(NamedTuple):
    """A selector or a literal's key on a value whose type is not known."""

    name: str
    line: int
    offset: int


class CheckedDeclaration(NamedTuple):
    """A package-level type, function, variable or constant, or a method."""

    name: str
    kind: str
    """This is a node's kind: function, method, var, const, alias, or that of an underlying type."""
    receiver: str
    """This is a method's receiver type as it is written."""
    owner: str
    """This is the type that a method belongs to, through aliases, or "" if there is none."""
    line: int
    line_count: int
    start: int
    end: int
    """These three measure the whole function or spec. The offsets count bytes."""
    uses_start: int
    uses_end: int
    """These two give its range in `CheckedFile.numbers`."""
    members: list[DeclaredMember]
    unresolved: list[Unresolved]

    @property
    def is_nameless(self) -> bool:
        """Tell whether it is `_` or an `init` function, to which nothing can refer."""
        return self.name == "_" or (self.name == "init" and self.kind == "function")


class Note(NamedTuple):
    """A diagnostic about the file."""

    severity: str
    code: str
    message: str
    line: int | None


class Use(NamedTuple):
    target: Symbol
    role: int
    holder: Holder
    line: int
    offset: int
    """This is where the name starts in the file."""


USE_SIZE = len(Use._fields)


class CheckedFile(NamedTuple):
    declarations: list[CheckedDeclaration]
    targets: list[Symbol]
    holders: list[Holder]
    notes: list[Note]
    numbers: "array[int]"
    """This has the fields of each `Use` in turn, with indices for its target and holder."""

    def uses(self, declaration: CheckedDeclaration) -> Iterator[Use]:
        for target, role, holder, line, offset in self.numbered_uses(declaration):
            yield Use(self.targets[target], role, self.holders[holder], line, offset)

    def numbered_uses(
        self, declaration: CheckedDeclaration
    ) -> Iterator[tuple[int, int, int, int, int]]:
        """Yield the uses with indices for targets and holders, which is faster for a million."""
        each = iter(self.numbers[declaration.uses_start : declaration.uses_end])
        return zip(each, each, each, each, each, strict=True)


_Stored = tuple[list[CheckedDeclaration], list[Symbol], list[Holder], list[Note], bytes]
_decode = msgpack.Decoder(_Stored).decode


def serialise(file: CheckedFile, compressed: bool = True) -> bytes:
    return zlib.compress(msgpack.encode((*file[:-1], file.numbers.tobytes())), int(compressed))


def deserialise(data: bytes) -> CheckedFile:
    declarations, targets, holders, notes, numbers = _decode(zlib.decompress(data))
    return CheckedFile(declarations, targets, holders, notes, array("i", numbers))
