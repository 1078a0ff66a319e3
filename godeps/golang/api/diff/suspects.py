"""Finds the declarations that a change may affect, by the words in them, before any is typed."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from godeps.golang.api.diff.member_changes import origin, providers
from godeps.golang.api.diff.revision import ApiRevision
from godeps.golang.api.texts import is_sealed
from godeps.golang.check.spots import words_in
from godeps.golang.scan.lexical import COMMENT
from godeps.golang.scan.skim import Function
from godeps.golang.syntax.outline import Declared, outline
from godeps.golang.types.lookup import own_members
from godeps.golang.types.model import Const, Func, Object, Type, TypeName
from godeps.graph import is_test_file

_DOT = rb"(?:\s|%b)*+\.(?:\s|%b)*+" % (COMMENT, COMMENT)


class Reach(IntEnum):
    """The declarations that a change of a name can affect. Each value includes those before it."""

    VALUES = 0
    TYPES = 1
    FUNCTIONS = 2


Word = tuple[str, Reach]
"""A name that changed, and the declarations that it can affect."""

_REACH = {"var": Reach.VALUES, "const": Reach.VALUES, "type": Reach.TYPES, "func": Reach.FUNCTIONS}


def reach_of(*versions: Object | None) -> Reach:
    """Signatures that name an exported defined type stay the same, whatever becomes of that."""
    found = [version for version in versions if version]
    if all(isinstance(version, Func) for version in found):
        return Reach.VALUES
    return Reach.TYPES if all(map(_stands_for_itself, found)) else Reach.FUNCTIONS


def _stands_for_itself(found: Object | None) -> bool:
    return isinstance(found, TypeName) and found.is_exported and not found.is_alias


def _unexported_members(found: Object | None, seen: set[Type]) -> set[Word]:
    """No change of these is ever listed, but a value such as `New().f` rests on them.

    Many types may embed one, so those in `seen` are left out, and the rest are added to it.
    """
    if not (found and _stands_for_itself(found)):
        return set()
    holders = {origin(at.owner) for at in providers(found.type())} - seen
    seen |= holders
    members = (member for holder in holders for member in own_members(holder).values())
    return {(member.name, Reach.VALUES) for member in members if not member.is_exported}


class _Unit(NamedTuple):
    """A declaration, a method, or a whole group of constants, since these depend on their order."""

    names: list[str]
    """A method has the name of its type."""
    reach: Reach
    text: bytes
    imports: object


def _text(declared: Declared, content: bytes) -> bytes:
    if isinstance(piece := declared.piece, Function):
        return b"%b %b %b" % (piece.receiver, piece.name, piece.signature)
    return piece.text if declared.keyword == "const" else content[declared.start : declared.end]


def declares_with(words: Collection[Word], content: bytes) -> bool:
    """Tell whether a file has a word, such as `T` or `p.T`, in a declaration within its reach."""

    @cache
    def pattern(needed: Reach) -> re.Pattern[bytes]:
        names = sorted({name.encode() for name, reach in words if reach >= needed})
        return re.compile(b"|".join(n.replace(b".", _DOT) + rb"(?!\w)" for n in names) or b"(?!)")

    declarations = outline(content).declared if pattern(Reach.VALUES).search(content) else ()
    for declared in declarations:
        piece = declared.piece  # A receiver leads only back to the type that changed.
        text = piece.signature if isinstance(piece, Function) else _text(declared, content)
        if pattern(_REACH[declared.keyword]).search(text):
            return True
    return False


def _units(side: ApiRevision, path: str) -> list[_Unit]:
    units: list[_Unit] = []
    for file, loaded in side.files(path):
        imports = file.selected, frozenset((i.alias, i.path) for i in file.facts.imports)
        span = None
        for declared, found in loaded.declarations:
            if not found.symbol:
                continue
            whole = declared.piece if isinstance(found, Const) else declared
            if span != (span := (whole.start, whole.end)):
                text = _text(declared, loaded.scope.content)
                units.append(_Unit([], _REACH[declared.keyword], text, imports))
            units[-1].names.append(found.symbol.name)
    return units


class Suspects:
    """Narrows a comparison to the names that may differ. It may give too many, never too few."""

    def __init__(self, old: ApiRevision, new: ApiRevision) -> None:
        self._old, self._new = old, new
        self._units = cache(_units)
        self._users = cache(self._find_users)
        self.edited = cache(self._edited)

    def _edited(self, old_path: str, path: str) -> set[str]:
        """Return the names whose declarations, methods or imports are not written as they were."""
        old, new = self._units(self._old, old_path), self._units(self._new, path)
        before, after = (
            {(unit.names[0], unit.text, unit.imports) for unit in side} for side in (old, new)
        )
        differing = before ^ after
        edited = (u for u in (*old, *new) if (u.names[0], u.text, u.imports) in differing)
        return {name for unit in edited for name in unit.names}

    def of_edits(self, old_path: str, path: str) -> set[str]:
        """Return the names of a package that its own edits may affect."""
        edited = self.edited(old_path, path)
        reaches = {
            name: reach_of(self._old.find(old_path, name), self._new.find(path, name))
            for name in edited
        }
        # If an edit puts another type for an unexported one, the other users of that one matter.
        for unit in self._units(self._old, old_path):
            if unit.names[0] in edited:
                for word in words_in(unit.text):
                    if not word[0].isupper() and isinstance(self._new.find(path, word), TypeName):
                        reaches[word] = Reach.FUNCTIONS
        seen: set[Type] = set()
        members = (_unexported_members(self._new.find(path, name), seen) for name in edited)
        return edited | self.users(path, set(reaches.items()).union(*members))

    def implementers(self, path: str, names: Iterable[str]) -> set[str]:
        """Return all the types of a package, if one of these names is a sealed interface."""
        package, found = self._new.package(path), (self._new.find(path, n) for n in names)
        has_sealed = any(isinstance(one, TypeName) and is_sealed(one.type()) for one in found)
        return {*package.types} if package and has_sealed else set()

    def of_layouts(self, path: str) -> set[str]:
        """Return the names that rest on a size or offset, which a field at any depth may alter."""
        words = [(word, Reach.FUNCTIONS) for word in ("Sizeof", "Alignof", "Offsetof")]
        return self.users(path, words) if self.may_use(path, {"": words}) else set()

    def users(self, path: str, words: Iterable[Word]) -> set[str]:
        """Return the names of a package that rest on these words, directly or not.

        An exported defined type passes a change on only once it is known to have changed, or by
        its unexported members.
        """
        found: set[str] = set()
        pending, done, seen = list(words), set(), set[Type]()
        for word, reach in pending:
            for unit in self._users(path).get(word, ()):
                if unit.reach <= reach and id(unit) not in done:
                    done.add(id(unit))
                    for name in {*unit.names} - found:
                        found.add(name)
                        if not _stands_for_itself(user := self._new.find(path, name)):
                            pending.append((name, reach_of(user)))
                        pending += _unexported_members(user, seen)
        return found

    def may_use(self, path: str, words: Mapping[str, Collection[Word]]) -> bool:
        """Tell whether a package has any `users`, and read less than finding them does.

        The words are listed by the package that declares them, or under "" if they are members.
        """
        package = self._new.package(path)
        if not package or package.name == "main":
            return False
        for file in (file for file in package.files if not is_test_file(file.path)):
            written = {*words.get(path, ()), *words.get("", ())}
            for spec in file.facts.imports:
                home = self._new.program.imported(spec.path, package).package
                if home and home.path in words:
                    qualifier = "" if spec.alias == "." else f"{spec.alias or home.name}."
                    written.update((qualifier + name, reach) for name, reach in words[home.path])
            if written and declares_with(written, self._new.checked.read(file.path)):
                return True
        return False

    def _find_users(self, path: str) -> dict[str, list[_Unit]]:
        users = defaultdict(list)
        for unit in self._units(self._new, path):
            for word in words_in(unit.text):
                users[word].append(unit)
        return users
