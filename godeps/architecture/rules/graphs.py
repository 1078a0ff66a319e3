"""What the graphs that rules judge have in common, and the graph of what packages import."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from enum import IntEnum, auto
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from godeps.analysis.id_globs import matches_any
from godeps.analysis.reachability import Successors
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.golang.build.conditions import ALWAYS
from godeps.golang.build.target import Target
from godeps.golang.facts import Import, unreadable
from godeps.golang.load.build_search import BuildSearch
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.graph import Site, is_test_file
from godeps.sources.tree import ancestors

if TYPE_CHECKING:
    from godeps.golang.usage.imported_names import ImportedNames


class Goal(NamedTuple):
    """What a rule looks for."""

    is_target: Callable[[str], bool]
    """This tells by a package's import path whether the rule protects it."""
    is_transitive: bool
    key: str = ""
    """If it is given, goals with the same key have the same targets, in any run."""


class FileKinds(IntEnum):
    """The files of a package that count for one step of a chain. A number is quick to hash."""

    PRODUCTION = auto()
    """Those that the run judges, less the tests."""
    WITH_TESTS = auto()
    IMPORTED = auto()
    """All that an importer gets, even those that the run leaves out. Later steps use these."""


class RuleGraph(ABC):
    """The graph that a rule judges in one build. Each package is read when it is first asked for.

    A chain may start in a test file, but goes on only through code that importers get.
    """

    def __init__(self, program: Program, index: PackageIndex, build: Target | None = None) -> None:
        """`build` is one of the program's builds. By default, all its files count."""
        self.program, self._index, self.search = program, index, BuildSearch(program)
        self.build = build or self.search.every
        self.platform = program.selection.target.platform
        self._imports: dict[tuple[Package, FileKinds], dict[str, str]] = {}
        self._replaced = cache(self._find_replaced)

    @abstractmethod
    def package_of(self, node: str) -> str:
        """Return what a rule's groups know a node by, which is mostly its package's path."""

    @abstractmethod
    def steps(self, packages: Iterable[Package], files: FileKinds, goal: Goal) -> Successors:
        """Return the nodes of these packages, each with what it depends on.

        Steps that cannot lead to the goal may be left out.
        """

    @abstractmethod
    def sites(self, source: str, target: str, files: FileKinds) -> list[Site]:
        """Return the sites at which one node depends on another."""

    @abstractmethod
    def names(self, source: str, target: str, files: FileKinds) -> list[tuple[str, Site]]:
        """Return each full id that is used through a dependency, with the site of its use."""

    def selected(self, path: str) -> Package | None:
        """Return the package with this path, if it has a selected file in the program."""
        return self._selected.get(path)

    @cached_property
    def _selected(self) -> dict[str, Package]:
        return {package.path: package for package in self.program.packages}

    def home_of(self, node: str) -> str:
        """Return the package that a map shows a node in."""
        return self.package_of(node)

    def last_steps(self, nodes: Iterable[str]) -> Successors:
        """Return more steps of nodes that chains go through. No chain goes on after these."""
        return {}

    def showing_unread_code(self, sources: Collection[str], files: FileKinds) -> set[str]:
        """Return the nodes that files which are not read may give more first steps."""
        return set()

    def is_in_all_builds(self, source: str, target: str, files: FileKinds) -> bool:
        return any(self.search.is_in_all(site.file) for site in self.sites(source, target, files))

    def is_excused(
        self, source: str, target: str, files: FileKinds, globs: Collection[str]
    ) -> bool:
        """Tell whether a dependency is used for nothing but the names that the globs match."""
        start = f"{self.package_of(target)}."
        # Finding the names takes parsing, so first rule out what no glob could match.
        fixed = (glob.replace("?", "*").replace("[", "*").partition("*")[0] for glob in globs)
        if not any(start.startswith(text) or text.startswith(start) for text in fixed):
            return False
        used = {name for name, _ in self.names(source, target, files)}
        return bool(used) and all(matches_any(name, globs) for name in used)

    def spellings(self, source: str, files: FileKinds) -> dict[str, set[str]]:
        """Return the paths by which a node's package imports each package."""
        found = defaultdict(set)
        for package in self._packages_of(self.package_of(source), files):
            for written, path in self._resolved(package, files).items():
                found[path].add(path if written.startswith(".") else written)
        return found

    def own_package(self, path: str) -> Package | None:
        """Return one of the project's packages, even if it lies outside the selection.

        That includes folders such as `_gen` and `testdata`, which Go skips unless imported.
        """
        if (package := self.selected(path)) or (folder := self._index.folder_of(path)) is None:
            return package
        if not (package := self.program.packages_in(folder)[0]).files:
            self._report_if_unreadable(folder)
        return package

    def _report_if_unreadable(self, folder: str) -> None:
        """A package may look absent because it is in a submodule that is not checked out."""
        program = self.program
        for above in reversed([*ancestors(folder)]):
            if program.selection.excludes(above):
                return
            try:
                program.project.list(above)
            except (FileNotFoundError, NotADirectoryError, ValueError):
                return
            except OSError as error:
                program.log.unread(above, unreadable(error))
                return

    def is_partly_unread(self, path: str) -> bool:
        """Tell whether this is an own package in which a chain ends for lack of files."""
        package = self.own_package(path)
        return bool(package and not package.files)

    def warn_if_absent(self, package: Package) -> None:
        """Say that a chain could not be followed through a package that has no files."""
        if not (package.files or self.program.selection.excludes(package.folder)):
            message = (
                "this package is imported but has no Go files in this build, so rules cannot "
                "follow its imports; generate it before the check, or leave it out with --exclude"
            )
            self.program.log.warn("absent-package", message, package.folder)

    def files(self, package: Package, files: FileKinds) -> list[SourceFile]:
        """Return the files that count."""
        found = package.files
        if self.build is not self.search.every:
            has, build = self.search.has, self.build
            found = [f for f in found if f.condition is ALWAYS or has(build, f.condition)]
        if files is not FileKinds.IMPORTED:
            found = [file for file in found if file.selected or self._is_kept(file)]
        if files is not FileKinds.WITH_TESTS and self.program.selection.tests:
            found = [file for file in found if not is_test_file(file.path)]
        return found

    def _is_kept(self, file: SourceFile) -> bool:
        return file.selected or self.program.selection.keeps(file.path, file.facts)

    def _packages_of(self, path: str, files: FileKinds) -> list[Package]:
        """Return a package, and its `_test` package if tests count."""
        package = self.own_package(path)
        assert package
        tests = self.selected(f"{path}_test") if files is FileKinds.WITH_TESTS else None
        return [package, tests] if tests and tests.folder == package.folder else [package]

    def _resolved(self, package: Package, files: FileKinds) -> dict[str, str]:
        """Map each import as it is written to the id of its package, which may differ."""
        if (package, files) not in self._imports:
            known = self.program.dependencies.get(package, {})
            self._imports[package, files] = {
                path: known[path].path if path in known else self._unselected_id(path, package)
                for path in self._written(package, files)
            }
        return self._imports[package, files]

    def _written(self, package: Package, files: FileKinds) -> set[str]:
        counted = self.files(package, files)
        unselected = [file for file in counted if not file.selected]
        if not unselected and len(counted) == len(package.files):
            return package.imports
        # A file may be excluded because it is broken. The imports that were found still count.
        for file in filter(self._is_kept, unselected):
            for problem in file.facts.problems:
                self.program.log.unread(file.path, problem)
        return {found.path for file in counted for found in file.facts.imports} - {"C"}

    def _unselected_id(self, path: str, importer: Package) -> str:
        if path.startswith("."):
            return self.program.imported(path, importer).path
        return self._replaced(path, self.program.modules.import_root(importer.folder))

    def _find_replaced(self, path: str, importer: str) -> str:
        """A `replace` in go.mod can lead to a folder of the project that has another path."""
        modules = self.program.modules
        folder = modules.folder_of(path, importer)
        if folder is None:
            return modules.unambiguous_path(path, importer)
        return modules.import_path(folder)


class ImportGraph(RuleGraph):
    """Nodes are packages, and edges are imports. `x_test` is part of the node `x`."""

    @cached_property
    def _names(self) -> "ImportedNames":
        from godeps.golang.usage.imported_names import ImportedNames

        return ImportedNames(self.program)

    def package_of(self, node: str) -> str:
        return node

    def steps(self, packages: Iterable[Package], files: FileKinds, goal: Goal) -> Successors:
        found: dict[str, set[str]] = defaultdict(set)
        for package in packages:
            node = self._index.tested(package.path)
            found[node].update(self._resolved(package, files).values())
            found[node].discard(node)
        return dict(found)

    def sites(self, source: str, target: str, files: FileKinds) -> list[Site]:
        return [
            Site(self.program.project.shown(file.path), found.line, "import", None)
            for package in self._packages_of(source, files)
            for path, file, found in self._imports_of(package, files)
            if path == target
        ]

    def names(self, source: str, target: str, files: FileKinds) -> list[tuple[str, Site]]:
        uses = []
        for package in self._packages_of(source, files):
            imports = self._imports_of(package, files)
            uses += self._names.of(package, [(f, i.path) for p, f, i in imports if p == target])
        return uses

    def ways(self, source: str, files: FileKinds) -> Iterator[tuple[str, Package, SourceFile]]:
        """Yield what each file of a node imports."""
        for package in self._packages_of(source, files):
            yield from ((path, package, file) for path, file, _ in self._imports_of(package, files))

    def _imports_of(
        self, package: Package, files: FileKinds
    ) -> list[tuple[str, SourceFile, Import]]:
        """Return each import in the files that count, after the id of its package."""
        resolved = self._resolved(package, files)
        return [
            (resolved[found.path], file, found)
            for file in self.files(package, files)
            for found in file.facts.imports
            if found.path in resolved
        ]
