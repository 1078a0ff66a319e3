"""Keeps the edges of each package's API on disk, so that a warm run needs no type checker.

Sites move with any edit, so edges rest on the bytes of a package and of all that it imports. Most
packages have no edge into a rule's targets. That rests only on the declarations, so an edit of a
body leaves it known.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from godeps.golang.load.answers import Answers, fold_imports
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.names.scopes import Scopes
from godeps.graph import Edge, Site
from godeps.sources.cache import digest
from godeps.sources.tree import is_blob

if TYPE_CHECKING:
    from godeps.golang.api.edges import ApiEdges


class StoredEdges:
    """Serves all the builds of one program, and hashes each file once for them all."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._contents = program.content_ids
        self._outlines: dict[str, str] = {}
        self._is_edited = False
        self.scopes = Scopes(program)
        """The checkers of the builds share these, to learn the names of absent packages once."""

    def of(
        self,
        build: Program,
        packages: Collection[Package],
        only_selected: bool,
        key: str,
        finder: Callable[[], "ApiEdges"],
    ) -> list[Edge]:
        """Return `finder().of(packages, only_selected)`. `key` determines what that looks for."""
        if not (build.cache_folder and key):
            return finder().of(packages, only_selected)
        asked = digest(("api", key, only_selected, build.project.base))
        answers = _answers(build, asked, packages, lambda _: self._contents)
        if missing := [package for package in packages if package not in answers.known]:
            empty = _answers(build, asked, missing, self._outline_ids)
            unknown = (package for package in missing if package not in empty.known)
            found = {p: finder().of([p], only_selected, logs=False) for p in unknown}
            if found and (finder().log_errors() or self._was_edited(finder().contents())):
                return finder().of(packages, only_selected)
            new = {
                package: ([(e.source, e.target, e.sites) for e in its], finder().notes(package))
                for package, its in found.items()
            }
            answers.add(empty.known | new)
            empty.add({package: answer for package, answer in new.items() if not any(answer)})
        edges: list[Edge] = []
        for package in packages:
            stored, notes = answers.known[package]
            edges += (Edge.from_sites(a, b, map(Site._make, sites)) for a, b, sites in stored)
            for path, note in notes:
                build.log.add_notes(path, [note])
        return edges

    def _was_edited(self, read: Iterable[tuple[str, bytes]]) -> bool:
        """What rests on a file that was edited during the run must not get the old keys."""
        ids = self._contents
        self._is_edited |= any(path in ids and not is_blob(text, ids[path]) for path, text in read)
        return self._is_edited

    def _outline_ids(self, paths: list[str]) -> Mapping[str, str]:
        """Hash the declarations of each file, without the bodies of its functions."""
        new = (path for path in paths if path not in self._outlines and path in self._contents)
        answers = Answers(self._program, {p: ((), ["outline", self._contents[p]]) for p in new})
        self._outlines |= answers.known
        found = {}
        for path in (path for path in paths if path not in self._outlines):
            from godeps.golang.syntax.outline import outline_digest

            with suppress(OSError):  # The file's facts have the problem.
                content = self._program.project.tree.read(path)
                if path in self._contents and is_blob(content, self._contents[path]):
                    found[path] = outline_digest(content).hex()
        answers.add(found)
        self._outlines |= found
        return {path: self._outlines.get(path) or self._contents.get(path, "") for path in paths}


def _answers(
    build: Program,
    asked: str,
    packages: Collection[Package],
    file_ids: Callable[[list[str]], Mapping[str, str]],
) -> Answers:
    """Look up an answer for each package, which rests on its files and on all that it imports."""
    reached = list(build.with_imports(*packages))
    ids = file_ids(sorted(file.path for package in reached for file in package.files))
    digests = {}
    for package in reached:
        imports = [(i.alias, i.path) for file in package.files for i in file.head.imports]
        files = [(f.path, f.selected, len(f.head.imports), ids.get(f.path)) for f in package.files]
        digests[package] = digest((package.path, package.name, files, imports))
    digests = fold_imports(digests, build.imported_packages)
    return Answers(build, {package: ((), [asked, digests[package]]) for package in packages})
