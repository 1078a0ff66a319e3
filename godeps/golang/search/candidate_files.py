"""Finds by their text and imports the files that may use or declare a symbol.

Each test here may let too many files through, but never too few. The checker has the last word.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from godeps.analysis.multimap import multimap
from godeps.analysis.search import reached
from godeps.golang.cache.derived import derived
from godeps.golang.check.spots import (
    interfaces,
    listed_methods,
    member_spots,
    whole_word,
)
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.stdlib.packages import is_standard_package
from godeps.sources.tree import join

Files = list[tuple[Package, SourceFile]]


class CandidateFiles:
    """Searches the files of one program."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.words: set[str] = set()
        """These have been searched for. No search wants a file that has none of them."""
        self.passed_over: Counter[str] = Counter()
        """This counts, by path, the reads that served only such a search, and found nothing."""

    def read(self, file: SourceFile) -> bytes:
        with suppress(OSError):  # Loading the program has reported an unreadable file.
            return self._program.project.tree.read(file.path)
        return b""

    def spellings(self, name: str) -> set[str]:
        """Return the words of the selected files that differ from a name at most in letter case."""
        word, found = re.compile(rb"(?i)\b%b\b" % re.escape(name.encode())), {name}
        for _, file in self._program.selected_files():
            if name.encode().lower() in (text := self.read(file)).lower():
                found.update(map(bytes.decode, word.findall(text)))
        return found

    def left_out(self, pattern: bytes, folders: Iterable[str]) -> Iterator[str]:
        """Yield the paths of the Go files in some folders that match, and are not selected."""
        project = self._program.project
        selected = {file.path for _, file in self._program.selected_files()}
        for path in (join(folder, name) for folder in folders for name in project.files_in(folder)):
            with suppress(OSError):
                is_left_out = path.endswith(".go") and path not in selected
                if is_left_out and re.search(pattern, project.tree.read(path)):
                    yield path

    def imported(self, path: str) -> Package | None:
        """Return the tree's package with this path, if it is selected or directly imported."""
        own = next((package for package in self._program.packages if package.path == path), None)
        return own or next((target for *_, target in self._imports_of.get(path, ())), None)

    def holds_standard_library(self) -> bool:
        """Tell whether the tree is Go's own, so that no code is known only by its stubs."""
        imports = self._imports_of.items()
        return any(its[0][2] for path, its in imports if is_standard_package(path))

    def declaring(self, name: str) -> Files:
        """Return the selected files that have the name other than after a dot."""
        pattern = whole_word(word := name.encode()) + rb"(?<!\.%b)" % re.escape(word)
        return self._where([name], re.compile(pattern).search, self._files_of(None))

    def naming(self, path: str, name: str) -> Files:
        """Return the files that may use a package-level name of the package with this path."""
        own = self._files_of(p for p in self._program.packages if p.path == path)
        found = self._where([name], re.compile(whole_word(name.encode())).search, own)
        for package, spelt, target in self._imports_of.get(path, ()) if name[:1].isupper() else ():
            for file in (file for file in package.files if file.selected):
                if pattern := _qualified(spelt, target.name if target else "", name, file):
                    found += self._where([name], re.compile(pattern).search, [(package, file)])
        return found

    def selecting(self, names: Collection[str], packages: Iterable[Package] | None) -> Files:
        """Return the files of these packages, or of any, that may select one of some members."""
        words, files = frozenset(map(str.encode, names)), self._files_of(packages)
        return self._where(names, lambda text: any(True for _ in member_spots(words, text)), files)

    def with_importers(self, packages: Iterable[Package]) -> set[Package]:
        """Return the packages that can hold a value of a type which these declare."""
        return reached(packages, lambda package: self._importers.get(package, ()))

    def with_unknown_types(self) -> set[Package]:
        """Return the packages that can hold a value whose type only absent source would tell."""
        return self.with_importers(self._importers.get(None, ()))

    def listing_method(self, name: str) -> Iterator[tuple[Package, SourceFile, list[int]]]:
        """Yield the files, vendored ones too, with the offsets of interfaces that have a name."""
        self.words.add(name)
        for package, file in self._listed.get(word := name.encode(), ()):
            yield package, file, [at for at, names in interfaces(self.read(file)) if word in names]

    @cached_property
    def _listed(self) -> dict[bytes, Files]:
        """Return the files by the names of the methods that their interfaces list."""
        program = self._program
        files = {file.path: (package, file) for package in self._reached for file in package.files}
        ids = {path: program.content_ids.get(path, "") for path in files}
        self.passed_over.update(files.keys())  # A file that lists the name is read again.

        def read(path: str) -> bytes:
            self.passed_over[path] += 1
            return self.read(files[path][1])

        listed = derived(program.cache_folder, listed_methods, ids, read)
        return multimap((name, files[path]) for path in files for name in listed[path].split())

    @cached_property
    def _imports_of(self) -> dict[str, list[tuple[Package, str, Package | None]]]:
        """Return by import path its selected importers, its spelling there, and its package."""
        program, found = self._program, defaultdict(list)
        program.prefetch_heads(program.packages)
        for package in program.packages:
            for spelt in sorted(package.imports):
                imported = program.imported(spelt, package)
                found[imported.path].append((package, spelt, imported.package))
        return found

    @cached_property
    def _reached(self) -> list[Package]:
        """Return the selected packages, and those of the tree that they rest on."""
        return sorted(self._program.with_imports(*self._program.packages), key=lambda p: p.path)

    @cached_property
    def _importers(self) -> dict[Package | None, list[Package]]:
        """Return the importers of each package. None stands for all that are absent."""
        program, importers = self._program, defaultdict(list)
        for package in self._reached:
            for path in package.all_imports:
                imported = program.imported(path, package)
                if imported.package or not imported.is_standard:
                    importers[imported.package].append(package)
        return importers

    def _files_of(self, packages: Iterable[Package] | None) -> Files:
        """Return the selected files of these packages, or of any."""
        wanted = set(self._program.packages if packages is None else packages)
        own = (package for package in self._program.packages if package in wanted)
        return [(package, file) for package in own for file in package.files if file.selected]

    def _where(self, names: Collection[str], has: Callable[[bytes], object], files: Files) -> Files:
        """Return the files whose text passes a test, which takes one of the names."""
        self.words.update(names)
        found = []
        for package, file in files:
            if has(self.read(file)):
                found.append((package, file))
            else:
                self.passed_over[file.path] += 1
        return found


def _qualified(path: str, package_name: str, name: str, file: SourceFile) -> bytes:
    """Return the pattern of a name from an import, or nothing if the file lacks the import."""
    qualifiers = {spec.alias or package_name for spec in file.facts.imports if spec.path == path}
    if not (qualifiers := qualifiers - {"_"}):
        return b""
    qualifier, *others = qualifiers
    if others or qualifier in ("", "."):
        return whole_word(name.encode())
    # A slash may start a comment, behind which the name could stand.
    return rb"%b\s*(?:/\*|\.\s*(?:/|%b))" % (qualifier.encode(), whole_word(name.encode()))
