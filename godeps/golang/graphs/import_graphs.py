"""Builds the graphs whose edges are imports: those of packages, folders and modules."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache

from godeps.analysis.cycles.tangles import tangles
from godeps.golang.graphs.assembly import Sites, assemble, is_shown, new_node, new_site
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.graph import Graph, Node
from godeps.sources.tree import ancestors, below, join

_Endpoints = tuple[Node, Node] | None


def package_graph(program: Program, external: str, among: Collection[str] | None = None) -> Graph:
    """Build the package level. `among` keeps only the selected packages with these paths."""
    packages = [p for p in program.packages if among is None or p.path in among]
    own = {p.path: _node("package", p.path, _first_file(program, p)) for p in packages}
    outside = cache(lambda path: _node("package", path, external=True))

    def endpoints(package: Package, path: str) -> _Endpoints:
        if target := program.dependencies[package].get(path):
            return (own[package.path], own[target.path]) if target.path in own else None
        if external == "none":
            return None
        path, is_standard = program.path_of_import(path, package)
        return (own[package.path], outside(path)) if is_shown(is_standard, external) else None

    return _graph(program, "package", packages, own.values(), endpoints)


def dir_graph(program: Program) -> Graph:
    """Build the dir level, in which an import joins two children of the deepest common folder.

    One node stands for a whole folder among its siblings, and for the folder's own package among
    its subfolders. That makes no false cycle, since one through both roles would pass the node
    twice.
    """

    def node_of(folder: str, package: Package) -> Node:
        return _node("dir", program.modules.import_path(folder) or package.name)

    def endpoints(package: Package, path: str) -> _Endpoints:
        target = program.dependencies[package].get(path)
        if target is None or target.folder == package.folder:
            return None
        one, other = sibling_folders(package.folder, target.folder)
        return node_of(one, package), node_of(other, target)

    own = [node_of(package.folder, package) for package in program.packages]
    return _graph(program, "dir", program.packages, own, endpoints)


def sibling_folders(one: str, other: str) -> tuple[str, str]:
    """Return the children of the deepest common folder that hold two folders, or else itself."""
    common = next(folder for folder in ancestors(one) if below(other, folder) is not None)
    first, second = (join(common, (below(f, common) or "").partition("/")[0]) for f in (one, other))
    return first, second


def module_graph(program: Program, cyclic_only: bool = False) -> Graph:
    """Build the module level. `cyclic_only` leaves out the imports of modules on no cycle."""
    node_of = cache(lambda folder: _module_node(program, folder))
    module_of = {
        package: node_of(program.modules.import_root(package.folder))
        for package in program.packages
    }
    importers = program.packages
    if cyclic_only:
        uses = program.dependencies.items()
        pairs = {
            (module_of[p].id, module_of[t].id) for p, targets in uses for t in targets.values()
        }
        cyclic = {module for tangle in tangles(pairs) for module in tangle}
        importers = [package for package in importers if module_of[package].id in cyclic]

    def endpoints(package: Package, path: str) -> _Endpoints:
        target = program.dependencies[package].get(path)
        return (module_of[package], module_of[target]) if target else None

    return _graph(program, "module", importers, module_of.values(), endpoints)


def _module_node(program: Program, folder: str) -> Node:
    module = program.modules.own_module(folder)
    if module is None:
        return _node("module", program.modules.import_path(program.project.base) or "_")
    path = program.modules.import_path(module.folder) or module.file.module or "_"
    return _node("module", path, program.project.shown(join(module.folder, "go.mod")))


def _graph(
    program: Program,
    level: str,
    importers: Iterable[Package],
    own: Iterable[Node],
    endpoints: Callable[[Package, str], _Endpoints],
) -> Graph:
    nodes = {node.id: node for node in own}
    sites: Sites = defaultdict(list)
    for package in importers:
        edge_of = {}
        for path in sorted(program.imports[package]):
            if (pair := endpoints(package, path)) and pair[0].id != pair[1].id:
                source, target = pair
                nodes.setdefault(source.id, source)
                nodes.setdefault(target.id, target)
                edge_of[path] = sites[source.id, target.id]
        for file in package.files if edge_of else ():
            shown = program.project.shown(file.path)
            for spec in file.facts.imports if file.selected else ():
                if spec.path in edge_of:
                    edge_of[spec.path].append(new_site((shown, spec.line, "import", None)))
    return assemble(program, level, nodes, sites)


def _first_file(program: Program, package: Package) -> str:
    paths = [file.path for file in package.files if file.selected]
    return program.project.shown(next((p for p in paths if p.endswith("/doc.go")), paths[0]))


def _node(kind: str, path: str, file: str | None = None, external: bool = False) -> Node:
    """Return the node for a path. Its last element is the name, and the one before qualifies it."""
    *above, name = path.split("/")
    return new_node(
        id=path,
        name=name,
        package=path,
        package_name=above[-1] if above else "",
        kind=kind,
        external=external,
        file=file,
        line=1 if file else None,
    )
