"""Choose a heading for a graph whose packages share no import path."""

from collections import Counter

from godeps.golang.stdlib.packages import is_standard_package
from godeps.graph import Graph
from godeps.wording import noun


def fallback_title(graph: Graph) -> str:
    """Name the module that has the most nodes, as far as paths and files tell it."""
    modules = Counter(
        node.package.removesuffix("_test").removesuffix(node.file.rpartition("/")[0]).rstrip("/")
        for node in graph.nodes
        if node.file and node.package and not node.external
    )
    own = [node for node in graph.nodes if not node.external]
    if 2 * sum(is_standard_package(node.package) for node in own) > len(own):
        return "Go standard library"
    if main := next((module for module, _ in modules.most_common() if module), None):
        return main + " and others" * (len(modules) > 1)
    return f"{noun(graph.level).capitalize()} graph"
