"""Loads the selected packages of one build or of all, and on demand those that they import."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import NamedTuple, NoReturn

from godeps.analysis.cycles.tangles import tangles
from godeps.errors import GodepsError
from godeps.golang.build.conditions import ALWAYS, Condition
from godeps.golang.build.every_build import EveryBuild, needs_custom_tag
from godeps.golang.build.selection import Selection, is_go_file, match_package
from godeps.golang.build.target import Target
from godeps.golang.cache.by_path import FactsByPath
from godeps.golang.facts import Detail, FileFacts
from godeps.golang.load.absent_submodules import log_absent_submodules
from godeps.golang.load.buildable_files import buildable_files
from godeps.golang.load.diagnostics import DiagnosticLog
from godeps.golang.load.mod_files import ModFiles
from godeps.golang.load.module_paths import Prefixes, find_prefixes
from godeps.golang.load.modules import Modules
from godeps.golang.load.packages import Package, SourceFile, group_packages
from godeps.golang.load.walk import GoFolders, go_folders, is_in_paths
from godeps.graph import is_test_file
from godeps.sources.project import Project
from godeps.sources.tree import below, join, parent


class NothingSelectedError(GodepsError):
    """The selection holds no Go file."""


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
        log: DiagnosticLog | None = None,
    ) -> None:
        """Raise GodepsError if no file is selected, unless `may_be_empty`."""
        self.project = project
        self.log = log or DiagnosticLog(project)
        self.selection = selection
        self.cache_folder = by_path.cache_folder
        """It is None if nothing may be kept on disk."""
        self.jobs = by_path.jobs
        self.progress = by_path.progress
        self._by_path = by_path
        self._of_imported = by_path.with_detail(by_path.detail.for_imported)
        self._packages: dict[str, list[Package]] = {}
        self._imports: dict[tuple[str, str], Imported] = {}
        self._paths_by_folder: dict[str, list[str]] = {}
        self._in_builds: dict[Target, Program] = {}
        self._is_main = cache(self._holds_a_program)
        self.unparsed: dict[str, FileFacts] = {}
        """These files are behind custom tags and do not parse, so they are in no package."""

        mod_files = ModFiles(project, self.log)
        self._walked = walked = go_folders(project, selection, mod_files, self.log)
        folders = walked.own
        in_no_module = [folder for folder in folders if not mod_files.enclosing(folder)]
        configured = dict(selection.prefixes)
        prefixes = find_prefixes(project, in_no_module, configured, self._facts_by_folder, self.log)
        self.modules = Modules(mod_files, folders, prefixes)
        foreign = {*walked.foreign, *walked.in_foreign_modules}
        if self._could_select(foreign, prefixes) and (imported := self._imported_among(foreign)):
            folders = sorted([*folders, *imported])
            self.modules = Modules(mod_files, folders, prefixes)
        self.folders = dict.fromkeys(self._matching(folders))
        """These are the selected folders, in order."""
        self.packages = self._selected_packages(self.folders)
        """These are the selected packages."""
        self.imported_folders: set[str] = set()
        """These are selected only because they are imported."""
        if selection.skipped_folders:
            self._add_imported_skipped_folders()
        self.absent_submodules = absent = dict(sorted(walked.absent_submodules.items()))
        """These lie in the PATHs and are not excluded, but their files are not to be had."""
        if absent:
            log_absent_submodules(absent, project, self.modules, self.packages, self.log)
        if not (self.packages or may_be_empty):
            self._refuse_empty(folders)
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
            selection = self.selection._replace(target=build)
            log = DiagnosticLog(self.project, whole=self.log)
            self._in_builds[build] = Program(self.project, selection, self._by_path, True, log)
        return self._in_builds[build]

    def with_detail(self, detail: Detail) -> "Program":
        """Load the same selection with another detail."""
        return Program(self.project, self.selection, self._by_path.with_detail(detail))

    def selected_files(self) -> Iterator[tuple[Package, SourceFile]]:
        """Yield each selected file with its package."""
        return ((p, file) for p in self.packages for file in p.files if file.selected)

    def imported(self, path: str, importer: Package) -> Imported:
        """Resolve an import, reading the imported package if that has not been done."""
        key = self._import_key(path, importer.folder)
        if key not in self._imports:
            self._imports[key] = self._import(*key)
        return self._imports[key]

    def path_of_import(self, path: str, importer: Package) -> tuple[str, bool]:
        """Return the `path` and `is_standard` of `imported`, reading the package only if needed."""
        key = self._import_key(path, importer.folder)
        folder, _ = self._locate(*key)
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

        @cache
        def target(path: str, importer: str) -> Package | None:
            folder = self.modules.folder_of(path, importer)
            return None if folder is None else importable.get(folder)

        return {
            package: {
                p: found for p in paths if (found := target(*self._import_key(p, package.folder)))
            }
            for package, paths in self.imports.items()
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
            return self._walked
        whole = replace(project, folders=(project.outermost, *project.folders))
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

    def prefetch_imports(self) -> None:
        """Read the imported packages outside the selection together, not one at a time."""
        keys = self._import_keys(self.packages)
        folders = {self._locate(*key)[0] for key in keys - self._imports.keys()}
        unread = sorted(f for f in folders if f is not None and f not in self._packages)
        self._read(unread, self._of_imported)

    def facts_of_every_build(self, folder: str) -> dict[str, FileFacts]:
        """Return the facts of all Go files in a folder, whatever their build constraints."""
        paths = [join(folder, name) for name in self.project.files_in(folder) if is_go_file(name)]
        return self._by_path.read(paths)

    def files_to_read(self, package: Package) -> list[SourceFile]:
        """Return a package's selected files or, if it has none, those that are not excluded."""
        selected = [file for file in package.files if file.selected]
        return selected or [f for f in package.files if not self.selection.excludes(f.path)]

    def detailed_facts(
        self, packages: Iterable[Package], detail: Detail
    ) -> dict[SourceFile, FileFacts]:
        """Read the `files_to_read` of these packages with another detail, and log what is broken.

        Ask for many packages in one call, since they can then be parsed in parallel.
        """
        files = [file for package in packages for file in self.files_to_read(package)]
        found = self._by_path.with_detail(detail).read(file.path for file in files)
        for path, facts in found.items():
            for problem in facts.problems:
                self.log.unread(path, problem)
        return {file: found[file.path] for file in files}

    def declared_names(self, files: Iterable[SourceFile]) -> dict[SourceFile, list[str]]:
        """Return the names that each file declares at package level."""
        files = list(files)
        found = self._by_path.with_detail(Detail.VALUE_NAMES).read(file.path for file in files)
        return {
            file: [spec.name for spec in file.facts.types]
            + [decl.name for decl in found[file.path].decls if not decl.is_nameless]
            for file in files
        }

    def _selected_packages(self, folders: Collection[str]) -> list[Package]:
        self._read(folders)
        packages = (package for folder in folders for package in self.packages_in(folder))
        return [package for package in packages if any(file.selected for file in package.files)]

    def _add_imported_skipped_folders(self) -> None:
        """Select the packages of own modules that are compiled in, although `./...` skips them."""
        modules, patterns = self.modules, self.selection.packages
        own = {modules.own_module(folder) for folder in self._walked.own}
        importers = self.packages
        while importers:
            keys = self._import_keys(importers)
            found = sorted(
                folder
                for folder in {modules.folder_of(*key) for key in keys} - self.folders.keys()
                if folder is not None
                and is_in_paths(folder, self.project, self.selection)
                and modules.own_module(folder) in own
                and "/vendor/" not in f"/{folder}"
                and (not patterns or self._matches_any(folder))
            )
            self.folders.update(dict.fromkeys(found))
            self.imported_folders.update(found)
            importers = self._selected_packages(found)
            self.packages = sorted([*self.packages, *importers], key=lambda p: p.folder)

    def _matches_any(self, folder: str) -> bool:
        path = self.modules.import_path(folder)
        return any(match_package(pattern, folder, path) for pattern in self.selection.packages)

    def _import_keys(self, packages: Iterable[Package]) -> set[tuple[str, str]]:
        """Return the distinct `_import_key`s of all that these packages import."""
        by_root: dict[str, set[str]] = defaultdict(set)
        for package in packages:
            is_relative = any(path[:1] == "." for path in package.imports)
            root = package.folder if is_relative else self.modules.import_root(package.folder)
            by_root[root] |= package.imports
        return {self._import_key(path, root) for root, paths in by_root.items() for path in paths}

    def _import_key(self, path: str, folder: str) -> tuple[str, str]:
        return path, folder if path.startswith(".") else self.modules.import_root(folder)

    def _locate(self, path: str, importer: str) -> tuple[str | None, bool]:
        """Return the folder of an imported package, and whether it is vendored."""
        if (folder := self.modules.folder_of(path, importer)) is not None:
            return folder, False
        folder = self.modules.vendored(path, importer)
        return folder, folder is not None

    def _import(self, path: str, importer: str) -> Imported:
        is_standard = self.modules.is_standard(path, importer)
        folder, is_vendored = self._locate(path, importer)
        if folder is None or not (package := self.packages_in(folder)[0]).files:
            return Imported(path, None, is_standard)
        return Imported(package.path, package, is_standard, is_vendored)

    def _read(
        self, folders: Iterable[str], by_path: FactsByPath | None = None
    ) -> dict[str, FileFacts]:
        paths = (path for folder in folders for path in self._paths(folder))
        return (by_path or self._by_path).read(paths, self.selection.target)

    def _paths(self, folder: str) -> list[str]:
        """Return the files of a folder whose names allow them into the build."""
        if folder not in self._paths_by_folder:
            names = filter(self.selection.wants_file, self.project.files_in(folder))
            self._paths_by_folder[folder] = [join(folder, name) for name in names]
        return self._paths_by_folder[folder]

    def packages_in(self, folder: str) -> list[Package]:
        """Return the packages of any folder, selected or not. Importers get the first."""
        if folder not in self._packages:
            selection, files = self.selection, []
            by_path = self._by_path if folder in self.folders else self._of_imported
            read = self._read([folder], by_path)
            for path, condition, is_usual in self._built(folder, read):
                facts = read[path]
                selected = folder in self.folders and selection.keeps(path, facts)
                is_optional = not is_usual and needs_custom_tag(condition)
                if is_optional:
                    self.log.behind_custom_tags.add(path)
                for problem in facts.problems if selected else ():
                    self.log.unread(path, problem)
                if is_optional and facts.problems:
                    self.unparsed[path] = facts
                else:
                    files.append(SourceFile(path, facts, selected, condition, is_usual))
            import_path = self.modules.import_path(folder)
            self._packages[folder] = group_packages(folder, import_path, files, self.log)
        return self._packages[folder]

    def _built(
        self, folder: str, files: dict[str, FileFacts]
    ) -> Iterable[tuple[str, Condition, bool]]:
        """Return each file of the target, with its `condition` and `is_usual`."""
        target = self.selection.target
        if isinstance(target, EveryBuild):
            return buildable_files(files, target, partial(self._is_program, folder))
        return ((path, ALWAYS, True) for path in files if self.selection.builds(files[path]))

    def _is_program(self, importer: str, path: str) -> bool | None:
        """Tell whether an import names a `main` package, or return None if it is absent."""
        key = self._import_key(path, importer)
        if self.modules.is_standard(*key):
            return False
        folder, _ = self._locate(*key)
        return None if folder is None else folder != importer and self._is_main(folder)

    def _holds_a_program(self, folder: str) -> bool:
        files = self._read([folder], None if folder in self.folders else self._of_imported).items()
        built = (f for path, f in files if self.selection.builds(f) and not is_test_file(path))
        return {facts.package for facts in built} == {"main"}

    def _matching(self, folders: list[str]) -> list[str]:
        matched: set[str] = set()
        for pattern in self.selection.packages:
            found = {f for f in folders if match_package(pattern, f, self.modules.import_path(f))}
            if not found:
                self.log.warn("no-match", f"the package pattern {pattern.text!r} matches nothing")
            matched |= found
        return sorted(matched) if self.selection.packages else folders

    def _could_select(self, folders: set[str], prefixes: Prefixes) -> bool:
        """Tell whether the package patterns keep any of these foreign folders."""
        if not (folders and self.selection.packages):
            return bool(folders)
        # What is wrong with their go.mod files goes to a log that nobody sees.
        modules = Modules(ModFiles(self.project, DiagnosticLog(self.project)), (), prefixes)
        patterns = self.selection.packages
        return any(match_package(p, f, modules.import_path(f)) for f in folders for p in patterns)

    def _imported_among(self, foreign: set[str]) -> set[str]:
        """Return the foreign folders that the project's own code imports, directly or not."""
        imported: set[str] = set()
        importers = self._walked.own
        while importers and foreign - imported:
            keys = {
                self._import_key(found.path, parent(path))
                for path, facts in self._read(importers).items()
                if self.selection.builds(facts) and not self.selection.excludes(path)
                for found in facts.imports
            }
            reached = foreign.intersection(self.modules.folder_of(*key) for key in keys)
            importers = sorted(reached - imported)
            imported |= reached
        return imported

    def _facts_by_folder(self, folders: list[str]) -> dict[str, list[FileFacts]]:
        by_path = self._by_path.with_detail(self._by_path.detail & ~Detail.IMPORTS)  # With types.
        facts = by_path.read(path for folder in folders for path in self._paths(folder))
        return {folder: [facts[path] for path in self._paths(folder)] for folder in folders}

    def _refuse_empty(self, folders: list[str]) -> NoReturn:
        for found in self.log.diagnostics():
            if found.severity == "error" or found.code == "absent-submodule":
                raise GodepsError(f"no Go files were read: {found}")
        raise NothingSelectedError(self._why_nothing(folders))

    def _why_nothing(self, folders: list[str]) -> str:
        selection = self.selection
        where = ", ".join(map(self.project.on_disk, self.project.folders))
        if not folders and (foreign := self._walked.foreign or self._walked.in_foreign_modules):
            return (
                f"all Go files in {where} are ignored by git or belong to another project, "
                f"as those in {self.project.shown(foreign[0])} do; "
                "add them to git, or give their folder as PATH"
            )
        if not folders:
            left = " are left after the exclusions" if selection.exclude else ""
            return f"no Go files in {where}{left}"
        if not self.folders:
            patterns = ", ".join(repr(pattern.text) for pattern in selection.packages)
            example = below(folders[-1], self.project.top)
            hint = f"./{example}" if example else "."
            return f"no Go files in {where} match the package pattern {patterns}; try {hint!r}"
        is_one = not isinstance(selection.target, EveryBuild)
        reasons = ["the build constraints" + f" for {selection.target.platform}" * is_one]
        reasons += ["--exclude"] * bool(selection.exclude)
        reasons += ["--no-generated"] * (not selection.generated)
        reasons += ["being tests (see --tests)"] * (not selection.tests)
        return f"no Go files are selected in {where}: all are left out by {' or '.join(reasons)}"
