"""Builds the component level, whose edges are the imports between components."""

from collections import defaultdict
from collections.abc import Iterator

from godeps.analysis.views import group_edges
from godeps.architecture.components.lazy import Components
from godeps.golang.graphs.import_graphs import package_graph
from godeps.golang.load.program import Program
from godeps.graph import Graph, Node
from godeps.sources.tree import below
from godeps.wording import shared_folder


def component_graph(program: Program, components: Components, external: str = "all") -> Graph:
    """Roll the packages up. One from outside the selection shows only in a declared component."""
    shows_outside = components.declared and external != "none"
    packages = package_graph(program, "all" if shows_outside else "none")
    members, unplaced = defaultdict(list), set(_imports_within_twin_modules(program))
    for node in packages.nodes:
        is_declared = node.id not in unplaced and components.get(node.id) in components.declared
        if is_declared or not node.external:
            members[components[node.id]].append(node)
    name_of = {node.id: name for name, nodes in members.items() for node in nodes}
    return Graph(
        nodes=tuple(_node(name, members[name]) for name in sorted(members)),
        edges=group_edges((e for e in packages.edges if e.target in name_of), name_of),
        diagnostics=program.log.diagnostics(),
        level="component",
        components=components,
    )


def _imports_within_twin_modules(program: Program) -> Iterator[str]:
    """Where two modules declare one path, that of an absent package does not tell its folder."""
    modules = program.modules
    for package, paths in program.imports.items():
        if modules.declared_path(package.folder) and (own := modules.own_module(package.folder)):
            yield from (path for path in paths if below(path, own.prefix) is not None)


def _node(name: str, packages: list[Node]) -> Node:
    """Its package is the path that its members share, and its file that of the main member."""
    own = [node for node in packages if not node.external]
    shared = shared_folder([node.id for node in own or packages])
    namesakes = (node for node in own if node.id.endswith(f"/{name}"))
    main = next((node for node in own if node.id == shared), None) or next(namesakes, None)
    return Node(
        id=name,
        name=name,
        package=shared,
        package_name="",
        kind="component",
        external=not own,
        file=main.file if main else None,
        line=main.line if main else None,
        size=len(packages),
    )
