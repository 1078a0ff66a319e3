"""Builds the model of a package from a loaded program."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from godeps.analysis.cycles.costs import Usage
from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.metrics import dependencies
from godeps.analysis.views import subgraph
from godeps.golang.build.package_names import usual_names
from godeps.golang.build.selection import is_go_file
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.graphs.decl_graph import decl_graph
from godeps.golang.graphs.symbol_table import SymbolTable
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.types.model import deep_recursion
from godeps.golang.usage.edges import count_usage
from godeps.golang.usage.reliance import Reliance
from godeps.graph import Edge, Graph
from godeps.sources.tree import join
from godeps.split.model.member_selections import Selectors
from godeps.split.model.package import PackageModel
from godeps.split.source.declarations import declarations, initialisers, takes_a_test
from godeps.split.source.members import find_members
from godeps.split.source.must_links import must_links


@deep_recursion()
def read_package_model(program: Program, package: Package) -> tuple[PackageModel, Graph]:
    """Return the package's model, and its graph at level `decl`."""
    checked = CheckedProgram(program)
    whole = decl_graph(program, "none", implements=True, shared=checked)
    name_of = {node.id: node.name for node in whole.nodes if node.package == package.path}
    own = subgraph(whole, name_of)
    graph = dependencies(own)
    table, scope, reliance = SymbolTable(checked, "none"), checked.scope(package), Reliance(checked)
    declared = list(declarations(table, package))
    members = find_members(program, package, declared, reliance.tracer)
    used = {name_of[edge.target] for edge in graph.edges}
    lines = Counter[str]()
    for found in declared:
        lines[found.name] += found.lines

    def usage_by_name(edges: Iterable[Edge]) -> dict[Pair, Usage]:
        prefix = f"{package.path}."
        by_id = (replace(e, source=prefix + e.source, target=prefix + e.target) for e in edges)
        usage = count_usage(program, "decl", by_id, reliance)
        return {(name_of[a], name_of[b]): found for (a, b), found in usage.items()}

    model = PackageModel(
        path=package.path,
        name=package.name,
        decls={node.name: node for node in graph.nodes},
        references=tuple(
            replace(e, source=name_of[e.source], target=name_of[e.target]) for e in graph.edges
        ),
        lines={name: lines[name] for name in name_of.values()},
        must_links=tuple(must_links(program, package, declared)),
        implements=tuple(
            (name_of[e.source], name_of[e.target]) for e in own.edges if "implements" in e.kinds
        ),
        declares=members.declared,
        member_uses=tuple(members.uses),
        twin_fields=tuple(members.twin_fields),
        methods=members.methods,
        selectors=Selectors(scope),
        sealed_pairs=tuple(members.sealed_pairs),
        initialisers=tuple(sorted(initialisers(table, package, declared, used))),
        identifiers={
            (d.name, d.declared.name if d.declared.receiver else None): d.identifiers()
            for d in declared
        },
        imports=frozenset(_import_names(program, package)),
        unplanned=tuple(_unplanned(program, package)),
        test_only=frozenset(found.name for found in declared if takes_a_test(table, found)),
        count_usage=usage_by_name,
    )
    return model, graph


def _import_names(program: Program, package: Package) -> Iterator[str]:
    for file in package.files:
        for spec in file.facts.imports:
            home = program.imported(spec.path, package).package
            name = spec.alias or (home and home.name)
            yield from [name] if name else usual_names(spec.path)


def _unplanned(program: Program, package: Package) -> Iterator[str]:
    planned = {file.path for file in package.files if file.selected}
    for name in sorted(filter(is_go_file, program.project.files_in(package.folder))):
        if (path := join(package.folder, name)) not in planned:
            yield program.project.shown(path)
