"""Gives the parts of the graph of symbols that a question needs, without building the rest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from godeps.golang.check.files import Extent
from godeps.golang.check.node_objects import package_of
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sources import absent_key, is_in_tree, standard_key
from godeps.golang.check.spots import word_spots
from godeps.golang.graphs.symbol_graph import nodes_and_sites
from godeps.golang.graphs.symbol_table import SymbolTable, symbol_node
from godeps.golang.load.build_search import BuildSearch
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.names.scopes import Scopes
from godeps.golang.search.candidate_files import CandidateFiles, Files
from godeps.golang.search.interfaces import InterfaceSearch
from godeps.golang.stdlib.packages import is_standard_package
from godeps.golang.types.model import Func, Symbol
from godeps.graph import SYMBOL_KINDS, Edge, Node, Site


@dataclass(frozen=True, order=True)
class Line:
    file: str
    line: int


class Users(NamedTuple):
    """What uses a symbol, or may."""

    direct: list[Edge]
    through_interfaces: list[Edge]
    """These lead to the interface methods that it implements."""
    unresolved: list[Line]
    """These lines have its name on a value of unknown type."""


class _Found(NamedTuple):
    edges: list[Edge]
    unresolved: dict[str, set[Line]]


class SymbolSearch:
    """Searches one program, which may have every build. Use it inside `deep_recursion`."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.nodes: dict[str, Node] = {}
        """This has the ends of every edge that has been given out."""
        self._builds, scopes = BuildSearch(program), Scopes(program)
        self._in_build = cache(lambda build: CheckedProgram(program.in_build(build), scopes))
        self.files = CandidateFiles(program)
        self.checked = self._in_build(program.selection.target)
        self.find, self.doc = self.checked.checker.find, self.checked.checker.doc
        self.interfaces = InterfaceSearch(self.checked, self.files, scopes)

    def node(self, symbol: Symbol) -> Node:
        found = symbol_node(self.checked, symbol)
        return self.nodes.setdefault(found.id, found)

    def symbol(self, node: Node) -> Symbol:
        package = package_of(self.program, node)
        key = self.checked.sources.add(package) if package else self.package_key(node.package)
        return Symbol(key, *node.name.split(".", 0 if _is_nameless(node) else 1))

    def package_key(self, path: str) -> str:
        if package := self.files.imported(path):
            return self.checked.sources.add(package)
        return standard_key(path) if is_standard_package(path) else absent_key(path)

    def edges_from(self, nodes: Iterable[Node]) -> list[Edge]:
        """Return what these use. Only their own declarations are checked."""
        own = {node.id: self.symbol(node) for node in nodes if not node.external}
        files = [pair for symbol in own.values() for pair in self.declaring(symbol)]
        names = {symbol.name.partition("@")[0] for symbol in own.values()}
        names |= {f"{symbol.name}.{symbol.member}" for symbol in own.values() if symbol.member}
        part = Extent(named=frozenset(names))
        return self._check(files, part, lambda source, _: source in own).edges

    def users(
        self, nodes: Collection[Node], only_direct: bool = False, outside: Symbol | None = None
    ) -> dict[str, Users]:
        """Return by id what uses each node. Only the statements that have its name are checked.

        With `only_direct`, the other lists may be incomplete, and far fewer files are needed.
        With `outside`, the methods of that type do not count.
        """
        symbols = {node.id: self.symbol(node) for node in nodes}
        is_method = {key: not only_direct and self._is_method(s) for key, s in symbols.items()}
        named = (node for node in nodes if not (node.owner or _is_nameless(node)))
        files = [pair for node in named for pair in self.files.naming(node.package, node.name)]
        for are_exported in False, True:
            members = [
                s for s in symbols.values() if s.member and s.member[:1].isupper() == are_exported
            ]
            if members:
                packages = self._selecting(members, are_exported, only_direct)
                files += self.files.selecting({symbol.member for symbol in members}, packages)
        methods = {symbol.member for key, symbol in symbols.items() if is_method[key]}

        def is_wanted(_: str, target: str) -> bool:
            owner, _, name = target.rpartition(".")
            return target in symbols or (name in methods and self.interfaces.may_be_one(owner))

        part = Extent(sought=frozenset(symbols.values()), but_members_of=outside)
        found = self._check(files, part, is_wanted)
        by_name: dict[str, dict[str, list[Edge]]] = defaultdict(lambda: defaultdict(list))
        for edge in found.edges:
            by_name[edge.target.rpartition(".")[2]][edge.target].append(edge)
        users = {}
        for key, symbol in symbols.items():
            namesakes = by_name[symbol.member or symbol.name]
            through = [
                edge
                for target, edges in (namesakes.items() if is_method[key] else ())
                if self._may_reach(self.nodes[target], symbol)
                for edge in edges
            ]
            unresolved = sorted(found.unresolved.get(symbol.member, ()))
            users[key] = Users(namesakes.get(key, []), through, unresolved)
        return users

    def unnamed_calls(self, node: Node) -> list[Line]:
        """Return the lines that may call a method through an interface that has no node."""
        symbol, shown = self.symbol(node), self.program.project.shown
        found = self.interfaces.unnamed_calls(symbol) if self._is_method(symbol) else ()
        return sorted({Line(shown(file.path), line) for file, line in found})

    def implementations(self, node: Node) -> list[Node]:
        """Return the methods that a call of an interface's method may reach."""
        symbols = self.interfaces.implementations(self.symbol(node)) if node.owner else ()
        return sorted(map(self.node, symbols), key=lambda found: found.id)

    def interface_methods(self, node: Node) -> list[Node]:
        """Return the methods of the tree's interfaces that a method implements."""
        symbol = self.symbol(node)
        listed = self.interfaces.listing(symbol.member) if self._is_method(symbol) else ()
        found = (one for one in dict.fromkeys(listed) if self.interfaces.may_reach(one, symbol))
        return sorted(map(self.node, found), key=lambda found: found.id)

    def _may_reach(self, wanted: Node, method: Symbol) -> bool:
        return wanted.kind == "method" and self.interfaces.may_reach(self.symbol(wanted), method)

    def _is_method(self, symbol: Symbol) -> bool:
        return bool(symbol.member) and isinstance(self.find(symbol), Func)

    def _selecting(
        self, members: list[Symbol], are_exported: bool, only_direct: bool
    ) -> Iterable[Package] | None:
        """Return the packages that may select these members, or None if any may."""
        # Any file may call a method through an interface.
        is_indirect = are_exported and not only_direct and any(map(self._is_method, members))
        if is_indirect or not all(is_in_tree(symbol.package) for symbol in members):
            return None
        homes = set(filter(None, (self.checked.sources.in_tree(s.package) for s in members)))
        if not are_exported:
            return homes
        unsure = () if only_direct else self.files.with_unknown_types()
        return self.files.with_importers(homes).union(unsure)

    def declaring(self, symbol: Symbol) -> Files:
        """Return the files that declare a symbol. Each build may have its own."""
        if not (package := self.checked.sources.in_tree(symbol.package)):
            return []
        name, _, file_name = symbol.name.partition("@")
        if file_name:
            wanted = f"/{file_name.partition('#')[0]}"
            return [(package, file) for file in package.files if f"/{file.path}".endswith(wanted)]
        declared = self.checked.scope(package).declared
        objects = declared.get((name, symbol.member)) or declared.get((name, "")) or []
        paths = {found.place.file for found in objects if found.place}
        return [(package, file) for file in package.files if file.path in paths and file.selected]

    def _check(
        self,
        files: Files,
        part: Extent,
        is_wanted: Callable[[str, str], bool],
    ) -> _Found:
        sites: dict[tuple[str, str], Counter[Site]] = defaultdict(Counter)
        unresolved: dict[str, set[Line]] = defaultdict(set)
        for checked, own in self._by_build(files, part.sought):
            table = SymbolTable(checked, "all", part, own)
            nodes, found = nodes_and_sites(table, SYMBOL_KINDS)
            for pair, its_sites in found.items():
                if is_wanted(*pair):
                    self._note_ends(pair, nodes, table)
                    # Another build may have given the same sites. One line may have several.
                    sites[pair] |= Counter(its_sites)
            for file in table.files:
                for declared in file.checked.declarations:
                    for name, line, _ in declared.unresolved:
                        unresolved[name].add(Line(file.shown, line))
        edges = [Edge.from_sites(*pair, sites[pair].elements()) for pair in sorted(sites)]
        return _Found(edges, unresolved)

    def _note_ends(self, ids: Iterable[str], nodes: dict[str, Node], table: SymbolTable) -> None:
        for key in ids:
            if key not in self.nodes:
                self.nodes[key] = nodes.get(key) or symbol_node(table.checked, table.outside[key])

    def _by_build(
        self, files: Files, sought: Collection[Symbol]
    ) -> Iterator[tuple[CheckedProgram, Files]]:
        """Check each file in a build that compiles it, since its names may mean more in another."""
        builds, files = self._builds, list(dict.fromkeys(files))
        if builds.every == builds.usual:
            yield self.checked, files
            return
        # A file that all builds share may reach a symbol in only some: those that declare it,
        # or in which its package names the symbol's type.
        packages = dict.fromkeys(package for package, _ in files)
        declaring = (self.declaring(symbol) for symbol in sought)
        unusual = [p for its in declaring if not any(f.is_usual for _, f in its) for p in its]
        everywhere = {package.path for package in packages}
        own = {build: everywhere for build, paths in builds.covering(unusual).items() if paths}
        owners = {symbol.name.encode() for symbol in sought if symbol.member}
        naming = [
            (package, file)
            for package in (packages if owners else ())
            for file in package.files
            if not file.is_usual and word_spots(owners, self.files.read(file))
        ]
        for build, paths in builds.covering([*files, *naming], own).items():
            wanted = {
                file.path: package
                for package, file in files
                if (build == builds.usual or package.path in paths)
                and builds.has(build, file.condition)
            }
            if wanted:
                checked = self._in_build(build)
                yield checked, list(_files_in(checked.program, wanted))


def _files_in(program: Program, wanted: dict[str, Package]) -> Files:
    """Return the files with these paths as the program of one build has them."""
    folders = dict.fromkeys(package.folder for package in wanted.values())
    packages = (package for folder in folders for package in program.packages_in(folder))
    return [(p, file) for p in packages for file in p.files if file.path in wanted]


def _is_nameless(node: Node) -> bool:
    """Tell whether it is `_` or an `init` function, whose name holds that of its file."""
    return "@" in node.name
