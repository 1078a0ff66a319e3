"""The graph of symbols, of which only the part that a search asks for is ever worked out."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache

from godeps.analysis.flows.edges import of_kinds
from godeps.golang.check.files import Extent
from godeps.golang.graphs.assembly import is_shown
from godeps.golang.graphs.symbol_graph import dispatch_site, nodes_and_sites
from godeps.golang.graphs.symbol_table import SymbolTable
from godeps.golang.load.program import Program
from godeps.golang.search.symbols import SymbolSearch
from godeps.golang.types.lookup import own_members
from godeps.golang.types.model import Func, Symbol, TypeName
from godeps.graph import Edge, Graph, Node

_ByNode = dict[str, list[Edge]]


class LazySymbolGraph:
    """An `EdgeSource` for one build. Use it inside `deep_recursion`."""

    def __init__(self, program: Program, kinds: Collection[str], external: str) -> None:
        self.search = search = SymbolSearch(program)
        self._kinds, self._external = frozenset(kinds), external
        self._from: _ByNode = {}
        self._to: _ByNode = {}
        self._implementations = cache(search.implementations)
        self._interface_methods = cache(search.interface_methods)
        self.named: set[str] = set()
        """The user has named these outside symbols, so `--external modules` does not hide them."""
        self._given: dict[tuple[str, str], Edge] = {}

    def node(self, node_id: str) -> Node:
        return self.search.nodes[node_id]

    def leaving(self, ids: Collection[str], kinds: Collection[str]) -> list[Edge]:
        edges = self._uses(ids, self._from, self.search.edges_from, "source")
        for node in self._methods(ids, kinds):
            found = () if node.external else self._implementations(node)
            edges += (_dispatch(node, other) for other in found)
        return self._give(edges, kinds)

    def entering(self, ids: Collection[str], kinds: Collection[str]) -> list[Edge]:
        edges = self._uses(ids, self._to, self._edges_to, "target")
        for node in self._methods(ids, kinds):
            found = self._interface_methods(node)
            edges += (_dispatch(other, node) for other in found if not other.external)
        return self._give(edges, kinds)

    def part(self, ids: Iterable[str]) -> Graph:
        """Return the edges that have been asked for so far, with their ends and these nodes."""
        ends = {end for pair in self._given for end in pair}.union(ids)
        return Graph(
            nodes=tuple(map(self.node, sorted(ends))),
            edges=tuple(self._given[pair] for pair in sorted(self._given)),
            diagnostics=self.search.program.log.diagnostics(),
            level="symbol",
        )

    def members(self, node: Node) -> list[Node]:
        """Return the fields and methods that a type declares itself."""
        symbol = self.search.symbol(node)
        found = self.search.checked.checker.find(symbol)
        members = own_members(found.type()).values() if isinstance(found, TypeName) else ()
        own = (m.symbol for m in members if m.symbol and m.symbol[:2] == symbol[:2])
        nodes = sorted(map(self.search.node, own), key=lambda member: member.id)
        return [member for member in nodes if member.external == node.external]

    def declared_in(self, paths: Collection[str]) -> list[Node]:
        """Return the nodes of the selected packages with these paths."""
        search, found = self.search, dict[str, Node]()
        for package in (p for p in search.program.packages if p.path in paths):
            scope = search.checked.scope(package)
            for node in (search.node(Symbol(scope.key, *name)) for name in scope.declared):
                found[node.id] = node
                found |= {m.id: m for m in self.members(node)}
            # No scope holds `init` and `_`.
            files = [(package, file) for file in package.files if file.selected]
            table = SymbolTable(search.checked, "all", Extent(named=frozenset({"init"})), files)
            found |= nodes_and_sites(table, ())[0]
        search.nodes.update(found)
        return [node for _, node in sorted(found.items()) if not node.external]

    def functions_in(self, paths: Collection[str]) -> list[Node]:
        """Return those of `declared_in` that have a name and a body. This parses no type."""
        checked = self.search.checked
        scopes = (checked.scope(p) for p in checked.program.packages if p.path in paths)
        declared = (found[0] for scope in scopes for found in scope.declared.values())
        return [self.search.node(f.symbol) for f in declared if isinstance(f, Func) and f.symbol]

    def is_shown(self, node: Node) -> bool:
        """Tell whether `--external` lets the graph have this node."""
        if not node.external or self._external == "all":
            return True
        if node.id in self.named and self._external == "modules":
            return True
        _, is_standard = self.search.checked.sources.identify(self.search.symbol(node).package)
        return is_shown(is_standard, self._external)

    def _uses(
        self,
        ids: Collection[str],
        known: _ByNode,
        find: Callable[[list[Node]], Iterable[Edge]],
        end: str,
    ) -> list[Edge]:
        if new := [self.node(key) for key in ids if key not in known]:
            known |= {node.id: [] for node in new}
            for edge in find(new):
                known[getattr(edge, end)].append(edge)
        return [edge for key in ids for edge in known[key]]

    def _edges_to(self, nodes: list[Node]) -> Iterator[Edge]:
        for users in self.search.users(nodes, only_direct=True).values():
            yield from users.direct

    def _methods(self, ids: Collection[str], kinds: Collection[str]) -> list[Node]:
        is_wanted = "dispatch" in self._kinds.intersection(kinds)
        return [node for node in map(self.node, ids) if is_wanted and node.kind == "method"]

    def _give(self, edges: Iterable[Edge], kinds: Collection[str]) -> list[Edge]:
        shown = [e for e in of_kinds(edges, self._kinds) if self.is_shown(self.node(e.target))]
        self._given |= {(edge.source, edge.target): edge for edge in shown}
        return list(of_kinds(shown, kinds))


def _dispatch(listed: Node, implementation: Node) -> Edge:
    return Edge.from_sites(listed.id, implementation.id, [dispatch_site(listed)])
