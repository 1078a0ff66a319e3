"""Resolves any name at the level `symbol`, in the usual order, with no graph of all symbols."""

from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property

from godeps.errors import GodepsError
from godeps.golang.load.declared_names import declared_names
from godeps.golang.search.lazy_graph import LazySymbolGraph
from godeps.graph import Graph, Node
from godeps.query.hints import unknown_name
from godeps.query.package_matching import with_clause_names
from godeps.query.resolver import matching_packages, resolve, resolve_before_nodes
from godeps.query.spellings import is_glob, owner_and_member
from godeps.query.subject import Subject, UnknownNameError
from godeps.query.symbols import find_bare_member, find_symbol, find_type


class SymbolNames:
    """Use it inside `deep_recursion`."""

    def __init__(self, graph: LazySymbolGraph, packages: Graph) -> None:
        """`packages` has the outside ones too."""
        self.graph, self._search = graph, graph.search
        clauses = {package.path: package.name for package in graph.search.program.packages}
        self.packages = with_clause_names(packages, clauses)

    def resolve(self, name: str) -> Subject:
        """A type comes with its members, which follow it. A glob is not understood."""
        if found := self.packages_named(name):
            return _with_nodes(found, self.graph.declared_in(found.packages))
        if not (found := self._declaration(name) or find_bare_member(self._search, name)):
            raise UnknownNameError(unknown_name(self._candidates, name))
        node = self.graph.node(found.ids[0])
        nodes = [node, *self.graph.members(node)]
        self.graph.named.update(each.id for each in nodes)
        if not self.graph.is_shown(node):
            raise GodepsError(f"{node.id} is outside the selection; see --external")
        return _with_nodes(found, nodes)

    def of_types(self, ids: Sequence[str]) -> list[str]:
        """Return the ids of these types and of their members."""
        types = filter(None, (find_type(self._search, self.packages, key) for key in ids))
        nodes = [self.graph.node(found.ids[0]) for found in types]
        return [each.id for node in nodes for each in (node, *self.graph.members(node))]

    def packages_named(self, name: str) -> Subject | None:
        """Return the packages that the name means, without their symbols."""
        found = resolve_before_nodes(self.packages, name)
        if not (found or self._declaration(name)):
            with suppress(UnknownNameError):
                found = resolve(self.packages, name)
        if not found:
            return None
        return Subject((), found.packages or found.ids, found.component)

    def is_surely_no_type(self, name: str) -> bool:
        """Tell, with no graph of types, whether this is a qualified name of some other symbol."""
        owner, _ = owner_and_member(name)
        if not owner or is_glob(name) or resolve_before_nodes(self.packages, name):
            return False
        if any(package.external for package in matching_packages(self.packages, owner)):
            return False
        return bool(find_symbol(self._search, self.packages, name))

    def is_meant_by(self, name: str) -> bool:
        """Tell whether a name that no type has is a symbol's, or most like a symbol's."""
        if self._declaration(name) or find_bare_member(self._search, name):
            return True
        words = {node.name.rpartition(".")[2] for node in self._candidates.nodes}
        closest = get_close_matches(owner_and_member(name)[1], words, n=1, cutoff=0.7)
        packages = self._search.program.packages
        return any(all(word not in package.types for package in packages) for word in closest)

    def _declaration(self, name: str) -> Subject | None:
        search, packages = self._search, self.packages
        return find_symbol(search, packages, name) or find_type(search, packages, name)

    @cached_property
    def _candidates(self) -> Graph:
        """Return a bare node for each declaration, which is enough for a hint."""
        program = self._search.program
        homes = {file: package for package, file in program.selected_files()}
        nodes = (
            Node(id=f"{p.path}.{name}", name=name, package=p.path, package_name=p.name, kind="var")
            for file, names in declared_names(program, homes).items()
            for p in [homes[file]]
            for name in names
        )
        return Graph(nodes=tuple(sorted(nodes, key=lambda n: n.id)), edges=(), level="symbol")


def _with_nodes(found: Subject, nodes: list[Node]) -> Subject:
    return found._replace(ids=tuple(node.id for node in nodes))
