"""The graphs that rules judge: what packages import, and what their APIs expose."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from godeps.analysis.node_lookup import matches_any
from godeps.analysis.reachability import Successors
from godeps.architecture.package_index import PackageIndex
from godeps.golang.facts import unreadable
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.graph import Site, is_test_file
from godeps.sources.tree import ancestors

if TYPE_CHECKING:
    from godeps.golang.graphs.api import ApiEdges
    from godeps.golang.types.definitions import Definitions


class Goal(NamedTuple):
    """What a rule looks for."""

    is_target: Callable[[str], bool]
    """This tells by a package's import path whether the rule protects it."""
    is_transitive: bool


class RuleGraph(ABC):
    """The graph that a rule judges in one build. Each package is read when it is first asked for.

    A chain may start in a test file, but goes on only through code that importers get.
    """

    def __init__(self, program: Program, index: PackageIndex) -> None:
        self.program, self._index = program, index
        self.platform = program.selection.target.platform
        self.selected = {package.path: package for package in program.packages}

    @abstractmethod
    def package_of(self, node: str) -> str:
        """Return the import path of a node's package."""

    @abstractmethod
    def steps(self, packages: Iterable[Package], tests: bool, goal: Goal) -> Successors:
        """Return the nodes of these packages, each with what it depends on.

        Steps that cannot lead to the goal may be left out.
        """

    @abstractmethod
    def sites(self, source: str, target: str, tests: bool) -> list[Site]:
        """Return the sites at which one node depends on another."""

    @abstractmethod
    def names(self, source: str, target: str, tests: bool) -> list[tuple[str, Site]]:
        """Return each full id that is used through a dependency, with the site of its use."""

    def is_excused(self, source: str, target: str, tests: bool, globs: Collection[str]) -> bool:
        """Tell whether a dependency is used for nothing but the names that the globs match."""
        start = f"{self.package_of(target)}."
        # Finding the names takes parsing, so first rule out what no glob could match.
        fixed = (glob.replace("?", "*").replace("[", "*").partition("*")[0] for glob in globs)
        if not any(start.startswith(text) or text.startswith(start) for text in fixed):
            return False
        used = {name for name, _ in self.names(source, target, tests)}
        return bool(used) and all(matches_any(name, globs) for name in used)

    def own_package(self, path: str) -> Package | None:
        """Return one of the project's packages, even if it lies outside the selection.

        That includes folders such as `_gen` and `testdata`, which Go skips unless imported.
        """
        if path in self.selected or (folder := self._index.folder_of(path)) is None:
            return self.selected.get(path)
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

    @cached_property
    def definitions(self) -> "Definitions":
        from godeps.golang.types.definitions import Definitions

        return Definitions(self.program)

    def is_partly_unread(self, path: str) -> bool:
        """Tell whether this is an own package whose files are left out, or not yet generated."""
        if not (package := self.own_package(path)):
            return False
        return not package.files or len(self.files(package, True)) < len(package.files)

    def warn_if_absent(self, package: Package) -> None:
        """Say that a chain could not be followed through a package that has no files."""
        if not (package.files or self.program.selection.excludes(package.folder)):
            message = (
                "this package is imported but has no Go files in this build, so rules cannot "
                "follow its imports; generate it before the check, or leave it out with --exclude"
            )
            self.program.log.warn("absent-package", message, package.folder)

    def files(self, package: Package, tests: bool) -> list[SourceFile]:
        """Return the files that count. Outside the selection, exclusions still hold."""
        keeps = self.program.selection.keeps
        return [
            file
            for file in package.files
            if (file.selected or keeps(file.path, file.facts))
            and (tests or not is_test_file(file.path))
        ]


class ImportGraph(RuleGraph):
    """Nodes are packages, and edges are imports."""

    def __init__(self, program: Program, index: PackageIndex) -> None:
        super().__init__(program, index)
        self._targets: dict[tuple[Package, bool], dict[str, str]] = {}
        self._names: dict[Package, dict[str, list[tuple[str, Site]]]] = {}
        self._replaced = cache(self._find_replaced)

    def package_of(self, node: str) -> str:
        return node

    def steps(self, packages: Iterable[Package], tests: bool, goal: Goal) -> Successors:
        return {package.path: self._resolved(package, tests).values() for package in packages}

    def sites(self, source: str, target: str, tests: bool) -> list[Site]:
        package = self.own_package(source)
        assert package
        resolved, shown = self._resolved(package, tests), self.program.project.shown
        return [
            Site(shown(file.path), found.line, "import", None)
            for file in self.files(package, tests)
            for found in file.facts.imports
            if resolved.get(found.path) == target
        ]

    def names(self, source: str, target: str, tests: bool) -> list[tuple[str, Site]]:
        from godeps.golang.graphs.imported_names import names_by_import

        package = self.own_package(source)
        assert package
        if package not in self._names:
            self._names[package] = names_by_import(self.program, package)
        written = (path for path, to in self._resolved(package, tests).items() if to == target)
        uses = (use for path in sorted(written) for use in self._names[package].get(path, ()))
        return [(name, site) for name, site in uses if tests or not is_test_file(site.file)]

    def _resolved(self, package: Package, tests: bool) -> dict[str, str]:
        """Map each import as it is written to the id of its package, which may differ."""
        if (package, tests) not in self._targets:
            program = self.program
            known = program.dependencies.get(package, {})
            targets = {
                path: known[path].path if path in known else self._unselected_id(path, package)
                for path in self._written(package, tests)
            }
            self._targets[package, tests] = targets
        return self._targets[package, tests]

    def _written(self, package: Package, tests: bool) -> set[str]:
        program = self.program
        if package in program.imports and (tests or not program.selection.tests):
            return program.imports[package]
        files = self.files(package, tests)
        for file in files:
            for problem in () if file.selected else file.facts.problems:
                program.log.unread(file.path, problem)
        return {found.path for file in files for found in file.facts.imports} - {"C"}

    def _unselected_id(self, path: str, importer: Package) -> str:
        if path.startswith("."):
            return self.program.imported(path, importer).path
        return self._replaced(path, self.program.modules.import_root(importer.folder))

    def _find_replaced(self, path: str, importer: str) -> str:
        """A `replace` in go.mod can lead to a folder of the project that has another path."""
        modules = self.program.modules
        folder = modules.folder_of(path, importer)
        return path if folder is None else modules.import_path(folder)


class ExposureGraph(RuleGraph):
    """Nodes are exported declarations, and edges lead to the types that they show to importers."""

    def __init__(self, program: Program, index: PackageIndex) -> None:
        super().__init__(program, index)
        self._targets: dict[tuple[str, Goal], dict[str, list[str]]] = {}
        """By package and goal, and then by source."""
        self._sites: dict[tuple[str, str], tuple[Site, ...]] = {}
        self._edges = cache(self._edges_towards)

    def package_of(self, node: str) -> str:
        return node.rpartition(".")[0]

    def steps(self, packages: Iterable[Package], tests: bool, goal: Goal) -> Successors:
        wanted = list(packages)
        unread = [package for package in wanted if (package.path, goal) not in self._targets]
        self._targets.update(((package.path, goal), defaultdict(list)) for package in unread)
        for edge in self._edges(goal).of(unread) if unread else ():
            self._targets[self.package_of(edge.source), goal][edge.source].append(edge.target)
            self._sites[edge.source, edge.target] = edge.sites
        return {
            source: [target for target in targets if self.sites(source, target, tests)]
            for package in wanted
            for source, targets in self._targets[package.path, goal].items()
        }

    def sites(self, source: str, target: str, tests: bool) -> list[Site]:
        sites = self._sites[source, target]
        return [site for site in sites if tests or not is_test_file(site.file)]

    def names(self, source: str, target: str, tests: bool) -> list[tuple[str, Site]]:
        return [(target, site) for site in self.sites(source, target, tests)]

    def indirect_sites(self, source: str, target: str) -> list[Site]:
        """Return the lines that lead from a declaration to where the type is written."""
        path, _, name = source.rpartition(".")
        package = self.own_package(path)
        assert package
        defined = definition, env = self.definitions.in_package(package)[name]
        assert env.file
        start = Site(self.program.project.shown(env.file.path), definition.line, "type", None)
        return [start, *self._edges(Goal(bool, False)).sites_on_the_way(defined, target)]

    def showing_unread_code(self, sources: Collection[str], tests: bool) -> set[str]:
        """Return the declarations that may get members or a type from files that were left out."""
        paths = self.selected.keys() & set(map(self.package_of, sources))
        packages = [self.selected[path] for path in sorted(paths)]
        steps = self.steps(packages, tests, Goal(self.is_partly_unread, is_transitive=False))
        # A value such as `other.New()` shows nothing at all once `other` is left out.
        values = {
            f"{package.path}.{name}"
            for package in packages
            if any(map(self.is_partly_unread, self.program.imports[package]))
            for name, (definition, _) in self.definitions.in_package(package).items()
            if definition.keyword in ("var", "const")
        }
        return {source for source in sources if steps.get(source) or source in values}

    def _edges_towards(self, goal: Goal) -> "ApiEdges":
        from godeps.golang.graphs.api import ApiEdges

        def is_end(path: str) -> bool:
            """A chain into a package with unread files leaves its source undecided."""
            return goal.is_target(path) or (goal.is_transitive and self.is_partly_unread(path))

        through = cache(lambda path: bool(self.own_package(path))) if goal.is_transitive else None
        return ApiEdges(self.definitions, cache(is_end), through)
