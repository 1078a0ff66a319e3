"""Gathers what a map shows besides nodes and edges: what each part is, and what the rules say."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from godeps.analysis.cycles.tangles import Pair
from godeps.architecture.component_inference import HOLDERS
from godeps.architecture.components import Components
from godeps.architecture.model import Architecture, Rule
from godeps.architecture.rule_graphs import ExposureGraph, ImportGraph
from godeps.architecture.rule_groups import groups_of
from godeps.architecture.rule_violations import Violations
from godeps.golang.graphs.package_docs import package_synopsis
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.graph import Annotations, Graph, Node
from godeps.sources.tree import below
from godeps.wording import is_version, path_tail, shared_folder

_MOST_CONTENTS = 6


def annotations_of(
    graph: Graph, program: Program, architecture: Architecture, components: Components
) -> Annotations:
    """Describe a graph of packages, folders, modules or components."""
    nodes = {node.id: node for node in graph.nodes}

    def node_of(path: str) -> str | None:
        if graph.level == "component":
            return name if (name := components.get(path)) in nodes else None
        while path and path not in nodes and graph.level != "package":
            path = path.rpartition("/")[0]
        return path if path in nodes else None

    members: dict[str, list[Package]] = defaultdict(list)
    for package in program.packages:
        if node := node_of(package.path):
            members[node].append(package)
    found = Annotations(
        synopses={n: text for n in members if (text := _synopsis(nodes[n], members[n], program))},
        files={node: sum(map(_file_count, packages)) for node, packages in members.items()},
    )
    if graph.level == "component":
        found = found._replace(files={})
    if not architecture.rules:
        return found
    edges = {(edge.source, edge.target) for edge in graph.edges}

    def edge_of(source: str, target: str) -> Pair | None:
        if graph.level == "dir":
            # An import joins two children of the deepest folder that holds both packages.
            depth = len(shared_folder([source, target]).split("/")) + 1
            source, target = ("/".join(path.split("/")[:depth]) for path in (source, target))
        pair = node_of(source) or "", node_of(target) or ""
        return pair if pair in edges else None

    breaches: dict[Pair, set[str]] = defaultdict(set)
    for rule in architecture.rules:
        for start, edge in _breaches(rule, program, components, edge_of):
            if source := node_of(start):
                breaches[edge or (source, source)].add(rule.name)
    listed = ((*pair, " ".join(sorted(breaches[pair]))) for pair in sorted(breaches))
    found = found._replace(breaches=tuple(listed))
    if not (layered := next((rule for rule in architecture.rules if rule.form == "layers"), None)):
        return found
    matcher = components.matcher
    paths = {package.path for package in program.packages} | matcher.index.paths
    layers = defaultdict(set)
    for path, group in groups_of(layered, matcher, paths).sources.items():
        layers[node_of(path)].add(group.layer)
    return found._replace(
        layers=tuple(tuple(s.text for s in item if not s.is_negated) for item in layered.items),
        # A node whose packages lie in several layers belongs in none.
        layer_of={node: min(of) for node, of in layers.items() if node and len(of) == 1},
    )


def _file_count(package: Package) -> int:
    return sum(file.selected for file in package.files)


def _synopsis(node: Node, packages: Sequence[Package], program: Program) -> str:
    """Return what the node's main package says of itself, or else a list of what the node holds.

    Folders that lie beside the one that gives the node its name come first, as nothing else on the
    map tells where they went.
    """
    sentence = ""
    for package in packages:
        files = [program.project.shown(file.path) for file in package.files]
        if package.path == node.package or node.file in files:
            sentence = sentence or package_synopsis(program, package)
    shared = shared_folder([package.path for package in packages])
    namesakes = set(path_tail(node.id).split("+"))
    sizes, beside, mute = Counter[str](), Counter[str](), {*HOLDERS, node.name}
    for package in packages:
        names = (below(package.path, shared) or "").split("/")
        folder = next((name for name in names if name not in mute and not is_version(name)), "")
        sizes[folder] += _file_count(package)
        if namesakes.isdisjoint(names):
            beside[folder] += _file_count(package)
    is_gathered = path_tail(shared) not in namesakes and 0 < beside.total() < sizes.total()
    if is_gathered and "" not in beside:
        others = _largest(beside)
        return f"With {others}{'.' * (not others.endswith('…'))} {sentence}".rstrip()
    for name in "", *namesakes:
        del sizes[name]
    return sentence or (_largest(sizes) if len(sizes) > 1 else "")


def _largest(sizes: Counter[str]) -> str:
    names = sorted(sizes, key=lambda name: (-sizes[name], name))
    return ", ".join(names[:_MOST_CONTENTS]) + ", …" * bool(names[_MOST_CONTENTS:])


def _breaches(
    rule: Rule, program: Program, components: Components, edge_of: Callable[[str, str], Pair | None]
) -> Iterator[tuple[str, Pair | None]]:
    """Yield the source package of each violation, and the first edge of the graph on its chain."""
    matcher = components.matcher
    rule_graph = (ExposureGraph if rule.api else ImportGraph)(program, matcher.index)
    violations = Violations(rule, matcher, rule_graph)

    def edge(step: Pair) -> Pair | None:
        return edge_of(*map(rule_graph.package_of, step))

    def is_hidden(step: Pair) -> tuple[bool]:
        return (edge(step) is None,)

    for chain in violations.chains(violations.pairs).values():
        steps = filter(None, [(chain.source, chain.second), chain.lowest_later_step(is_hidden)])
        yield rule_graph.package_of(chain.source), edge(min(steps, key=is_hidden))
