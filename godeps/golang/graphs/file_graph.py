"""Builds the graph of files, from the references among their declarations."""

from collections import defaultdict
from functools import cache

from godeps.golang.check.results import ROLE_MASK, ROLE_NAMES
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.graphs.assembly import Sites, assemble, new_site
from godeps.golang.graphs.symbol_table import SymbolTable, file_of, in_declaration
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.types.model import Symbol, deep_recursion
from godeps.graph import Graph, Node


def file_graph(program: Program, external: str) -> Graph:
    """Build the file level. A name that several files declare leads to each of them."""
    with deep_recursion():
        table = SymbolTable(CheckedProgram(program), external)
        nodes = {own.shown: _file_node(program, own.package, own.file) for own in table.files}
        outside: dict[str, Node] = {}

        @cache
        def files_of(target: Symbol) -> tuple[str, ...]:
            if target in table.declaring:
                return tuple(dict.fromkeys(own.shown for own in table.declaring[target]))
            package = table.checked.sources.in_tree(target.package)
            if package and table.shown_id(target):
                file = file_of(table.checked, table.checked.checker.find(target))
                if file and (node := _file_node(program, package, file)):
                    return (outside.setdefault(node.id, node).id,)
            return ()

        sites: Sites = defaultdict(list)
        for own in table.files:
            source, checked = own.shown, own.checked
            files = [() if source in (found := files_of(t)) else found for t in checked.targets]
            for declared in checked.declarations:
                member = f"{declared.receiver}.{declared.name}".removeprefix(".")
                for index, role, holder, line, _ in checked.numbered_uses(declared):
                    for target in files[index]:
                        if checked.targets[index].member:
                            kind = ROLE_NAMES[role & ROLE_MASK]
                        else:
                            kind, _ = in_declaration(checked.holders[holder])
                        sites[source, target].append(new_site((source, line, kind, member)))
    table.warn_of_unresolved()
    nodes |= {target: outside[target] for _, target in sites if target not in nodes}
    return assemble(program, "file", nodes, sites)


def _file_node(program: Program, package: Package, file: SourceFile) -> Node:
    shown = program.project.shown(file.path)
    return Node(
        id=shown,
        name=shown.rpartition("/")[2],
        package=package.path,
        package_name=package.name,
        kind="file",
        external=not file.selected,
        generated=file.facts.generated,
        file=shown,
        line=1,
    )
