"""Checks the files of a program: from the disk cache, in workers, or in this process."""

from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import closing
from functools import partial
from typing import TypeVar

from godeps.golang.cache.on_disk import checked_cache
from godeps.golang.check.checker import Checker
from godeps.golang.check.digests import Digests
from godeps.golang.check.files import WHOLE, Extent, check_file
from godeps.golang.check.kept_results import KeptResults
from godeps.golang.check.loading import LoadedFile
from godeps.golang.check.results import CheckedFile, deserialise, serialise
from godeps.golang.check.sources import ProgramSources
from godeps.golang.load.answers import Answers
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.names.scopes import Scopes
from godeps.golang.types.model import PackageScope, deep_recursion
from godeps.sources.cache import Cache

_BYTES_WORTH_A_WORKER = 600 << 10
_BYTES_PER_TASK = 400 << 10

_Result = TypeVar("_Result")
Job = Callable[[Checker, LoadedFile], _Result]
"""This works something out about a file. It must be picklable, and so must its result."""

_Task = list[tuple[str, str]]
"""A task has the package key and the path of some files."""


class CheckedProgram:
    """A program with its types. Nothing is read or checked before it is asked for."""

    def __init__(self, program: Program, scopes: Scopes | None = None) -> None:
        self.program = program
        self.sources = ProgramSources(program, scopes)
        self.checker = Checker(self.sources)
        self._results: dict[str, CheckedFile] = {}
        self._digests = Digests(self.sources)

    def scope(self, package: Package) -> PackageScope:
        """Return the scope of a package in the tree, selected or not."""
        return self.checker.package(self.sources.add(package))

    def files(
        self, wanted: Iterable[tuple[Package, SourceFile]] | None = None, part: Extent = WHOLE
    ) -> dict[SourceFile, CheckedFile]:
        """Check these files, or else the selected ones, and log what is wrong with them.

        Declarations that `part` does not need may be left out.
        Ask for many files in one call, since they can then be checked in parallel.
        """
        files = list(self.program.selected_files() if wanted is None else wanted)
        keys = {file.path: self.sources.add(package) for package, file in files}
        found = {path: self._results[path] for path in keys if path in self._results}
        if missing := {path: key for path, key in keys.items() if path not in found}:
            found |= (self._ask if part.is_question else self._fetch)(missing, part)
        for _, file in files:
            if file.selected:
                self.program.log.add_notes(file.path, found[file.path].notes)
        return {file: found[file.path] for _, file in files}

    def answers(
        self, job: Job[bytes], files: dict[str, str], cache: Cache | None
    ) -> dict[str, bytes]:
        """Do a job on files, given by path with their packages' keys, unless the cache has it.

        The cache's prefix must tell this job from others.
        """
        if not cache:
            return dict(self._run(job, job, files, set()))
        keys = self._digests.cache_keys(files, "")
        if len(found := _stored(cache, keys)) == len(files):
            cache.close()
            return found
        from godeps.golang.check.last_run import LastRun

        last = LastRun(self.sources, self._digests, keys, cache)
        new = last.results(files.keys() - found.keys())
        new.update(list(self._run(job, job, files, {*found, *new})))
        self._store(cache, {keys[path]: data for path, data in new.items()} | dict(last.entries()))
        return found | new

    def kept(self, question: object, find: Callable[[], _Result]) -> _Result:
        """Return `find()`, which is kept until any file that types rest on changes.

        The question and the answer are JSON data, so a tuple may come back as a list.
        """
        read = self.sources.reached() if self.program.cache_folder else ()
        answers = Answers(self.program, {"all": (read, question)})
        if not answers.known:
            with deep_recursion():
                answers.add({"all": find()})
        found: _Result = answers.known["all"]
        return found

    def digests(self) -> dict[str, bytes]:
        """Hash, for each package of the tree that matters, all that its types can depend on."""
        return self._digests.of_packages()

    def read(self, path: str) -> bytes:
        return self._digests.read(path)

    def _ask(self, missing: dict[str, str], part: Extent) -> dict[str, CheckedFile]:
        """It checks few statements of a file, and workers would each load the same packages."""
        checker = self.checker
        files = ((path, checker.files(key)[path]) for path, key in missing.items())
        each = self._reporting(files, 0, len(missing))
        with deep_recursion():
            if not (part.sought and self.program.cache_folder):
                return {path: check_file(checker, file, part) for path, file in each}
            kept = KeptResults(self.sources, checker, [sorted(part.sought), part.but_members_of])
            work = partial(_serialised, part, True, checker)
            found = {path: deserialise(kept.get(file, partial(work, file))) for path, file in each}
            kept.save()
        return found

    def _fetch(self, missing: dict[str, str], part: Extent) -> dict[str, CheckedFile]:
        folder = self.program.cache_folder
        cache = checked_cache(folder) if folder else None
        keys = self._digests.cache_keys(missing, str(part.only_types)) if cache else {}
        stored = _stored(cache, keys)
        found = {path: deserialise(data) for path, data in stored.items()}
        new: dict[str, bytes] = {}
        here: Job[CheckedFile | bytes] = partial(check_file, part=part)
        in_worker = partial(_serialised, part, bool(folder))
        for path, result in self._run(here, in_worker, missing, stored.keys()):
            found[path] = deserialise(result) if isinstance(result, bytes) else result
            if cache:
                new[keys[path]] = result if isinstance(result, bytes) else serialise(result)
        self._results |= found if part == WHOLE else {}
        self._store(cache, new)
        return found

    def _store(self, cache: Cache | None, new: dict[str, bytes]) -> None:
        if cache:
            for key, data in new.items() if new and self._digests.are_current() else ():
                cache.put(key, data)
            cache.close()

    def _run(
        self, here: Job[_Result], in_worker: Job[_Result], files: dict[str, str], done: Set[str]
    ) -> Iterator[tuple[str, _Result]]:
        waiting = {path: key for path, key in files.items() if path not in done}
        return self._reporting(self._results_of(here, in_worker, waiting), len(done), len(files))

    def _reporting(self, results: Iterable[_Result], done: int, total: int) -> Iterator[_Result]:
        for count, result in enumerate(results, done + 1):
            yield result
            if self.program.progress:
                self.program.progress(count, total)

    def _results_of(
        self, here: Job[_Result], in_worker: Job[_Result], waiting: dict[str, str]
    ) -> Iterator[tuple[str, _Result]]:
        tasks: list[_Task] = []
        room = total = 0
        for path, key in waiting.items():
            if room <= 0:
                tasks.append([])
                room = _BYTES_PER_TASK
            size = len(self.read(path))
            tasks[-1].append((key, path))
            room, total = room - size, total + size
        pending = iter(tasks)
        if (count := min(total // _BYTES_WORTH_A_WORKER, self.program.jobs, len(tasks))) > 1:
            from godeps.sources.workers import adjacent_shares, run_shares

            self.sources.follow_all_imports()
            work = partial(_do, Checker(self.sources.for_workers()), in_worker)
            # Neighbouring files need the same packages, which each worker has to load for itself.
            shares = adjacent_shares(tasks, count)
            pending = shares[0]
            with closing(run_shares(work, shares)) as results:
                for result in results:
                    yield from result.items()
        for task in pending:
            yield from _do(self.checker, here, task).items()


def _stored(cache: Cache | None, keys: dict[str, str]) -> dict[str, bytes]:
    stored = cache.get(list(keys.values())) if cache and cache.exists() else {}
    return {path: stored[key] for path, key in keys.items() if key in stored}


def _serialised(part: Extent, compresses: bool, checker: Checker, file: LoadedFile) -> bytes:
    return serialise(check_file(checker, file, part), compresses)


def _do(checker: Checker, job: Job[_Result], task: _Task) -> dict[str, _Result]:
    with deep_recursion():
        return {path: job(checker, checker.files(key)[path]) for key, path in task}
