"""The graph that an `api` rule judges: what exported declarations show to importers."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache, cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from godeps.analysis.multimap import multimap
from godeps.analysis.reachability import Successors
from godeps.analysis.search import reached
from godeps.architecture.rules.graphs import FileKinds, Goal, RuleGraph
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.golang.api.stored_edges import stored_edges
from godeps.golang.build.target import Target
from godeps.golang.load.build_search import BuildSearch
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.names.scopes import Scopes
from godeps.golang.stdlib.packages import is_standard_package, standard_paths
from godeps.graph import Site, is_test_file

if TYPE_CHECKING:
    from godeps.golang.api.edges import ApiEdges
    from godeps.golang.check.runs import CheckedProgram


class ExposureGraph(RuleGraph):
    """Nodes are exported declarations, and edges lead to the types that they show to importers."""

    def __init__(
        self, program: Program, index: PackageIndex, scopes: Scopes, build: Target | None
    ) -> None:
        """Declarations are resolved in a program of the one build, since a name may differ."""
        super().__init__(program.in_build(build) if build else program, index)
        self.search, self.build = BuildSearch(program), build or self.build
        self._targets: dict[tuple[str, Goal, bool], dict[str, list[str]]] = {}
        """By package, goal and whether only selected files count, and then by source."""
        self._sites: dict[tuple[str, str, bool], tuple[Site, ...]] = {}
        self._scopes = scopes
        """The checkers of the builds share these, to learn the names of absent packages once."""
        self._leads_to: dict[Goal, dict[Package, bool]] = defaultdict(dict)
        self._edges = cache(self._edges_towards)

    def selected(self, path: str) -> Package | None:
        """Read one folder, since each of a thousand builds may be asked about one package."""
        if (folder := self._index.folders.get(path)) is None or folder not in self.program.folders:
            return None
        named = (package for package in self.program.packages_in(folder) if package.path == path)
        return next((p for p in named if any(file.selected for file in p.files)), None)

    def package_of(self, node: str) -> str:
        return node.rpartition(".")[0]

    def steps(self, packages: Iterable[Package], files: FileKinds, goal: Goal) -> Successors:
        keys = {p: (p.path, goal, self._only_selected(p.path, files)) for p in packages}
        for only in True, False:
            unread = [p for p, key in keys.items() if key[2] is only and key not in self._targets]
            self._targets.update((keys[package], defaultdict(list)) for package in unread)
            unread = self._may_show(unread, goal)
            finder = partial(self._edges, goal)
            edges = stored_edges(self.program, unread, only, goal.key, finder) if unread else ()
            for edge in edges:
                targets = self._targets[self.package_of(edge.source), goal, only]
                targets[edge.source].append(edge.target)
                self._sites[edge.source, edge.target, only] = edge.sites
        return {
            source: [target for target in targets if self.sites(source, target, files)]
            for key in keys.values()
            for source, targets in self._targets[key].items()
        }

    def sites(self, source: str, target: str, files: FileKinds) -> list[Site]:
        sites = self._sites[source, target, self._only_selected(self.package_of(source), files)]
        return [
            site for site in sites if files is FileKinds.WITH_TESTS or not is_test_file(site.file)
        ]

    def names(self, source: str, target: str, files: FileKinds) -> list[tuple[str, Site]]:
        return [(target, site) for site in self.sites(source, target, files)]

    def indirect_sites(self, source: str, target: str) -> list[Site]:
        """Return the lines that lead from a declaration to where the type is written."""
        path, _, name = source.rpartition(".")
        package = self.own_package(path)
        assert package
        return self._edges(Goal(bool, False)).sites_on_the_way(package, name, target)

    def showing_unread_code(self, sources: Collection[str], files: FileKinds) -> set[str]:
        """Return the declarations that may get members or a type from files that are not read."""
        packages = [*filter(None, map(self.selected, sorted({*map(self.package_of, sources)})))]
        imports = self.program.imports
        lacking = [p for p in packages if any(map(self.is_partly_unread, imports[p]))]
        unread = Goal(self.is_partly_unread, is_transitive=False)
        needed = {path for p in self.program.with_imports(*packages) for path in p.imports}
        steps = self.steps(packages, files, unread) if any(map(unread.is_target, needed)) else {}
        left_out = {p.path for p in packages if not all(map(self._is_kept, p.files))}
        # A value such as `other.New()` shows nothing at all while `other` has no files.
        values = self._edges(Goal(bool, False)).values_of_unknown_type(lacking) if lacking else ()
        return {s for s in sources if steps.get(s) or s in values or self.package_of(s) in left_out}

    def _may_show(self, packages: list[Package], goal: Goal) -> list[Package]:
        """Keep those whose imports let their API lead to the goal, which saves typing the rest."""
        known = self._leads_to[goal]
        if new := [package for package in packages if package not in known]:
            closure = list(self.program.with_imports(*new))
            imported = self.program.imported_packages
            importers = multimap((other, p) for p in closure for other in imported(p))
            leading = reached((p for p in closure if self._meets(p, goal)), importers.__getitem__)
            known.update((package, package in leading) for package in closure)
        return [package for package in packages if known[package]]

    def _meets(self, package: Package, goal: Goal) -> bool:
        paths = package.all_imports
        if any(map(goal.is_target, (package.path, *paths))):
            return True
        # What the standard library imports is not followed, so it may show any part of itself.
        return (_has_standard_target(goal) and any(map(is_standard_package, paths))) or (
            goal.is_transitive and any(map(self.is_partly_unread, paths))
        )

    def _only_selected(self, path: str, files: FileKinds) -> bool:
        """A chain goes on through the files that the run leaves out, but starts in none."""
        package = self.selected(path)
        has_all = bool(package and all(file.selected for file in package.files))
        return has_all or files is not FileKinds.IMPORTED

    @cached_property
    def _checked(self) -> "CheckedProgram":
        from godeps.golang.check.runs import CheckedProgram

        return CheckedProgram(self.program, self._scopes)

    def _edges_towards(self, goal: Goal) -> "ApiEdges":
        from godeps.golang.api.edges import ApiEdges

        through = cache(lambda path: bool(self.own_package(path))) if goal.is_transitive else None
        return ApiEdges(self._checked, goal.is_target, through)


@lru_cache(maxsize=16)
def _has_standard_target(goal: Goal) -> bool:
    return any(map(goal.is_target, standard_paths()))
