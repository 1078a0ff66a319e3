"""What the map and the gate share, so that they agree on which imports point up."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair
from godeps.architecture.model import Rule
from godeps.architecture.rules.groups import known_groups
from godeps.architecture.selectors.matcher import Matcher
from godeps.golang.graphs.import_graphs import sibling_folders
from godeps.golang.load.program import Program


class Grouping(NamedTuple):
    """Tells which edge between folders or components an import belongs to."""

    level: str
    program: Program
    places: Mapping[str, str]
    """The folder of each package or, at the level `component`, its component."""

    @classmethod
    def of(cls, level: str, program: Program, components: Mapping[str, str] | None) -> "Grouping":
        if level == "component":
            return cls(level, program, components or {})
        return cls(level, program, {package.path: package.folder for package in program.packages})

    def edge_of(self, source: str, target: str) -> Pair | None:
        """Return None if the import stays inside one node, or a package is not known."""
        one, other = self.places.get(source), self.places.get(target)
        if one is None or other is None or one == other:
            return None
        if self.level == "component":
            return one, other
        ends = map(self.program.modules.import_path, sibling_folders(one, other))
        return next(ends) or source, next(ends) or target


def import_cost(files: int) -> int:
    """Price an import by its number of files. Fewer pairs of packages matter more than that."""
    return 100_000 + files


def layers_rule(matcher: Matcher) -> Rule | None:
    """Return the rule whose layers fix the order of a map."""
    return next((rule for rule in matcher.architecture.rules if rule.form == "layers"), None)


def declared_layers(matcher: Matcher, node_of: Callable[[str], str | None]) -> dict[str, int]:
    """Return the layer of each node. One whose packages lie in several layers belongs in none."""
    layers = defaultdict(set)
    rule = layers_rule(matcher)
    for path, group in known_groups(rule, matcher).sources.items() if rule else ():
        layers[node_of(path)].add(group.layer)
    return {node: min(of) for node, of in layers.items() if node and len(of) == 1}
