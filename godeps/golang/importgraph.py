"""Build the graphs that imports make: of packages, of folders and of modules."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from godeps.golang.packages import Package
from godeps.golang.program import Imported, Program
from godeps.graph import Edge, Graph, Node, Site
from godeps.sources.tree import ancestors, below, join, parent

_Ends = tuple[Node, Node] | None


def package_graph(program: Program, external: str) -> Graph:
    own = {p.path: _node("package", p.path, _first_file(program, p)) for p in program.packages}

    def ends(package: Package, imported: Imported) -> _Ends:
        if imported.path in own:
            return own[package.path], own[imported.path]
        if not imported.is_shown(external):
            return None
        return own[package.path], _node("package", imported.path, external=True)

    return _graph(program, "package", list(own.values()), ends)


def dir_graph(program: Program) -> Graph:
    """A folder's own package is its import path; with subfolders, the whole is `<path>/...`."""
    selected = set(program.packages)
    parents = {above for p in selected if p.folder for above in ancestors(parent(p.folder))}

    def side(package: Package, fork: str) -> Node:
        """The child of the fork that holds the package."""
        folder = join(fork, (below(package.folder, fork) or "").partition("/")[0])
        path = program.modules.import_path(folder) or package.name
        return _node("dir", f"{path}/..." if folder != fork and folder in parents else path)

    def ends(package: Package, imported: Imported) -> _Ends:
        target = imported.package
        if target is None or target not in selected or target.folder == package.folder:
            return None
        fork = next(f for f in ancestors(package.folder) if below(target.folder, f) is not None)
        return side(package, fork), side(target, fork)

    return _graph(program, "dir", [side(p, p.folder) for p in program.packages], ends)


def module_graph(program: Program) -> Graph:
    homes = {package: _module_node(program, package) for package in program.packages}

    def ends(package: Package, imported: Imported) -> _Ends:
        target = homes.get(imported.package) if imported.package else None
        return (homes[package], target) if target and target.id != homes[package].id else None

    return _graph(program, "module", list(homes.values()), ends)


def _module_node(program: Program, package: Package) -> Node:
    module = program.modules.own_module(package.folder)
    if module is None:
        return _node("module", program.modules.import_path(program.project.base) or "_")
    path = program.modules.import_path(module.folder) or module.file.module or "_"
    return _node("module", path, program.project.shown(join(module.folder, "go.mod")))


def _graph(
    program: Program, level: str, own: list[Node], ends: Callable[[Package, Imported], _Ends]
) -> Graph:
    nodes = {node.id: node for node in own}
    sites: dict[tuple[str, str], list[Site]] = defaultdict(list)
    for package, imported, imports in _imports(program):
        if pair := ends(package, imported):
            source, target = (nodes.setdefault(node.id, node).id for node in pair)
            sites[source, target] += imports
    return Graph(
        nodes=tuple(nodes[key] for key in sorted(nodes)),
        edges=tuple(Edge.from_sites(*pair, sites[pair]) for pair in sorted(sites)),
        diagnostics=program.log.diagnostics(),
        level=level,
    )


def _imports(program: Program) -> Iterator[tuple[Package, Imported, list[Site]]]:
    for package in program.packages:
        sites = defaultdict(list)
        for file in package.files:
            shown = program.project.shown(file.path)
            for found in file.facts.imports if file.selected else ():
                sites[found.path].append(Site(shown, found.line, "import", None))
        for path, imports in sites.items():
            if path != "C" and (imported := program.imported(path, package)).path != package.path:
                yield package, imported, imports


def _first_file(program: Program, package: Package) -> str:
    paths = [file.path for file in package.files if file.selected]
    return program.project.shown(next((p for p in paths if p.endswith("/doc.go")), paths[0]))


def _node(kind: str, path: str, file: str | None = None, external: bool = False) -> Node:
    """Its name is the path's last element, which the one before it qualifies."""
    package = path.removesuffix("/...")
    *above, name = package.split("/")
    return Node(
        id=path,
        name=name + path[len(package) :],
        package=package,
        package_name=above[-1] if above else "",
        kind=kind,
        external=external,
        file=file,
        line=1 if file else None,
    )
