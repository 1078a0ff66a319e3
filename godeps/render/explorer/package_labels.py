"""Choose the names under which the explorer shows packages."""

from collections import Counter

from godeps.graph import LEVELS_OF_SOURCE, Graph
from godeps.wording import is_version, path_tail, shared_folder


def package_names(graph: Graph) -> dict[str, tuple[str, str]]:
    """Map each import path to its path from the project's root, and to a one-word name."""
    words = {}
    for node in graph.nodes:
        word = node.package_name if graph.level in LEVELS_OF_SOURCE else ""
        says_little = word in ("", "main") or is_version(word)
        words[node.package] = path_tail(node.package) if says_little else word
    own = {node.package for node in graph.nodes if not node.external}
    root = shared_folder(own)
    # One package does not tell where the root is.
    below = f"{root}/" if len(own) > 1 else ""
    paths = {
        path: words[path] if path == root and below else path.removeprefix(below) for path in words
    }
    # The project's `log` must not pass for the standard library's.
    uses = Counter(paths.values())
    for path, shown in paths.items():
        if uses[shown] > 1 and shown != path:
            paths[path] = path_tail(root) + path.removeprefix(root)
    return {path: (paths[path], word) for path, word in words.items()}
