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
        table.warn_of_unresolved()
        return completed(table, "decl", nodes, sites, implements)


def completed(
    table: SymbolTable, level: str, nodes: dict[str, Node], sites: Sites, implements: bool
) -> Graph:
    """Return the graph, with the outside nodes that edges lead to, and perhaps `implements`."""
    wanted = table.outside.keys() - nodes.keys()
    nodes |= table.outside_nodes(wanted.intersection(map(itemgetter(1), sites)))
    if implements:
        values = {
            key
            for key, symbol in table.outside.items()
            if key in nodes and nodes[key].kind == "unknown" and symbol not in table.used_as_types
        }
        among = (node for key, node in nodes.items() if key not in values)
        for source, interface, site in implements_sites(table.checked, among):
            sites[source, interface].append(site)
    return assemble(table.program, level, nodes, sites)
