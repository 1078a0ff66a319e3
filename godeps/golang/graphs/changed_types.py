"""Builds the graphs of types of two revisions, less the edges that cannot differ between them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from godeps.golang.facts import written_names
from godeps.golang.graphs.type_graph import type_graph
from godeps.golang.load.changed_packages import changed_packages
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.graph import Graph


def changed_type_graphs(
    old: Program, new: Program, kinds: Collection[str], external: str, also: Iterable[str] = ()
) -> tuple[Graph, Graph]:
    """Return graphs that have all own types, and differ in their edges and tangles as whole ones.

    `kinds` must need no checker. The packages in `also` keep their edges in any case.
    """
    changed = changed_packages(old, new)
    among = {*also, *changed, *old.cyclic_packages, *new.cyclic_packages}
    among.update(path for path, _, _ in _resolved_imports(old) ^ _resolved_imports(new))
    before, after = _types(old, changed), _types(new, changed)
    among.update(_users(old, before - after), _users(new, after - before))
    graphs = type_graph(old, kinds, external, among), type_graph(new, kinds, external, among)
    had, has = ({node.id: node for node in graph.nodes} for graph in graphs)
    went, came = [had[k] for k in had if k not in has], [has[k] for k in has if k not in had]
    # An outside type that other packages still name must not be taken for a renamed one.
    outside = {node.package for node in (*went, *came) if node.external} if went and came else ()
    more = {p.path for p in new.packages if outside and _imports_any(new, p, outside)} - among
    if not more:
        return graphs
    among |= more
    return type_graph(old, kinds, external, among), type_graph(new, kinds, external, among)


def _resolved_imports(program: Program) -> set[tuple[str, str, str]]:
    """An edit of go.mod can lead an unchanged import elsewhere."""
    return {
        (package.path, written, target.path)
        for package, targets in program.dependencies.items()
        for written, target in targets.items()
    }


def _types(program: Program, paths: Collection[str]) -> set[tuple[str, str]]:
    return {(p.path, name) for p in program.packages if p.path in paths for name in p.types}


def _users(program: Program, types: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Yield the packages whose declarations may name any of these types of other packages."""
    names = defaultdict(set)
    for path, name in types:
        names[path].add(name)
    for package, targets in program.dependencies.items() if names else ():
        wanted = [names[target.path] for target in targets.values() if target.path in names]
        mentioned = _mentioned(package) if wanted else set()
        if not all(map(mentioned.isdisjoint, wanted)):
            yield package.path


def _mentioned(package: Package) -> set[str]:
    written: set[str] = set()
    for file in package.files:
        for spec in file.facts.types:
            written.update(written_names(spec.mentions), (m[1] for its in spec.terms for m in its))
        for methods in file.facts.methods:
            written.update(written_names(methods.mentions))
    return {name.rpartition(".")[2] for name in written}


def _imports_any(program: Program, package: Package, paths: Collection[str]) -> bool:
    return any(program.path_of_import(path, package)[0] in paths for path in package.imports)
