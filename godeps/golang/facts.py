"""Defines the facts of a Go file: what it declares and which names it mentions.

Facts are plain data that depends only on the file's bytes, so they can be cached. The names in them
are not yet resolved.
"""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from enum import IntEnum
from itertools import compress
from sys import intern
from typing import NamedTuple, NewType

from msgspec import Struct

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

Form = tuple[str, tuple[str, ...]]
"""A member's part of both lines, less its name and line number. Many members share one form."""

_NOT_AS_TYPE = re.compile(rf"\s[^{AS_TYPE}],")


def join_mentions(mentions: Sequence[Mention]) -> JoinedMentions:
    """Store mentions as one string, which `split_mentions` reads."""
    names = [f"{m[0]}.{m[1]}" if m[0] else m[1] for m in mentions]
    rests = [f"{m[2]},{m[3]},{m[4] or ''},{m[5]}" for m in mentions]
    return JoinedMentions(f"{' '.join(names)}\n{' '.join(rests)}" if mentions else "")


def form_of(mentions: Sequence[Mention]) -> Form:
    names = "".join([f"{m[0]}.{m[1]} " if m[0] else f"{m[1]} " for m in mentions])
    return names, (*[f"{m[2]},{m[3]}," for m in mentions], "")


def form_of_types(names: Sequence[str], kind: str) -> Form:
    """Do as `form_of` does, for names that have to be types."""
    return " ".join([*names, ""]), (f"{AS_TYPE},{kind},",) * len(names) + ("",)


def join_forms(members: Iterable[tuple[Form, str, int]]) -> JoinedMentions:
    """Do as `join_mentions` does, given the form, name and line of each member."""
    names, rests = [], []
    for (written, heads), member, line in members:
        names.append(written)
        rests.append(f"{member},{line} ".join(heads))
    first = "".join(names)
    return JoinedMentions(first and f"{first[:-1]}\n{''.join(rests)[:-1]}")


def split_mentions(
    joined: JoinedMentions, only: Set[str] | None = None, but: Set[str] = frozenset()
) -> list[Mention]:
    """Return the mentions that are written as `only` these names, or as any `but` those."""
    if not joined:
        return []
    names, _, rests = joined.partition("\n")
    written = names.split(" ")
    kept = set(written) - but if only is None else only
    if kept.isdisjoint(written):
        return []
    mentions = []
    both = zip(written, rests.split(" "), strict=True)
    for one, rest in compress(both, map(kept.__contains__, written)):
        qualifier, _, name = one.rpartition(".")
        context, kind, member, line = rest.split(",")
        mentions.append((qualifier, name, int(context), intern(kind), member or None, int(line)))
    return mentions


def value_names(joined: JoinedMentions) -> list[str]:
    """Return the names that may be no types, such as the N of `[N]byte`. Few mentions have any."""
    mentions = split_mentions(joined) if _NOT_AS_TYPE.search(joined) else ()
    return [name for _, name, context, *_ in mentions if context != AS_TYPE]


def mentions_of_kind(joined: JoinedMentions, kind: str) -> list[Mention]:
    """Return the mentions with this kind of edge. It is quick where there are none."""
    mentions = split_mentions(joined) if f",{kind}," in joined else ()
    return [mention for mention in mentions if mention[3] == kind]


def member_names(joined: JoinedMentions) -> list[str]:
    """Return each mention's member, or "" if it has none."""
    return joined.split(",")[2::3]


def written_names(joined: JoinedMentions) -> list[str]:
    """Return each mention's name as it is written, such as `T` or `pkg.T`."""
    return joined.partition("\n")[0].split(" ")


class Tier(IntEnum):
    """How much of a file its facts hold. What lies beyond these tiers is the type checker's."""

    IMPORTS = 0
    """This stops after the imports, as `go list` does."""
    NAMES = 1
    """This adds the types and the methods, with the names that their declarations mention."""


class Record(Struct, frozen=True, array_like=True, gc=False):
    """Plain data that workers return and the cache keeps."""


class Problem(NamedTuple):
    """The reason why part of a file was not read."""

    line: int | None
    cause: str
    code: str = "syntax"


def unreadable(error: OSError) -> Problem:
    """Describe a failure to read a file or folder as a problem."""
    return Problem(None, f"cannot be read: {error.strerror}", "unreadable")


class Import(Record, frozen=True):
    """One imported path of a file."""

    path: str
    alias: str | None
    line: int
    used_by_usual_name: bool = False
    """This is true if the file uses the package name that the path suggests as a qualifier."""


class TypeSpec(Record, frozen=True):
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


class ReceiverMethods(Record, frozen=True):
    """The methods that one file declares on one receiver."""

    receiver: str
    line: int
    mentions: JoinedMentions


class FileFacts(Record, frozen=True):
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
    is_skipped: bool = False
    """This is true if only the constraint was read, since it kept the file out of the build."""

    def type_names(self) -> set[str]:
        """Return each name that has to be a type, as it is written."""
        joined = [spec.mentions for spec in self.types] + [its.mentions for its in self.methods]
        joined += (join_mentions(term) for spec in self.types for term in spec.terms)
        names = set()
        for one in filter(None, joined):
            written = written_names(one)
            if _NOT_AS_TYPE.search(one):
                written = [*compress(written, (m[2] == AS_TYPE for m in split_mentions(one)))]
            names.update(written)
        return names

    def mentions(self) -> Iterator[Mention]:
        """Yield the mentions in the file's types and in the signatures of its methods."""
        for spec in self.types:
            yield from split_mentions(spec.mentions)
            for term in spec.terms:
                yield from term
        for methods in self.methods:
            yield from split_mentions(methods.mentions)
