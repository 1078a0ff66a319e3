"""Gathers what a map shows besides nodes and edges: what each part is, and what the rules say."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from godeps.analysis.cycles.tangles import Pair
from godeps.architecture.components.gathering import MORE
from godeps.architecture.components.lazy import Components
from godeps.architecture.map.order import Grouping, declared_layers, import_cost, layers_rule
from godeps.architecture.map.synopses import Synopses, file_count
from godeps.architecture.map.unimported import unimported_boxes
from godeps.architecture.model import Architecture, Rule
from godeps.architecture.rules.graph_choice import graph_for
from godeps.architecture.rules.violations import Violations
from godeps.architecture.selectors.matcher import Matcher
from godeps.golang.graphs.import_graphs import package_graph
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.graph import UPWARD_LEVELS, Annotations, Graph
from godeps.wording import shared_folder


def annotations_of(
    graph: Graph,
    program: Program,
    architecture: Architecture,
    components: Components,
    upward: Collection[Pair],
) -> Annotations:
    """Describe a graph of packages, folders, modules or components.

    `upward` are the imports that the baseline accepts at its level.
    """
    index = _MapIndex(graph, components)
    members: dict[str, list[Package]] = defaultdict(list)
    for package in program.packages:
        if node := index.node_of(package.path):
            members[node].append(package)
    written = architecture.descriptions if graph.level == "component" else {}
    found_in_source = Synopses(program)
    synopses = {node: found_in_source.of(index.nodes[node], its) for node, its in members.items()}
    synopses |= {node: text for node, text in written.items() if node in index.nodes}
    is_placed_by_users = graph.level in ("component", "package") and not program.selection.tests
    unimported = unimported_boxes(members, program) if is_placed_by_users else {}
    synopses |= {node: f"{note} {synopses[node]}".rstrip() for node, note in unimported.items()}
    files = {node: sum(map(file_count, its)) for node, its in members.items()}
    mixed = (
        node
        for node, its in members.items()
        if node.endswith(MORE) or found_in_source.is_mixed(index.nodes[node], its)
    )
    found = Annotations(
        synopses={node: text for node, text in synopses.items() if text},
        files={} if graph.level == "component" else files,
        unimported=frozenset(unimported),
        essential=frozenset([*written, *unimported, *mixed]),
    )
    if graph.level in UPWARD_LEVELS:
        found = _with_costs(found, Grouping.of(graph.level, program, components), upward)
    if not architecture.rules:
        return found
    matcher = components.matcher
    breaches: dict[Pair, set[str]] = defaultdict(set)
    for rule in architecture.rules:
        for pair in _breaches(rule, program, matcher, index):
            breaches[pair].add(rule.name)
    listed = ((*pair, " ".join(sorted(breaches[pair]))) for pair in sorted(breaches))
    found = found._replace(breaches=tuple(listed))
    if not (layered := layers_rule(matcher)):
        return found
    return found._replace(
        layers=tuple(tuple(s.text for s in item if not s.is_negated) for item in layered.items),
        layer_of=declared_layers(matcher, index.node_of),
    )


def _with_costs(found: Annotations, grouping: Grouping, upward: Collection[Pair]) -> Annotations:
    costs: Counter[Pair] = Counter()
    accepted: Counter[Pair] = Counter()
    for imported in package_graph(grouping.program, "none").edges:
        if edge := grouping.edge_of(imported.source, imported.target):
            costs[edge] += import_cost(imported.weight)
            if (imported.source, imported.target) in upward:
                accepted[edge] += import_cost(imported.weight)
    return found._replace(costs=dict(costs), accepted=dict(accepted))


class _MapIndex:
    """Finds the node that holds a package, and the edge that holds an import."""

    def __init__(self, graph: Graph, components: Components) -> None:
        self._level, self._components = graph.level, components
        self.nodes = {node.id: node for node in graph.nodes}
        self._edges = {(edge.source, edge.target) for edge in graph.edges}

    def node_of(self, path: str) -> str | None:
        if self._level == "component":
            return name if (name := self._components.get(path)) in self.nodes else None
        while path and path not in self.nodes and self._level != "package":
            path = path.rpartition("/")[0]
        return path if path in self.nodes else None

    def edge_of(self, source: str, target: str) -> Pair | None:
        if self._level == "dir":
            # An import joins two children of the deepest folder that holds both packages.
            depth = len(shared_folder([source, target]).split("/")) + 1
            source, target = ("/".join(path.split("/")[:depth]) for path in (source, target))
        pair = self.node_of(source) or "", self.node_of(target) or ""
        return pair if pair in self._edges else None


def _breaches(rule: Rule, program: Program, matcher: Matcher, index: _MapIndex) -> Iterator[Pair]:
    """Yield the first edge of the map on each violation's chain, or a loop if it crosses none."""
    graph = graph_for(rule, matcher, program)
    violations = Violations(rule, matcher, graph)

    def edge(step: Pair) -> Pair | None:
        return index.edge_of(*map(graph.home_of, step))

    def is_hidden(step: Pair) -> tuple[bool]:
        return (edge(step) is None,)

    for chain in violations.chains(violations.pairs).values():
        if source := index.node_of(graph.package_of(chain.source)):
            steps = (chain.source, chain.second), chain.lowest_later_step(is_hidden)
            yield edge(min(filter(None, steps), key=is_hidden)) or (source, source)
