"""Finds the results of the last run that still hold, though a declaration has been edited.

Such an edit changes the key of every file that can see the declaration. But a file can depend on it
only through a chain of names: it names a declaration whose outline names another, and so on. So
the words of the source tell which files to do again, and the others keep their results.
"""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache, partial
from typing import NamedTuple

from godeps.golang.check.digests import Digests
from godeps.golang.check.sources import ProgramSources, is_in_tree
from godeps.golang.check.spots import word_spots
from godeps.golang.scan.skim import Function
from godeps.golang.syntax.outline import outline
from godeps.sources.cache import Cache

_MOST_EDITED_FILES = 200
_MOST_NAMES = 2000
_MOST_STEPS = 200
"""Past these limits, few results would be left to keep."""


class _File(NamedTuple):
    package: str
    content_id: str
    surroundings: str
    """This is a digest of its package's name and of its imports."""
    key: str
    """The cache has its result under this key, if it has any."""


class _TooMuchError(Exception):
    """The edit reaches too far, or cannot be told."""


class LastRun:
    """The last run of one job on one project."""

    def __init__(
        self, sources: ProgramSources, digests: Digests, keys: Mapping[str, str], cache: Cache
    ) -> None:
        """`keys` are today's, by path."""
        self._sources, self._digests, self._cache = sources, digests, cache
        project = sources.program.project
        self._name = "run" + ascii((str(project.root), project.outermost))
        self._now = {
            file.path: _File(key, *digests.of_file(file.path), keys.get(file.path, ""))
            for key, package in sources.packages.items()
            if is_in_tree(key)
            for file in package.files
        }
        stored = cache.get([self._name]).get(self._name) if cache.exists() else None
        listed = json.loads(zlib.decompress(stored)) if stored else {}
        self._then = {path: _File(*fields) for path, fields in listed.items()}

    def results(self, paths: Collection[str]) -> dict[str, bytes]:
        """Return the results that still hold for some of these files."""
        try:
            affected = self._affected() if self._then else self._now.keys()
        except _TooMuchError:
            return {}
        keys = {path: self._then[path].key for path in paths if path not in affected}
        stored = self._cache.get(list(keys.values()))
        return {path: stored[key] for path, key in keys.items() if key in stored}

    def entries(self) -> Iterator[tuple[str, bytes]]:
        """Yield what the cache must keep for this to be the last run."""
        yield self._name, zlib.compress(json.dumps(self._now).encode(), 1)
        for path, file in self._now.items():
            if file.key and (
                path not in self._then or self._then[path].content_id != file.content_id
            ):
                yield f"text{file.content_id}", zlib.compress(self._digests.read(path), 1)

    def _affected(self) -> set[str]:
        then, now = self._then, self._now
        edited = {p for p in then.keys() | now.keys() if then.get(p, ())[:3] != now.get(p, ())[:3]}
        if len(edited) > _MOST_EDITED_FILES or self._order(then, now) != self._order(now, then):
            raise _TooMuchError
        names: dict[str, set[bytes]] = defaultdict(set)
        for path in edited:
            for package, name in self._edited_names(path):
                names[package].add(name)
        return edited | self._naming(names)

    @staticmethod
    def _order(files: Mapping[str, _File], other: Mapping[str, _File]) -> list[str]:
        """Of two declarations of a name, the checker takes that of the earlier file."""
        return sorted(
            (path for path in files if path in other), key=lambda path: files[path].package
        )

    def _edited_names(self, path: str) -> Iterator[tuple[str, bytes]]:
        old, new = self._then.get(path), self._now.get(path)
        stored = list(self._cache.get([f"text{old.content_id}"]).values()) if old else []
        if old and not stored:
            raise _TooMuchError
        before = Counter(_outlined(zlib.decompress(stored[0])) if stored else ())
        after = Counter(_outlined(self._digests.read(path)) if new else ())
        is_alike = (
            old and new and (old.package, old.surroundings) == (new.package, new.surroundings)
        )
        for name, _, is_method in (
            (before - after) + (after - before) if is_alike else before + after
        ):
            for file in filter(None, (old, new)):
                yield file.package, self._checked_name(file.package, name, is_method)

    def _checked_name(self, key: str, name: str, is_method: bool) -> bytes:
        """A method that is declared on an alias changes a type which it does not name."""
        package = (
            self._sources.in_tree(key) if is_method and key in self._sources.packages else None
        )
        if package and name in package.types and package.owner(name) != name:
            raise _TooMuchError
        return name.encode()

    def _naming(self, pending: dict[str, set[bytes]]) -> set[str]:
        """Return the files that have any of these names, or of the names that rest on them."""
        seeing = defaultdict(list)
        for key, package in self._sources.packages.items():
            for file in package.files if is_in_tree(key) else ():
                for seen in {key, *(link.key for link in file.links)}:
                    seeing[seen].append((key, file.path))
        known = {(key, name) for key, names in pending.items() for name in names}
        found: set[str] = set()
        for _ in range(_MOST_STEPS):
            if not pending:
                return found
            home, names = pending.popitem()
            exported = {name for name in names if name.decode(errors="replace")[0].isupper()}
            for key, path in seeing[home]:
                words = names if key == home else exported
                if words and word_spots(words, content := self._digests.read(path)):
                    found.add(path)
                    has_word = cache(partial(word_spots, words))  # A group's names share a text.
                    for name, text, is_method in _outlined(content):
                        if (key, name.encode()) not in known and has_word(text):
                            known.add((key, word := self._checked_name(key, name, is_method)))
                            pending.setdefault(key, set()).add(word)
            if len(known) > _MOST_NAMES:
                break
        raise _TooMuchError


def _outlined(content: bytes) -> Iterator[tuple[str, bytes, bool]]:
    """Yield each name with the text that its type rests on. A method is a part of its type."""
    for declared in outline(content).declared:
        piece, receiver = declared.piece, declared.receiver
        if isinstance(piece, Function):
            text = b" ".join([piece.receiver, piece.name, piece.signature])
        else:  # A constant may repeat any earlier one of its group.
            is_whole = declared.keyword == "const" or declared.start == piece.start
            text = (
                piece.text
                if is_whole
                else piece.keyword + b" " + content[declared.start : declared.end]
            )
        if (name := receiver.type_name if receiver else declared.name) != "_":
            yield name, text, bool(receiver)
