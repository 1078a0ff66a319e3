"""Checks the declarations of one file, bodies included, and gathers the result."""

from array import array
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from godeps.golang.check.checker import Checker
from godeps.golang.check.context import Recording
from godeps.golang.check.declarations import check_declaration
from godeps.golang.check.loading import LoadedFile, new_object
from godeps.golang.check.results import (
    USE_SIZE,
    CheckedDeclaration,
    CheckedFile,
    DeclaredMember,
    Holder,
    Note,
)
from godeps.golang.check.spots import Words
from godeps.golang.scan.lexical import invalid_content
from godeps.golang.syntax.outline import Declared
from godeps.golang.syntax.trees import SyntaxTree
from godeps.golang.types.model import (
    Field,
    Func,
    Interface,
    Object,
    Place,
    Signature,
    Struct,
    Symbol,
    TypeName,
    Var,
)
from godeps.golang.types.relations import kind_of

_Key = TypeVar("_Key")
_KINDS = {"func": "function", "var": "var", "const": "const"}


class Extent(NamedTuple):
    """Which declarations of a file are needed."""

    only_types: bool = False
    """This keeps just types and methods."""
    sought: frozenset[Symbol] = frozenset()
    """If there are any, only the uses of their names are needed, and others may be left out."""
    but_members_of: Symbol | None = None
    """The methods of this type are not needed, whatever they contain."""
    named: frozenset[str] = frozenset()
    """If there are any, only these are needed. A method is `Type.Name`."""

    @property
    def is_question(self) -> bool:
        """Tell whether it is so small a part that the keys of whole files would cost more."""
        return bool(self.sought or self.named)


WHOLE = Extent()


def check_file(checker: Checker, file: LoadedFile, part: Extent = WHOLE) -> CheckedFile:
    """Check a file's declarations. Call it inside `deep_recursion`."""
    problems = [] if part.only_types else file.problems
    writer = _Writer([Note("error", code, cause, line) for line, cause, code in problems])
    content = file.content
    words = _words(part.sought, file.scope.package.key) if part.sought else None
    # The names of a group share one tree, and would each go through all its text again.
    find_spots = lru_cache(1)(words.spots) if words else None
    line_breaks = lru_cache(1)(partial(content.count, b"\n"))
    for declared, found in _needed(file, part, words):
        recording = Recording(writer.notes, None, find_spots)
        checked, tree = check_anew(checker, file, declared, found, recording)
        members = declared_members(checked) if isinstance(checked, TypeName) else ()
        writer.declarations.append(
            CheckedDeclaration(
                declared.name,
                declared_kind(declared, checked),
                declared.receiver.type_name if declared.receiver else "",
                found.symbol.name if declared.receiver and found.symbol else "",
                declared.line,
                line_breaks(declared.start, declared.end) + 1,
                declared.start,
                declared.end,
                *writer.add_uses(recording, tree),
                [member for member, _ in members],
                recording.unresolved,
            )
        )
    if writer.notes and invalid_content(content):  # The facts have that. The rest are its symptoms.
        writer.notes.clear()
    return writer.result()


def check_anew(
    checker: Checker, file: LoadedFile, declared: Declared, found: Object, recording: Recording
) -> tuple[Object, SyntaxTree | None]:
    """Check all of a declaration, and return a new object for it, with the tree.

    `found` keeps its first type, since other types may already refer to that one.
    """
    checked = new_object(file.path, file.scope.package, declared)
    tree = check_declaration(file.scope, declared, checked, checker.sizes, recording)
    # This saves parsing it again. Inference needs new type parameters, though.
    known = checked.known_type
    is_generic = isinstance(known, Signature) and known.type_params
    if found.resolve and isinstance(found, Func | Var) and not is_generic:
        found.resolve, found.known_type = None, known
    return checked, tree


@lru_cache(1)
def _words(sought: frozenset[Symbol], package: str) -> Words:
    """Return the names by which a package may use some symbols."""
    visible = [s for s in sought if s.package == package or (s.member or s.name)[:1].isupper()]
    top_level = frozenset(symbol.name.encode() for symbol in visible if not symbol.member)
    return Words(top_level, frozenset(s.member.encode() for s in visible if s.member))


def _needed(file: LoadedFile, part: Extent, words: Words | None) -> list[tuple[Declared, Object]]:
    if part.only_types:
        return [(d, found) for d, found in file.declarations if d.receiver or d.keyword == "type"]
    if not part.is_question:
        return file.declarations
    needed = dict(words.declarations(file) if words else _named(file, part))
    # Nameless ones are numbered in order, so one needs all.
    if not part.named.isdisjoint(("init", "_")) or not all(o.symbol for o in needed.values()):
        needed.update(file.named("_"))
    wanted = (pair for pair in needed.items() if not _is_member(pair[1], part.but_members_of))
    return sorted(wanted, key=lambda pair: pair[0].offset)


def _is_member(found: Object, owner: Symbol | None) -> bool:
    return bool(owner and found.symbol and found.symbol.member and found.symbol[:2] == owner[:2])


def _named(file: LoadedFile, part: Extent) -> Iterator[tuple[Declared, Object]]:
    """A walk comes back to a file at each step, so it must not go through all declarations."""
    declared = file.scope.package.declared
    objects = {found for name in part.named for found in declared.get(name.partition(".")[::2], ())}
    for found in objects:
        if found.place and found.place.file == file.path:
            yield file.declared[found], found


def declared_kind(declared: Declared, found: Object) -> str:
    """Return the kind that a graph's node has for a declaration."""
    if isinstance(found, TypeName):
        return "alias" if found.is_alias else kind_of(found.known_type)
    return "method" if declared.receiver else _KINDS[declared.keyword]


def declared_members(name: TypeName) -> Iterator[tuple[DeclaredMember, Place]]:
    """Yield the fields or methods in a type's declaration. Those of an alias it names are not."""
    literal = name.definition
    listed: list[Field] | list[Func] = literal.fields if isinstance(literal, Struct) else []
    holders: dict[int, str] = {}
    for member in literal.methods if isinstance(literal, Interface) else listed:
        place, symbol = member.place, member.symbol
        if place and symbol and member.package is name.package and symbol.name == name.name:
            holder = holders.setdefault(place.start, member.name)
            kind = "field" if isinstance(member, Field) else "method"
            yield DeclaredMember(member.name, kind, place.line, holder), place


class _Numbering(dict[_Key, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: _Key) -> int:
        self[key] = number = len(self)
        return number


class _Writer:
    def __init__(self, notes: list[Note]) -> None:
        self.notes = notes
        self.declarations: list[CheckedDeclaration] = []
        self._targets = _Numbering[Symbol]()
        self._holders = _Numbering[Holder]()
        self._numbers = array("i")

    def add_uses(self, recording: Recording, tree: SyntaxTree | None) -> tuple[int, int]:
        start = len(self._numbers)
        if tree and (uses := recording.uses):
            uses[0::USE_SIZE] = map(self._targets.__getitem__, uses[0::USE_SIZE])
            uses[2::USE_SIZE] = map(self._holders.__getitem__, uses[2::USE_SIZE])
            uses[3::USE_SIZE] = map(tree.line.__add__, uses[3::USE_SIZE])
            offset = tree.offset if tree.moved else tree.shift.__add__
            uses[4::USE_SIZE] = map(offset, uses[4::USE_SIZE])
            self._numbers.fromlist(uses)
        return start, len(self._numbers)

    def result(self) -> CheckedFile:
        notes = list(dict.fromkeys(self.notes))
        return CheckedFile(
            self.declarations, [*self._targets], [*self._holders], notes, self._numbers
        )
