"""Builds the graph of symbols: declarations, fields and methods, with calls, reads and writes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial

from godeps.golang.check.checker import Checker
from godeps.golang.check.dispatch import dispatches
from godeps.golang.check.results import (
    AS_TYPE,
    MAY_BE_TYPE,
    ROLE_MASK,
    ROLE_NAMES,
    CheckedDeclaration,
)
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sources import key_of
from godeps.golang.graphs.assembly import Sites, new_site
from godeps.golang.graphs.decl_graph import completed
from godeps.golang.graphs.symbol_table import OwnFile, SymbolFields, SymbolTable
from godeps.golang.load.answers import Answers
from godeps.golang.load.program import Program
from godeps.golang.types.model import TypeName, deep_recursion
from godeps.graph import USE_KINDS, Graph, Node, Site
from godeps.sources.workers import meanwhile

_SYMBOLS_WORTH_A_WORKER = 10_000

_Dispatches = list[tuple[SymbolFields, SymbolFields]]


def symbol_graph(program: Program, kinds: Collection[str], external: str) -> Graph:
    """Build the symbol level, with the edges of these kinds."""
    with deep_recursion():
        table = SymbolTable(CheckedProgram(program), external)
        with _finding_dispatches(table) if "dispatch" in kinds else nullcontext(list) as pairs:
            nodes, sites = nodes_and_sites(table, kinds)
            for source, target in pairs():
                if target_id := table.shown_id(target):
                    node = nodes[table.shown_id(source) or ""]
                    sites[node.id, target_id] = [dispatch_site(node)]
        if not set(kinds).isdisjoint(USE_KINDS):
            table.warn_of_unresolved()
        return completed(table, "symbol", nodes, sites, "implements" in kinds)


def dispatch_site(listed: Node) -> Site:
    """No line makes a dispatch, so its site is where the interface lists the method."""
    return Site(listed.file or "", listed.line or 0, "dispatch", listed.name.rpartition(".")[2])


def nodes_and_sites(table: SymbolTable, kinds: Collection[str]) -> tuple[dict[str, Node], Sites]:
    """Return what the table's files declare, and their uses of these kinds."""
    nodes: dict[str, Node] = {}
    sites: Sites = defaultdict(list)
    wanted = frozenset(kinds)
    for own in table.files:
        ids = list(map(table.shown_id, own.checked.targets))
        for name, declared in table.named(own):
            name = f"{name}.{declared.name}" if declared.receiver else name
            node = own.node(name, declared.kind, declared.line)
            nodes.setdefault(node.id, node)
            for member in declared.members:
                is_abstract = member.kind == "method"
                inner = own.node(f"{name}.{member.name}", member.kind, member.line, is_abstract)
                nodes.setdefault(inner.id, inner)
            _add_sites(table, own, declared, node.id, ids, wanted, sites)
    return nodes, sites


def _add_sites(
    table: SymbolTable,
    own: OwnFile,
    declared: CheckedDeclaration,
    node_id: str,
    ids: list[str | None],
    wanted: Collection[str],
    sites: Sites,
) -> None:
    shown, checked = own.shown, own.checked
    holders = checked.holders
    sharing: dict[str | None, set[str]] = {}
    for found in declared.members:
        sharing.setdefault(found.holder, set()).add(found.name)
    for index, role, holder, line, _ in checked.numbered_uses(declared):
        if not (target := ids[index]):
            continue
        kind, member, _ = holders[holder]
        if role != AS_TYPE and not (
            role & MAY_BE_TYPE and checked.targets[index] in table.used_as_types
        ):
            kind = ROLE_NAMES[role & ROLE_MASK]
        if kind not in wanted:
            continue
        if member in sharing:
            for name in sharing[member]:
                if (source := f"{node_id}.{name}") != target:
                    sites[source, target].append(new_site((shown, line, kind, name)))
        elif target != node_id:
            sites[node_id, target].append(new_site((shown, line, kind, member)))


@contextmanager
def _finding_dispatches(table: SymbolTable) -> Iterator[Callable[[], _Dispatches]]:
    """In a large program, a worker searches while this process gathers the other edges."""
    checked, program = table.checked, table.program
    # The answer rests on the declarations alone, so it outlasts an edit in a function's body.
    outlines = sorted(map(bytes.hex, checked.digests().values())) if program.cache_folder else []
    selected = [file.path for _, file in program.selected_files()]
    answers = Answers(program, {"all": ((), ["dispatches", outlines, selected])})
    if answers.known:
        yield lambda: [(tuple(one), tuple(other)) for one, other in answers.known["all"]]
        return
    checker = checked.checker
    if is_worth_it := program.jobs > 1 and len(table.declaring) >= _SYMBOLS_WORTH_A_WORKER:
        # A worker must not read through this process's connections to git and the cache.
        checked.sources.follow_all_imports()
        checker = Checker(checked.sources.for_workers())
    with meanwhile(partial(_dispatches, table, checker), is_worth_it) as find:

        def keeping() -> _Dispatches:
            found = find()
            answers.add({"all": found}, checked.sources.reached() if outlines else ())
            return found

        yield keeping


def _dispatches(table: SymbolTable, checker: Checker) -> _Dispatches:
    """List each method of a selected interface, with each method that implements it."""
    defined = (
        name
        for package in table.program.packages
        for name in checker.package(key_of(package)).objects.values()
        if isinstance(name, TypeName) and name.symbol in table.declaring and not name.is_alias
    )
    return [
        (source, target)
        for wanted, found in dispatches(defined)
        if (source := wanted.symbol) and (target := found.symbol)
        if source != target and source in table.declaring
    ]
