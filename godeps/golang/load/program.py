"""Loads the selected packages of one build or of all, and on demand those that they import."""

from collections.abc import Callable, Collection, Iterable, Iterator
from copy import copy
from functools import cache, cached_property, partial
from typing import NamedTuple

from godeps.analysis.cycles.tangles import tangles
from godeps.golang.build.selection import Selection, is_go_file
from godeps.golang.build.target import Target
from godeps.golang.cache.by_path import FactsByPath
from godeps.golang.facts import FileFacts
from godeps.golang.load.absent_submodules import log_absent_submodules
from godeps.golang.load.diagnostics import DiagnosticLog
from godeps.golang.load.folder_choice import FolderChoice
from godeps.golang.load.folder_reader import FolderReader
from godeps.golang.load.mod_files import ModFiles
from godeps.golang.load.packages import Package, SourceFile, group_packages, in_build
from godeps.golang.load.walk import GoFolders, go_folders
from godeps.sources.project import Project
from godeps.sources.tree import join

OnParsed = Callable[[Package], None]
"""This gets each package that was not in the cache, while workers go on with the others."""

_OF_ONE_BUILD = (
    "packages", "generated_files", "imports", "dependencies", "cyclic_packages", "self_imports"
)  # fmt: skip
"""These cached properties differ from build to build."""


class Imported(NamedTuple):
    """The package that an import resolves to."""

    path: str
    package: Package | None
    """This is None if the tree does not hold the package."""
    is_standard: bool
    is_vendored: bool = False


class Program:
    """The packages of a selection for its target. Creating it reads the selected files."""

    def __init__(
        self,
        project: Project,
        selection: Selection,
        by_path: FactsByPath,
        may_be_empty: bool = False,
        on_parsed: OnParsed | None = None,
    ) -> None:
        """Raise GodepsError if no file is selected, unless `may_be_empty`."""
        self.project, self._on_parsed = project, on_parsed
        self.log = DiagnosticLog(project)
        self.selection = selection
        self.cache_folder = by_path.cache_folder
        """It is None if nothing may be kept on disk."""
        self.jobs = by_path.jobs
        self.progress = by_path.progress
        self.content_ids = by_path.content_ids
        """These name the bytes of each file as it was loaded, by its path."""
        self._by_path = by_path
        self._packages: dict[str, list[Package]] = {}
        self._imports: dict[tuple[str, str], Imported] = {}
        self._imported_packages: dict[Package, set[Package]] = {}
        self._in_builds: dict[Target, Program] = {}
        self._reader = FolderReader(project, selection, by_path, self.log)
        self._group: Callable[[str], list[Package]] = self._read_packages
        self.unparsed = self._reader.unparsed
        self._choice = choice = FolderChoice(project, selection, self._reader, self.log)
        self.modules, self.folders = choice.modules, choice.folders
        self._folders_of = cache(
            lambda package: self.modules.folders_of(package.imports, package.folder)
        )
        self.imported_folders = choice.skipped
        self.packages = importers = self._selected_packages(self.folders)
        while selection.skipped_folders and (
            more := choice.add_skipped({f for p in importers for f in self._folders_of(p).values()})
        ):
            importers = self._selected_packages(more)
            self.packages = sorted([*self.packages, *importers], key=lambda found: found.folder)
        self.absent_submodules = absent = dict(sorted(choice.walked.absent_submodules.items()))
        """These lie in the PATHs and are not excluded, but their files are not to be had."""
        if absent:
            log_absent_submodules(absent, project, self.modules, self.packages, self.log)
        if not (self.packages or may_be_empty):
            choice.refuse_empty()
        for package, file, line in self.self_imports:
            self.log.warn("self-import", f"package {package.name} imports itself", file.path, line)

    def with_tests(self) -> "Program":
        """Load the same selection with its test files. No file is parsed a second time."""
        selection = self.selection._replace(tests=True)
        return Program(self.project, selection, self._by_path, may_be_empty=True)

    def in_build(self, build: Target) -> "Program":
        """Return the program of one of this one's builds. What is broken there is logged here."""
        if build == self.selection.target:
            return self
        if build not in self._in_builds:
            self._in_builds[build] = one = copy(self)
            for name in _OF_ONE_BUILD:
                vars(one).pop(name, None)
            one.selection = self.selection._replace(target=build)
            one.log = DiagnosticLog(self.project, whole=self.log)
            one._packages, one._imports, one._imported_packages = {}, {}, {}
            one._group = lambda folder: in_build(self.packages_in(folder), build, one.log)
        return self._in_builds[build]

    @cached_property
    def packages(self) -> list[Package]:
        """Return the selected packages. A build that is made for a few files never needs them."""
        return self._selected_among(self.folders)

    def selected_files(self) -> Iterator[tuple[Package, SourceFile]]:
        """Yield each selected file with its package."""
        return ((p, file) for p in self.packages for file in p.files if file.selected)

    @cached_property
    def generated_files(self) -> tuple[str, ...]:
        """Return the selected files that are marked as generated, by their names in output."""
        paths = (file.path for _, file in self.selected_files() if file.facts.generated)
        return tuple(map(self.project.shown, paths))

    def imported(self, path: str, importer: Package) -> Imported:
        """Resolve an import, reading the imported package if that has not been done."""
        key = self.modules.import_key(path, importer.folder)
        if key not in self._imports:
            self._imports[key] = self._import(*key)
        return self._imports[key]

    def path_of_import(self, path: str, importer: Package) -> tuple[str, bool]:
        """Return the `path` and `is_standard` of `imported`, reading the package only if needed."""
        key = self.modules.import_key(path, importer.folder)
        folder, _ = self.locate(*key)
        if folder is not None and self.modules.import_path(folder) != path:
            path = self.imported(path, importer).path
        return path, self.modules.is_standard(*key)

    @cached_property
    def imports(self) -> dict[Package, set[str]]:
        """Return the paths that the selected files of each package import."""
        return {package: package.imports for package in self.packages}

    @cached_property
    def dependencies(self) -> dict[Package, dict[str, Package]]:
        """Return, for each package, the selected packages that it imports, by import path."""
        selected = set(self.packages)
        importable = {f: p for f in self.folders if (p := self._packages[f][0]) in selected}
        return {
            package: {
                p: importable[f] for p, f in self._folders_of(package).items() if f in importable
            }
            for package in self.packages
        }

    @cached_property
    def cyclic_packages(self) -> set[str]:
        """Return the paths of the selected packages that lie on a cycle of imports."""
        pairs = (
            (package.path, target.path)
            for package, targets in self.dependencies.items()
            for target in targets.values()
        )
        return {path for tangle in tangles(pairs) for path in tangle}

    @cached_property
    def self_imports(self) -> list[tuple[Package, SourceFile, int]]:
        """Return each package that imports itself, with the file and line of each such import.

        Go rejects that as a cycle, but a graph has no self-edges that could show it.
        """
        sites = []
        for package, paths in self.imports.items():
            folder = package.folder
            spellings = paths & {package.path, self.modules.declared_path(folder), ".", "./"}
            own = {path for path in spellings if self.modules.folder_of(path, folder) == folder}
            if own and package is self._packages[folder][0]:
                for file in (file for file in package.files if file.selected):
                    sites += [(package, file, i.line) for i in file.facts.imports if i.path in own]
        return sites

    @cached_property
    def project_walk(self) -> GoFolders:
        """Walk the whole project, whatever the PATHs and the exclusions."""
        project = self.project
        if project.folders == (project.outermost,) and not self.selection.exclude:
            return self._choice.walked
        whole = project.with_folders((project.outermost, *project.folders))
        log = DiagnosticLog(whole)
        everything = Selection(skipped_folders=self.selection.skipped_folders)
        return go_folders(whole, everything, ModFiles(whole, log), log)

    @cached_property
    def project_folders(self) -> dict[str, str]:
        """Return every folder of the whole project that holds Go files, by its import path."""
        walked = self.project_walk
        # Code outside the PATHs may import a foreign folder, so the run cannot rule one out.
        folders = sorted({*walked.own, *walked.foreign, *self.folders})
        return {self.modules.import_path(folder): folder for folder in folders}

    def prefetch_heads(self, importers: Iterable[Package]) -> None:
        """Read what some packages import in one go. Vendored files are read up to their imports."""
        keys = {self.modules.import_key(i, p.folder) for p in importers for i in p.all_imports}
        folders = {self.locate(*key)[0] for key in keys - self._imports.keys()}
        self._reader.heads(sorted(f for f in folders - self._packages.keys() if f is not None))

    def facts_of_every_build(self, folder: str) -> dict[str, FileFacts]:
        """Return the facts of all Go files in a folder, whatever their build constraints."""
        return self._by_path.read(self._go_files(folder))

    def heads_of_every_build(self) -> dict[str, FileFacts]:
        """Do the same for all selected folders, but read no further than the imports."""
        return self._by_path.heads([p for f in self.folders for p in self._go_files(f)], None)

    def _go_files(self, folder: str) -> list[str]:
        return [join(folder, name) for name in self.project.files_in(folder) if is_go_file(name)]

    def imported_packages(self, package: Package) -> set[Package]:
        """Return the packages of the tree that any file of a package imports."""
        if package not in self._imported_packages:
            found = (self.imported(path, package).package for path in package.all_imports)
            self._imported_packages[package] = set(filter(None, found))
        return self._imported_packages[package]

    def with_imports(self, *packages: Package) -> Iterator[Package]:
        """Yield packages and those of the tree that they import, directly or not."""
        seen, level = set(packages), list(packages)
        while level:
            self.prefetch_heads(one for one in level if one not in self._imported_packages)
            yield from level
            found = set().union(*map(self.imported_packages, level)) - seen
            seen |= found
            level = sorted(found, key=lambda one: one.path)

    def _selected_packages(self, folders: Collection[str]) -> list[Package]:
        for folder in self._reader.as_parsed(folders):
            for package in self.packages_in(folder):
                if self._on_parsed:
                    self._on_parsed(package)
        return self._selected_among(folders)

    def _selected_among(self, folders: Iterable[str]) -> list[Package]:
        packages = (package for folder in folders for package in self.packages_in(folder))
        return [package for package in packages if any(file.selected for file in package.files)]

    def locate(self, path: str, importer: str) -> tuple[str | None, bool]:
        """Return the folder of an imported package, and whether it is vendored."""
        if (folder := self.modules.folder_of(path, importer)) is not None:
            return folder, False
        folder = self.modules.vendored(path, importer)
        return folder, folder is not None

    def _import(self, path: str, importer: str) -> Imported:
        is_standard = self.modules.is_standard(path, importer)
        folder, is_vendored = self.locate(path, importer)
        if folder is None or not (package := self.packages_in(folder)[0]).files:
            return Imported(path, None, is_standard)
        return Imported(package.path, package, is_standard, is_vendored)

    def packages_in(self, folder: str) -> list[Package]:
        """Return the packages of any folder, selected or not. Importers get the first."""
        if folder not in self._packages:
            self._packages[folder] = self._group(folder)
        return self._packages[folder]

    def _read_packages(self, folder: str) -> list[Package]:
        is_program = partial(self._is_program, folder)
        files = self._reader.files(folder, folder in self.folders, is_program)
        return group_packages(folder, self.modules.import_path(folder), files, self.log)

    def _is_program(self, importer: str, path: str) -> bool | None:
        """Tell whether an import names a `main` package, or return None if it is absent."""
        key = self.modules.import_key(path, importer)
        if self.modules.is_standard(*key):
            return False
        folder, _ = self.locate(*key)
        if folder is None:
            return None
        return folder != importer and self._reader.holds_a_program(folder)
