"""Finds a title for a map whose packages share no path."""

from collections import defaultdict

from godeps.graph import Graph, Node
from godeps.wording import noun, shared_folder


def map_title(graph: Graph) -> str:
    """Return the path that most of the packages share, or else say what the boxes are.

    One module with a path such as `tools` must not cost the whole project its name.
    """
    own = [node for node in graph.nodes if not node.external]
    by_host: dict[str, list[Node]] = defaultdict(list)
    for node in own:
        by_host[node.package.partition("/")[0]].append(node)
    for host, nodes in by_host.items():
        if host and 2 * len(nodes) > len(own):
            return shared_folder([node.package for node in nodes])
    return f"{noun(graph.level).capitalize()} map"
