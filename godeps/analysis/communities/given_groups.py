"""Makes communities of groups that are known beforehand, such as packages or a plan's parts."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from godeps.analysis.communities.detection import Community
from godeps.analysis.communities.folders import names_for_package, path_tails
from godeps.graph import Graph
from godeps.sources.tree import ancestors
from godeps.wording import noun

OUTSIDE = "(outside)"
"""The group of the nodes that are in no component."""


def given_groups(graph: Graph, names: Mapping[str, str]) -> tuple[Community, ...]:
    """Group the nodes by the name that `names` gives each id. Any others go in `other`."""
    members: dict[str, list[str]] = defaultdict(list)
    for node in graph.nodes:
        members[names.get(node.id, "other")].append(node.id)
    ranked = sorted(members, key=lambda name: (-len(members[name]), name))
    return tuple(Community(i, name, tuple(sorted(members[name]))) for i, name in enumerate(ranked))


def node_components(graph: Graph) -> dict[str, str]:
    """Return each node's component by its id, or `OUTSIDE`. The graph must have its `components`.

    A folder or a module has the component that most of its packages have.
    """
    if noun(graph.level) == "component":
        return {node.id: node.id for node in graph.nodes}
    components = dict(graph.components or {})
    if graph.level in ("dir", "module"):
        votes: dict[str, Counter[str]] = defaultdict(Counter)
        for package, name in sorted(components.items()):
            for above in ancestors(package):
                votes[above][name] += 1
        for path, vote in votes.items():
            components.setdefault(path, vote.most_common(1)[0][0])
    return {node.id: components.get(node.package, OUTSIDE) for node in graph.nodes}


def package_groups(graph: Graph) -> tuple[Community, ...]:
    """Group the nodes by package. Nodes that are packages themselves go by their parent folder."""
    paths, names = {}, {}
    for node in graph.nodes:
        is_package = node.id == node.package
        path = (node.package.rpartition("/")[0] if is_package else node.package) or "top level"
        paths[node.id] = path
        if path not in names:
            names[path] = [*(path_tails(path, 1) if is_package else names_for_package(node)), path]
    # An outside namesake does not lengthen the title of one of the project's own packages.
    own = {paths[node.id] for node in graph.nodes if not node.external}
    uses = Counter(name for choices in names.values() for name in set(choices))
    own_uses = Counter(name for path in own for name in set(names[path]))

    def short_name(path: str) -> str:
        return next((n for n in names[path] if (own_uses if path in own else uses)[n] == 1), "")

    return tuple(g._replace(short_name=short_name(g.name)) for g in given_groups(graph, paths))
