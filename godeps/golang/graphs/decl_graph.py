"""Builds the graph of package-level declarations, from all the references among them."""

from collections import defaultdict
from operator import itemgetter

from godeps.golang.check.results import ROLE_MASK, ROLE_NAMES
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.graphs.assembly import Sites, assemble, new_site
from godeps.golang.graphs.implements import implements_sites
from godeps.golang.graphs.symbol_table import SymbolTable, in_declaration
from godeps.golang.load.program import Program
from godeps.golang.types.model import deep_recursion
from godeps.graph import Graph, Node


def decl_graph(
    program: Program, external: str, implements: bool = False, shared: CheckedProgram | None = None
) -> Graph:
    """Build the decl level."""
    with deep_recursion():
        table = SymbolTable(shared or CheckedProgram(program), external)
        nodes: dict[str, Node] = {}
        sites: Sites = defaultdict(list)
        for own in table.files:
            shown, checked = own.shown, own.checked
            ids = [table.shown_id((key, name, "")) for key, name, _ in checked.targets]
            are_members = [bool(target.member) for target in checked.targets]
            holders = [in_declaration(holder) for holder in checked.holders]
            for name, declared in table.named(own):
                source = f"{own.package.path}.{name}"
                if not declared.receiver and source not in nodes:
                    nodes[source] = own.node(name, declared.kind, declared.line)
                for index, role, holder, line, _ in checked.numbered_uses(declared):
                    if (target := ids[index]) and target != source:
                        kind, member = holders[holder]
                        kind = ROLE_NAMES[role & ROLE_MASK] if are_members[index] else kind
                        sites[source, target].append(new_site((shown, line, kind, member)))
        add_outside_nodes(table, nodes, sites)
        if implements:
            implements_edges(table, nodes, sites)
    table.warn_of_unresolved()
    return assemble(program, "decl", nodes, sites)


def add_outside_nodes(table: SymbolTable, nodes: dict[str, Node], sites: Sites) -> None:
    """Add the symbols from outside the selection that an edge leads to."""
    wanted = table.outside.keys() - nodes.keys()
    nodes |= table.outside_nodes(wanted.intersection(map(itemgetter(1), sites)))


def implements_edges(table: SymbolTable, nodes: dict[str, Node], sites: Sites) -> None:
    """Add the edges to the interfaces that are selected or among the nodes."""
    not_types = {
        key
        for key, symbol in table.outside.items()
        if key in nodes and nodes[key].kind == "unknown" and symbol not in table.used_as_types
    }
    among = (node for key, node in nodes.items() if key not in not_types)
    for source, interface, site in implements_sites(table.checked, among):
        sites[source, interface].append(site)
