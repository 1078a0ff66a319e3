"""The graphs that rules with `uses` or `deny-names` judge: what the code of packages uses."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from godeps.analysis.reachability import Successors
from godeps.architecture.model import Rule
from godeps.architecture.rules.forbidden_symbols import DeniedNames, ForbiddenMembers
from godeps.architecture.rules.graphs import FileKinds, Goal, ImportGraph
from godeps.architecture.rules.groups import known_groups
from godeps.architecture.rules.name_patterns import split_id
from godeps.architecture.rules.used_symbols import SymbolUse, UsedSymbols
from godeps.architecture.selectors.matcher import Matcher
from godeps.golang.build.conditions import ALWAYS
from godeps.golang.build.target import Target
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.graph import Site
from godeps.sources.tree import below, join
from godeps.wording import counted

if TYPE_CHECKING:
    from godeps.golang.check.sought_symbols import Sought

_Uses = dict[str, list[tuple[SymbolUse, Package, SourceFile]]]


class _UseGraph(ImportGraph):
    """Has an edge from a package for each use of a symbol that one rule looks for."""

    def __init__(
        self,
        rule: Rule,
        matcher: Matcher,
        program: Program,
        used: UsedSymbols,
        build: Target | None = None,
    ) -> None:
        super().__init__(program, matcher.index, build)
        self._rule, self._matcher, self._used = rule, matcher, used
        self._uses = cache(self._find_uses)

    @abstractmethod
    def _sought(self, package: Package, files: FileKinds) -> "Sought":
        """Return what to look for in a package."""

    @abstractmethod
    def _target(self, use: SymbolUse) -> str:
        """Return the node that a use leads to."""

    def ways(self, source: str, files: FileKinds) -> Iterator[tuple[str, Package, SourceFile]]:
        for target, uses in self._uses(source, files).items():
            for use, package, file in uses:
                built = SourceFile(
                    file.path, file.facts, file.selected, use.condition, file.is_usual
                )
                yield target, package, built

    def is_in_all_builds(self, source: str, target: str, files: FileKinds) -> bool:
        ways = self.ways(source, files)
        return any(file.condition == ALWAYS for other, _, file in ways if other == target)

    def _use_steps(self, packages: Collection[Package], files: FileKinds) -> dict[str, set[str]]:
        self._used.read(
            (self._sought(p, files), p, file) for p in packages for file in self.files(p, files)
        )
        nodes = {self._index.tested(package.path) for package in packages}
        return {node: set(self._uses(node, files)) for node in nodes}

    def _named_uses(self, source: str, target: str, files: FileKinds) -> list[tuple[str, Site]]:
        found = {(use.id, use.site) for use, _, _ in self._uses(source, files).get(target, ())}
        return sorted(found, key=lambda use: (*use[1][:3], use[0]))

    def _find_uses(self, source: str, files: FileKinds) -> _Uses:
        found: _Uses = defaultdict(list)
        for package in self._packages_of(source, files):
            for file in self.files(package, files):
                for use in self._used.of(self._sought(package, files), package, file):
                    if self.search.has(self.build, use.condition):
                        found[self._target(use)].append((use, package, file))
        found.pop(source, None)
        return found


class MemberGraph(_UseGraph):
    """Nodes are packages. An edge is an import, or the use of a field or method.

    A use leads only to a package that the rule protects, so it is a chain's last step.
    """

    def steps(self, packages: Iterable[Package], files: FileKinds, goal: Goal) -> Successors:
        imports = super().steps(packages := list(packages), files, goal)
        if files is FileKinds.IMPORTED:
            return imports
        return {
            node: its.union(imports[node]) for node, its in self._use_steps(packages, files).items()
        }

    def last_steps(self, nodes: Iterable[str]) -> Successors:
        return self._use_steps([*filter(None, map(self.own_package, nodes))], FileKinds.IMPORTED)

    def sites(self, source: str, target: str, files: FileKinds) -> list[Site]:
        uses = self._named_uses(source, target, files)
        return super().sites(source, target, files) or [site for _, site in uses]

    def names(self, source: str, target: str, files: FileKinds) -> list[tuple[str, Site]]:
        return super().names(source, target, files) + self._named_uses(source, target, files)

    def ways(self, source: str, files: FileKinds) -> Iterator[tuple[str, Package, SourceFile]]:
        yield from ImportGraph.ways(self, source, files)
        yield from super().ways(source, files)

    def spellings(self, source: str, files: FileKinds) -> dict[str, set[str]]:
        """A fork that is used with no import goes by the path that it replaces, too."""
        replaced = {
            path: {join(old, rest) if rest else old}
            for path in self._uses(source, files)
            for old, new in self._index.forks.items()
            if (rest := below(path, new)) is not None
        }
        return replaced | super().spellings(source, files)

    def _sought(self, package: Package, files: FileKinds) -> "Sought":
        # In the middle of a chain, a package stands in for whichever group imports it.
        is_between = files is FileKinds.IMPORTED or self._rule.sources
        groups = known_groups(self._rule, self._matcher).sources
        return _members(self._rule, self._matcher, None if is_between else groups.get(package.path))

    def _target(self, use: SymbolUse) -> str:
        return use.path


class NameGraph(_UseGraph):
    """Edges lead from packages to the denied symbols that they use."""

    def home_of(self, node: str) -> str:
        return node if node in self._index.paths else split_id(node, self._index)[0]

    def steps(self, packages: Iterable[Package], files: FileKinds, goal: Goal) -> Successors:
        steps = self._use_steps(packages := list(packages), files)
        if self.build is self.search.every and (files is FileKinds.WITH_TESTS) == self._rule.tests:
            self._warn_of_unknown_types(packages, files)
        return steps

    def sites(self, source: str, target: str, files: FileKinds) -> list[Site]:
        return [site for _, site in self._named_uses(source, target, files)]

    def names(self, source: str, target: str, files: FileKinds) -> list[tuple[str, Site]]:
        return self._named_uses(source, target, files)

    def spellings(self, source: str, files: FileKinds) -> dict[str, set[str]]:
        return {}

    def _warn_of_unknown_types(self, packages: Iterable[Package], files: FileKinds) -> None:
        """A ban on a method of an absent package misses `db.Where().Raw()`, and must say so."""
        absent = {}
        for name in (name.text for name in self._rule.names if not name.is_negated):
            path, member = split_id(name, self._index)
            if "." in member and not (self._index.is_own(path) or self._index.is_standard(path)):
                absent[member.rpartition(".")[2]] = name
        places = [
            (file.path, line, absent[word])
            for package in (packages if absent else ())
            for file in self.files(package, files)
            for word, line in self._used.unresolved[self._sought(package, files).key, file]
            if word in absent
        ]
        if places:
            path, line, name = min(places)
            message = (
                f"the rule {self._rule.name!r} cannot judge {counted(len(places), 'possible use')} "
                f"on values whose type is not known, such as this one of {name}; "
                "`go mod vendor` settles it"
            )
            self.program.log.warn("unknown-type", message, path, line)

    def _sought(self, package: Package, files: FileKinds) -> "Sought":
        return _names(self._rule, self._matcher)

    def _target(self, use: SymbolUse) -> str:
        return use.id


_members = lru_cache(maxsize=4096)(ForbiddenMembers)
_names = lru_cache(maxsize=64)(DeniedNames)
