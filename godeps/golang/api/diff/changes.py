"""Lists how the API changed in one build, and types only what an edit may have affected."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from godeps.analysis.diff.api_changes import ApiChange
from godeps.analysis.search import reached
from godeps.golang.api.diff.comparison import Comparison
from godeps.golang.api.diff.revision import ApiRevision
from godeps.golang.api.diff.suspects import Reach, Suspects, Word, reach_of
from godeps.golang.api.packages import log_errors
from godeps.golang.load.program import Program
from godeps.golang.types.model import Object, deep_recursion


class Imports:
    """The selected packages of a program, and all in the tree that they come to import."""

    def __init__(self, program: Program | None) -> None:
        self.importers: dict[str, set[str]] = defaultdict(set)
        self.of_unsafe: set[str] = set()
        """These are the packages that import unsafe."""
        self.folders: dict[str, str] = {}
        self.unselected: dict[str, set[str | None]] = {}
        """This has the content ids of each package's files that are not selected."""
        if not program:
            return
        for package in program.with_imports(*program.packages):
            self.folders.setdefault(package.path, package.folder)
            ids = {program.content_ids.get(f.path) for f in package.files if not f.selected}
            self.unselected.setdefault(package.path, set()).update(ids)
            if "unsafe" in package.all_imports:
                self.of_unsafe.add(package.path)
            for target in program.imported_packages(package):
                self.importers[target.path].add(package.path)

    def with_importers(self, paths: Iterable[str]) -> set[str]:
        return reached(paths, lambda path: self.importers.get(path, ()))


def changed_outside(old: Imports, new: Imports) -> set[str]:
    """Return the packages on both sides whose files differ beyond the selection."""
    return {path for path, ids in old.unselected.items() if new.unselected.get(path, ids) != ids}


class ApiDiff:
    """The two revisions of one build."""

    def __init__(
        self,
        programs: tuple[Program | None, Program | None],
        imports: tuple[Imports, Imports],
        changed: Collection[str],
        moves: Mapping[str, str],
    ) -> None:
        """`changed` are the packages whose files differ, and `moves` has the new paths of some."""
        # A side that has no program has no folders either, so nothing is read from its stand-in.
        either = next(filter(None, programs))
        self._old, self._new = (
            ApiRevision(program or either, its.folders)
            for program, its in zip(programs, imports, strict=True)
        )
        self._imports, self._moves = imports[1], moves
        self._old_paths = {new: old for old, new in moves.items()}
        self._changed = sorted({moves.get(path, path) for path in changed})
        self._suspects = Suspects(self._old, self._new)
        self.checked = (
            self._old.checked if programs[0] else None,
            self._new.checked if programs[1] else None,
        )

    @cached_property
    def edited(self) -> dict[str, set[str]]:
        """Return the names in each changed package that its own edits may affect."""
        with deep_recursion():
            return {
                path: self._suspects.of_edits(self._old_path(path), path)
                | self._made_importable(path)
                for path in self._changed
            }

    def edited_declarations(self) -> Iterator[tuple[Object | None, Object | None]]:
        """Yield both versions of each declaration that is not written as it was."""
        for path in self._changed:
            old_path = self._old_path(path)
            for name in self._suspects.edited(old_path, path):
                yield self._old.find(old_path, name), self._new.find(path, name)

    @deep_recursion()
    def changes(self) -> list[ApiChange]:
        """Compare what was edited, and then what rests on the changes, until there are no more."""
        comparison = Comparison(self._old, self._new, self._moves)
        listed = [change for path in self._changed for change in self._of_clause(path)]
        suspects = self._first_suspects()
        compared: dict[str, set[str]] = defaultdict(set)
        while suspects:
            found: list[ApiChange] = []
            for path, names in sorted(suspects.items()):
                old_path = self._old_path(path)
                edited = self._suspects.edited(old_path, path) if path in self._changed else set()
                # What was not edited goes first, and so says which unexported types correspond.
                for name in sorted(names - compared[path], key=lambda n: (n in edited, n)):
                    old, new = self._old.exported(old_path, name), self._new.exported(path, name)
                    found += comparison.of(f"{path}.{name}", old, new)
                compared[path] |= names
            found += comparison.of_unexported()
            listed += (change for change in found if self._is_selected(change.package))
            suspects = self._affected_by(found)
        for side in self._old, self._new:
            log_errors(side.checked)
        return listed

    def _first_suspects(self) -> dict[str, set[str]]:
        """Return what was edited, and what may rest on that with no listed change between."""
        found = {p: its | self._suspects.implementers(p, its) for p, its in self.edited.items()}
        edited = {path for path, names in found.items() if names}
        for path in self._imports.of_unsafe & self._imports.with_importers(edited):
            found[path] = found.get(path, set()) | self._suspects.of_layouts(path)
        return found

    def _is_selected(self, path: str) -> bool:
        return self._new.is_selected(path) or self._old.is_selected(self._old_path(path))

    def _old_path(self, path: str) -> str:
        return self._old_paths.get(path, "" if path in self._moves else path)

    def _made_importable(self, path: str) -> set[str]:
        """Return all the names of a package that has become package main, or ceased to be."""
        old, new = self._old.package(self._old_path(path)), self._new.package(path)
        if old and new and (old.name == "main") != (new.name == "main"):
            return {*self._new.checked.scope(new).objects}
        return set()

    def _of_clause(self, path: str) -> Iterator[ApiChange]:
        """Importers use the name in the clause. A package that moved is one row in any case."""
        old, new = self._old.package(path), self._new.package(path)
        if not (old and new and self._new.is_selected(path) and self._old_path(path) == path):
            return
        if old.name != new.name and "main" not in (old.name, new.name):
            was, now = self._old.clause(old), self._new.clause(new)
            yield ApiChange.between(f"{path}.package", None, was, now)

    def _affected_by(self, changes: list[ApiChange]) -> dict[str, set[str]]:
        """Return the names in each package that may rest on these changes."""
        names: dict[str, set[Word]] = defaultdict(set)
        members: dict[str, set[Word]] = defaultdict(set)
        for change in changes:
            path, _, name = change.id.rpartition(".")
            if change.member:
                names[path].add((name, Reach.TYPES))
                members[path].update([(change.member, Reach.VALUES)] if change.old else [])
            elif change.old and change.new:
                versions = self._old.find(self._old_path(path), name), self._new.find(path, name)
                names[path].add((name, reach_of(*versions)))
        words: dict[str, dict[str, set[Word]]] = defaultdict(lambda: {"": set()})
        for path, its in names.items():
            for user in (path, *self._imports.importers.get(path, ())):
                words[user][path] = its
            # A value such as `a.New().M()` needs no import of the package that declares M.
            for user in self._imports.with_importers([path]) if members[path] else ():
                words[user][""] |= members[path]
        return {
            path: self._suspects.users(path, set().union(*by_home.values()))
            for path, by_home in words.items()
            if self._suspects.may_use(path, by_home)
        }
