"""Adds the calls through interfaces that are not the project's own, which the graph lacks.

Those are the unnamed, the local and the outside ones, such as `http.Handler`. No node of the
project stands for their methods, so an edge leads from the caller straight to an implementation.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, cached_property

from godeps.golang.check.sources import key_of
from godeps.golang.check.traces import Tracer
from godeps.golang.load.declared_names import declared_names
from godeps.golang.search.lazy_graph import LazySymbolGraph
from godeps.golang.types.model import Func, Symbol, Type
from godeps.graph import Edge, Node, Site


class LooseCalls:
    """An `EdgeSource` for a search that only goes forward. Use it inside `deep_recursion`."""

    def __init__(self, graph: LazySymbolGraph) -> None:
        self._graph, self._search = graph, graph.search
        self.node, self.entering = graph.node, graph.entering
        self._tracer = Tracer(graph.search.checked.checker)
        self._from, self._reached = cache(self._edges_from), cache(self._implementations)

    def leaving(self, ids: Collection[str], kinds: Collection[str]) -> list[Edge]:
        own = (node for node in map(self.node, ids) if "dispatch" in kinds and not node.external)
        return self._graph.leaving(ids, kinds) + [edge for node in own for edge in self._from(node)]

    def _edges_from(self, node: Node) -> list[Edge]:
        sites: dict[str, Site] = {}
        for interface, listed, site in self._calls(self._search.symbol(node)):
            for target in self._reached(interface, listed):
                sites.setdefault(target.id, site)
        sites.pop(node.id, None)
        return [Edge.from_sites(node.id, target, [site]) for target, site in sorted(sites.items())]

    def _calls(self, symbol: Symbol) -> Iterator[tuple[Type, Func, Site]]:
        search = self._search
        for package, file in search.declaring(symbol):
            loaded = search.checked.checker.files(key_of(package))[file.path]
            shown = search.program.project.shown(file.path)
            for declared, found in loaded.declarations:
                if found.symbol != symbol or not isinstance(found, Func):
                    continue
                for selected, line in self._tracer.whole(loaded, declared).trace.selections:
                    listed = selected.member
                    is_foreign = not listed.symbol or search.node(listed.symbol).external
                    if isinstance(listed, Func) and is_foreign:
                        yield selected.holder.type, listed, Site(shown, line, "dispatch", None)

    def _implementations(self, interface: Type, listed: Func) -> list[Node]:
        reaches = self._search.interfaces.reaches
        methods = self._methods.get(listed.name, ())
        return [self._search.node(one) for one in methods if reaches(interface, listed, one)]

    @cached_property
    def _methods(self) -> dict[str, list[Symbol]]:
        program, found = self._search.program, defaultdict(list)
        homes = {file: package for package, file in program.selected_files()}
        for file, names in declared_names(program, homes).items():
            for owner, _, name in (each.rpartition(".") for each in names if "." in each):
                found[name].append(Symbol(key_of(homes[file]), owner, name))
        return found
