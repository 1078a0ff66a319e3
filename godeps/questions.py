"""Answers questions about symbols, and checks only the code that the answer rests on.

It also decides when a name chooses the level `symbol`, for `why` and for every `--focus`.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from godeps.analysis.flows.chains import BRIEFLY, Goal, call_chain
from godeps.analysis.flows.edges import EdgeSource
from godeps.analysis.flows.walk import flow_edges, walked
from godeps.config import options
from godeps.config.settings import Settings
from godeps.errors import GodepsError
from godeps.extract import edge_kinds, graph_of
from godeps.golang.load.program import Program
from godeps.golang.types.model import deep_recursion
from godeps.graph import LEVELS_OF_SOURCE, Diagnostic, Edge, Graph
from godeps.query.hints import OTHER_LEVEL
from godeps.query.resolver import resolve
from godeps.query.spellings import is_glob, owner_and_member
from godeps.query.subject import Subject, UnknownNameError
from godeps.view_and_style import asks_for_flow

if TYPE_CHECKING:
    from godeps.golang.search.lazy_graph import LazySymbolGraph
    from godeps.query.symbol_names import SymbolNames

_Resolver = Callable[[Graph, str], Subject]

_MOST_TYPES = 50
"""A search that nobody asked for is not begun for a glob that matches more."""
_MOST_PACKAGES = 400
"""Nor is it in a larger program, where one interface can make it load every package."""


class Questions:
    """One program, and the settings of a question about it."""

    def __init__(
        self, program: Program, settings: Settings, build: Callable[[Settings], Graph] | None = None
    ) -> None:
        """`build` gives the whole graph for some settings, if the caller keeps such graphs."""
        self._program, self._build = program, build or partial(graph_of, program)
        self.settings = settings
        self._graphs: dict[str, Graph] = {}

    def whole_graph(self) -> Graph:
        if (level := self.settings[options.LEVEL]) not in self._graphs:
            self._graphs[level] = self._build(self.settings)
        return self._graphs[level]

    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return self._program.log.diagnostics()

    def choose_level(self, names: Sequence[str], is_known: _Resolver) -> None:
        """With no `--level`, choose `symbol` if a name means nothing at the default level.

        `is_known` raises UnknownNameError for such a name.
        """
        if not self.settings.is_given(options.LEVEL):
            with deep_recursion():
                if any(self._needs_symbols(name, is_known, name == names[0]) for name in names):
                    self.settings = self._at_symbols

    def is_lazy(self, names: Sequence[str]) -> bool:
        """Tell whether the question is one about symbols that needs no whole graph."""
        settings = self.settings
        return (
            settings[options.LEVEL] == "symbol"
            and not any(map(_needs_every_node, names))
            and "implements" not in self.kinds
            # These two are refused at this level, by what builds the graph.
            and settings.flags.values.keys().isdisjoint((options.API, options.MEMBERS))
        )

    @property
    def kinds(self) -> tuple[str, ...]:
        """Return the kinds of edges that count at the level `symbol`."""
        return tuple(edge_kinds(self._at_symbols, "symbol"))

    @cached_property
    def symbols(self) -> "LazySymbolGraph":
        """Use it inside `deep_recursion`."""
        from godeps.golang.search.lazy_graph import LazySymbolGraph

        return LazySymbolGraph(self._program, self.kinds, self._at_symbols[options.EXTERNAL])

    def subject(self, name: str) -> Subject:
        """Resolve a name among `symbols`. A type's members follow it, as a package's symbols do."""
        found, graph = self._names.resolve(name), self.symbols
        if not found.ids:
            return found._replace(ids=tuple(node.id for node in graph.declared_in(found.packages)))
        ids = self._with_members(found.ids[0])
        graph.named.update(ids)
        if not graph.is_shown(graph.node(ids[0])):
            raise GodepsError(f"{ids[0]} is outside the selection; see --external")
        return found._replace(ids=ids)

    def own_id(self, name: str) -> str | None:
        """Return the id of the one selected declaration, member or package with this name."""
        if self.settings[options.LEVEL] not in LEVELS_OF_SOURCE or _needs_every_node(name):
            return None
        with suppress(GodepsError), deep_recursion():
            # A field is often named after its type, which may lie in another folder.
            if not (found := self._names.find(name)) and self._is_node(name):
                return None
            found = found or self._names.resolve(name)
            nodes = [self.symbols.search.nodes[key] for key in found.ids]
            homes = [node.package for node in nodes] or found.packages
            is_own = any(package.path in homes for package in self._program.packages)
            if is_own and not (homes[1:] or found.component or name.endswith("...")):
                return (found.ids or found.packages)[0]
        return None

    def calls_between(self, start: Subject, goal: Subject) -> list[Edge] | None:
        """Look briefly for a chain of calls between types or packages of the level `type`.

        Return None if even that would take too long.
        """
        is_wide = any(len(end.ids) > _MOST_TYPES and not end.packages for end in (start, goal))
        if is_wide or len(self._program.packages) > _MOST_PACKAGES:
            return None
        sources, targets = (
            [] if end.packages else self._of_types(end.ids) for end in (start, goal)
        )
        sources += (node.id for node in self.symbols.functions_in(start.packages))
        wanted = Goal(frozenset(targets), frozenset(goal.packages))
        return call_chain(
            self.symbols, sources, wanted, self.kinds, only_calls=True, effort=BRIEFLY
        )

    def loose_calls(self, start: Subject, goal: Goal) -> tuple[list[Edge], EdgeSource]:
        """Look briefly for a chain that also passes interfaces which are not the project's own."""
        from godeps.golang.search.loose_calls import LooseCalls

        source, ahead = LooseCalls(self.symbols), goal._replace(is_only_ahead=True)
        effort = BRIEFLY if len(self._program.packages) <= _MOST_PACKAGES else 0
        chain = call_chain(source, start.ids, ahead, self.kinds, only_calls=True, effort=effort)
        return chain or [], source

    def graph_to_view(self) -> tuple[Graph, list[str]]:
        """Return a graph that holds the view, and notes about names. This may change `settings`."""
        names = self.settings[options.FOCUS]
        self.choose_level(names, resolve)
        if names and self.is_lazy(names) and not self.settings[options.CYCLES]:
            with deep_recursion():
                if all(self._names.resolve(name).ids for name in names):
                    return self._around([self.subject(name) for name in names])
        return self.whole_graph(), []

    @cached_property
    def _at_symbols(self) -> Settings:
        is_chosen = self.settings.is_given(options.LEVEL)
        return self.settings if is_chosen else self.settings.with_flags({options.LEVEL: "symbol"})

    @cached_property
    def _names(self) -> "SymbolNames":
        from godeps.query.symbol_names import SymbolNames

        imports = self._at_symbols.overriding(
            {options.EXTERNAL: "all", options.API: False, options.MEMBERS: "none"}
        )
        return SymbolNames(self.symbols.search, graph_of(self._program, imports, level="package"))

    def _is_node(self, name: str) -> bool:
        with suppress(UnknownNameError):
            return bool(resolve(self.whole_graph(), name))
        return False

    def _with_members(self, node_id: str) -> tuple[str, ...]:
        return node_id, *(member.id for member in self.symbols.members(self.symbols.node(node_id)))

    def _of_types(self, ids: Sequence[str]) -> list[str]:
        types = (node for found in map(self._names.find, ids) if found for node in found.ids)
        return [key for node in types for key in self._with_members(node)]

    def _needs_symbols(self, name: str, is_known: _Resolver, is_first: bool) -> bool:
        owner, word = owner_and_member(name)
        # Most names are those of types, and must not pay for the checker.
        is_unheard_of = word.isidentifier() and all(
            word not in p.types for p in self._program.packages
        )
        if owner and is_unheard_of and self._names.is_surely_no_type(name):
            return True
        try:
            known = is_known(self.whole_graph(), name)
        except UnknownNameError as error:
            if _needs_every_node(name) or self._names.is_meant_by(name):
                return True
            # It is most like a type's name, for which the graph of types has the better hints.
            raise UnknownNameError(str(error).replace(OTHER_LEVEL, "")) from None
        # Nothing leads on from `http.Handler`, so a question starts at the project's `Handler`.
        if is_first and is_unheard_of and not owner and known.is_exact and not known.packages:
            return bool(self._names.find(name))
        return False

    def _around(self, focus: Sequence[Subject]) -> tuple[Graph, list[str]]:
        """Walk as the view will, so that the lazy graph comes to hold all that the view needs."""
        graph = self.symbols
        hidden = {name: name for name in self.settings[options.HIDE]}
        nodes: list[str] = []
        for name in hidden:
            with suppress(GodepsError):  # The view warns of it.
                found = self.subject(name) if not _needs_every_node(name) else Subject(())
                nodes += found.ids
                hidden[name] = found.ids[0] if found.is_exact else name
        # Among few nodes, the names as they were typed could mean something else.
        self.settings = settings = self.settings.overriding(
            {
                options.FOCUS: tuple(found.ids[0] for found in focus),
                options.HIDE: tuple(hidden.values()),
            }
        )
        ids = [key for found in focus for key in found.ids]
        depth, direction = settings[options.DEPTH], settings[options.DIRECTION]
        if asks_for_flow(graph.part(ids), focus, settings):
            flow_edges(graph, ids, depth, direction, outside=settings.is_meant(options.EXTERNAL))
        else:
            self._neighbourhood(ids, depth, direction)
        part = replace(graph.part([*ids, *nodes]), components=self._names.packages.components)
        return part, [found.note for found in focus if found.note]

    def _neighbourhood(self, ids: Collection[str], depth: int, direction: str) -> None:
        graph, kinds = self.symbols, self.kinds
        near = set(ids)
        for way, step, end in ("out", graph.leaving, "target"), ("in", graph.entering, "source"):
            if direction in (way, "both"):
                edges = walked(ids, depth, partial(step, kinds=kinds), end)
                near.update(getattr(edge, end) for edge in edges)
        graph.leaving(sorted(near), kinds)  # A view also has the edges among the far nodes.


def _needs_every_node(name: str) -> bool:
    """Tell whether it is a glob, or a name like `init@main.go`, which no scope holds."""
    return is_glob(name) or "@" in name
