"""Gets the checked files of a program: from the disk cache, from workers, or in this process.

A file's result rests on its own bytes, and on the outlines of its package and of all that the
package imports, directly or not. An outline leaves out the bodies of functions. So an edit in a
body redoes one file, and an edit of a declaration redoes its package and that one's importers.
"""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from graphlib import TopologicalSorter

from godeps.analysis.cycles.tangles import tangles
from godeps.golang.cache.on_disk import checked_cache
from godeps.golang.check.checker import Checker
from godeps.golang.check.files import WHOLE, Extent, check_file
from godeps.golang.check.results import CheckedFile, deserialise, serialise
from godeps.golang.check.sources import ProgramSources, Sources, is_in_tree
from godeps.golang.check.spots import word_spots
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.names.scopes import Scopes
from godeps.golang.syntax.outline import outline_digest
from godeps.golang.types.model import PackageScope, deep_recursion
from godeps.sources.tree import content_id

_BYTES_WORTH_A_WORKER = 600 << 10
_BYTES_PER_TASK = 400 << 10

_Task = list[tuple[str, str]]
"""A task has the package key and the path of some files."""


class CheckedProgram:
    """A program with its types. Nothing is read or checked before it is asked for."""

    def __init__(self, program: Program, scopes: Scopes | None = None) -> None:
        self.program = program
        self.sources = ProgramSources(program, scopes)
        self.checker = Checker(self.sources)
        self._results: dict[str, CheckedFile] = {}
        self._outlines: dict[str, bytes] = {}
        self._content: dict[str, tuple[str, int]] = {}
        """This has the content id and the size of each file, by its path."""

    def scope(self, package: Package) -> PackageScope:
        """Return the scope of a package in the tree, selected or not."""
        return self.checker.package(self.sources.add(package))

    def files(
        self, wanted: Iterable[tuple[Package, SourceFile]] | None = None, part: Extent = WHOLE
    ) -> dict[SourceFile, CheckedFile]:
        """Check these files, or else the selected ones, and log what is wrong with them.

        Files and declarations that `part` does not need may be left out.
        Ask for many files in one call, since they can then be checked in parallel.
        """
        files = list(self.program.selected_files() if wanted is None else wanted)
        if part.containing and wanted is None:
            files = [pair for pair in files if word_spots(part.containing, self.read(pair[1].path))]
        keys = {file.path: self.sources.add(package) for package, file in files}
        found = {path: self._results[path] for path in keys if path in self._results}
        if missing := {path: key for path, key in keys.items() if path not in found}:
            found |= self._fetch(missing, part)
        for _, file in files:
            if file.selected:
                self.program.log.add_notes(file.path, found[file.path].notes)
        return {file: found[file.path] for _, file in files}

    def _fetch(self, missing: dict[str, str], part: Extent) -> dict[str, CheckedFile]:
        folder = self.program.cache_folder
        cache = checked_cache(folder) if folder and not part.is_question else None
        cache_keys = self._cache_keys(missing, part) if cache else {}
        stored = cache.get(list(cache_keys.values())) if cache and cache.exists() else {}
        found = {
            path: deserialise(stored[key]) for path, key in cache_keys.items() if key in stored
        }
        self._results |= {} if part.only_types else found
        waiting = {path: key for path, key in missing.items() if path not in found}
        new: dict[str, bytes] = {}
        for path, checked, data in self._check(waiting, part):
            found[path] = checked
            if self.program.progress:
                self.program.progress(len(found), len(missing))
            if part == WHOLE:
                self._results[path] = checked
            if cache:
                new[cache_keys[path]] = data or serialise(checked)
        if cache:
            for key, data in new.items() if new and self._is_unchanged() else ():
                cache.put(key, data)
            cache.close()
        return found

    def _is_unchanged(self) -> bool:
        """What rests on a file that was edited during the run must not get the old keys."""
        return all(key == content_id(self.read(path)) for path, (key, _) in self._content.items())

    def _check(
        self, waiting: dict[str, str], part: Extent
    ) -> Iterator[tuple[str, CheckedFile, bytes | None]]:
        tasks: list[_Task] = []
        room = total = 0
        for path, key in waiting.items():
            if room <= 0:
                tasks.append([])
                room = _BYTES_PER_TASK
            size = self._content[path][1] if path in self._content else len(self.read(path))
            tasks[-1].append((key, path))
            room, total = room - size, total + size
        pending = iter(tasks)
        if (count := min(total // _BYTES_WORTH_A_WORKER, self.program.jobs, len(tasks))) > 1:
            from godeps.sources.workers import adjacent_shares, run_shares

            self.sources.follow_all_imports()
            work = _Worker(self.sources.for_workers(), part, bool(self.program.cache_folder))
            # Neighbouring files need the same packages, which each worker has to load for itself.
            shares = adjacent_shares(tasks, count)
            pending = shares[0]
            with closing(run_shares(work, shares)) as results:
                for result in results:
                    yield from ((path, deserialise(data), data) for path, data in result.items())
        for task in pending:
            for path, checked in _check_all(self.checker, task, part).items():
                yield path, checked, None

    def read(self, path: str) -> bytes:
        with suppress(OSError):  # The checker reports it.
            return self.sources.files.read(path)
        return b""

    def digests(self) -> dict[str, bytes]:
        """Hash, for each package of the tree that matters, all that its types can depend on."""
        self.sources.follow_all_imports()
        packages = {key: found for key, found in self.sources.packages.items() if is_in_tree(key)}
        imports = {
            key: {link.key for file in found.files for link in file.links if link.key in packages}
            for key, found in packages.items()
        }
        # With their tests, packages may import each other. Those share one digest.
        groups: dict[str, tuple[str, ...]] = {key: (key,) for key in packages}
        for tangle in tangles((key, other) for key in imports for other in imports[key] - {key}):
            groups |= dict.fromkeys(tangle, tuple(sorted(tangle)))
        needs = {
            group: {groups[other] for key in group for other in imports[key]} - {group}
            for group in set(groups.values())
        }
        digests: dict[tuple[str, ...], bytes] = {}
        for group in TopologicalSorter(needs).static_order():
            below = sorted(digests[other] for other in needs[group])
            digests[group] = _digest(*map(self._outline, group), *below)
        return {key: digests[group] for key, group in groups.items()}

    def _outline(self, key: str) -> bytes:
        if key not in self._outlines:
            package, target = self.sources.package(key), self.sources.target
            parts = [repr((package[:-1], target.platform, sorted(target.tags))).encode()]
            for file in package.files:
                content = self.read(file.path)
                self._content[file.path] = content_id(content), len(content)
                links = [
                    (spec.alias, other, name or self.sources.namer().evidence(spec.path))
                    for spec, other, name in file.links
                ]
                parts += repr((file.path, links)).encode(), outline_digest(content)
            self._outlines[key] = _digest(*parts)
        return self._outlines[key]

    def _cache_keys(self, files: dict[str, str], part: Extent) -> dict[str, str]:
        digests = self.digests()
        return {
            path: _digest(
                digests[key], repr((path, self._content[path], part.only_types)).encode()
            ).hex()
            for path, key in files.items()
        }


def _digest(*parts: bytes) -> bytes:
    return hashlib.sha1(b"\0".join(parts), usedforsecurity=False).digest()


def _check_all(checker: Checker, task: _Task, part: Extent) -> dict[str, CheckedFile]:
    with deep_recursion():
        return {path: check_file(checker, checker.files(key)[path], part) for key, path in task}


class _Worker:
    """Runs in a worker process, where it keeps one checker for all its tasks."""

    def __init__(self, sources: Sources, part: Extent, compresses: bool) -> None:
        self._checker = Checker(sources)
        self._part = part
        self._compresses = compresses

    def __call__(self, task: _Task) -> dict[str, bytes]:
        checked = _check_all(self._checker, task, self._part)
        return {path: serialise(file, self._compresses) for path, file in checked.items()}
