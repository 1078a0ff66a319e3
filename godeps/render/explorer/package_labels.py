"""Choose the names under which the explorer shows packages."""

from collections import Counter
from collections.abc import Sequence

from godeps.graph import LEVELS_OF_SOURCE, Graph, Node
from godeps.wording import main_folder, path_tail, qualifier


def package_names(graph: Graph, packages: Sequence[Node] = ()) -> dict[str, tuple[str, str]]:
    """Map each import path to its path from the project's root, and to a one-word name.

    `packages` may add some that have no node in the graph.
    """
    words = {node.id: path_tail(node.id) for node in packages}
    for path, name in {node.package: node.package_name for node in graph.nodes}.items():
        words[path] = qualifier(path, name if graph.level in LEVELS_OF_SOURCE else "")
    below = root_prefix([*graph.nodes, *packages])
    root = below.removesuffix("/")
    paths = {
        path: words[path] if path == root and below else path.removeprefix(below) for path in words
    }
    # The project's `log` must not pass for the standard library's.
    uses = Counter(paths.values())
    for path, shown in paths.items():
        if uses[shown] > 1 and shown != path:
            paths[path] = path_tail(root) + path.removeprefix(root)
    return {path: (paths[path], word) for path, word in words.items()}


def root_prefix(nodes: Sequence[Node]) -> str:
    """Return what the page leaves out of the project's own paths."""
    own = {node.package for node in nodes if not node.external}
    # One package does not tell where the root is.
    return f"{main_folder(own)}/" if len(own) > 1 else ""
