"""The text of labels and titles, and its width."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from godeps.graph import Graph, Node
from godeps.wording import is_version, main_folder, path_tail

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_CODE_HOST = re.compile(r"^(github\.com|gitlab\.com|bitbucket\.org)/")
_INTERNAL = re.compile("(?<![^/])internal/")
_MOST_BAND_TITLE_LINES = 3
_LONGEST_OP_LABEL = 18
_LONGEST_TITLE = 32
_MOST_WORDS_IN_TITLE = 4


def picture_labels(graph: Graph) -> list[str]:
    """Return each node's short label, followed in an overview by its number of members."""
    labels = short_labels(graph.nodes)
    for index, node in enumerate(graph.nodes):
        # Hundreds of ops share a name in deeply nested scopes, and their card shows the scope.
        if graph.level == "op" and len(labels[index]) > _LONGEST_OP_LABEL:
            labels[index] = node.name
        if node.size > 1:
            labels[index] += f" ({node.size:,})"
    return labels


def map_labels(graph: Graph) -> list[str]:
    """Return each node's name on a map, where a package shows its path within the project."""
    if graph.level not in ("package", "dir", "module"):
        return [printable(label) for label in short_labels(graph.nodes)]
    shared = main_folder([node.id for node in graph.nodes if not node.external])

    def label(node: Node) -> str:
        if node.external or not f"{node.id}/".startswith(f"{shared}/"):
            path = _CODE_HOST.sub("", node.id)
        else:
            path = path_tail(node.id, max(1, node.id.count("/") - shared.count("/")))
        return short_title(path if node.external else _INTERNAL.sub("", path))

    labels = [label(node) for node in graph.nodes]
    uses = Counter(labels)
    return [
        name if uses[name] == 1 else printable(node.id.removeprefix(f"{shared}/"))
        for node, name in zip(graph.nodes, labels, strict=True)
    ]


def band_title(selectors: Sequence[str], boxes: Sequence[str]) -> list[str]:
    """Return the lines beside a band. There are none if they would only repeat its boxes' names."""
    paths = [text.removeprefix("./").removesuffix("/...") or text for text in selectors]
    named = {name for path in paths for name in (path, path.rpartition("/")[2])}
    if len(boxes) == len(paths) and named.issuperset(boxes):
        return []
    lines = [*map(short_title, paths)]
    if len(lines) > _MOST_BAND_TITLE_LINES:
        lines[_MOST_BAND_TITLE_LINES - 1 :] = [f"+{len(lines) - _MOST_BAND_TITLE_LINES + 1}"]
    return lines


def display_name(node: Node) -> str:
    """Return a node's name, with its parent folder if the name is only a version like `v2`."""
    is_path = node.kind in ("package", "dir", "module") and node.id.endswith(f"/{node.name}")
    return path_tail(node.id, 1 + node.name.count("/")) if is_path else node.name


def short_labels(nodes: Sequence[Node]) -> list[str]:
    """Return each node's name, qualified just enough to tell it from others of that name."""
    namesakes: dict[str, list[int]] = defaultdict(list)
    for index, node in enumerate(nodes):
        namesakes[node.name].append(index)
    labels = [display_name(node) for node in nodes]
    for ambiguous in namesakes.values():
        if len(ambiguous) == 1:
            continue
        own = [index for index in ambiguous if not nodes[index].external]
        if len(own) == 1:
            ambiguous.remove(own[0])
        uses: Counter[str] = Counter()
        for depth in range(1, max(nodes[index].id.count("/") for index in ambiguous) + 3):
            for index in ambiguous:
                labels[index] = _qualified(nodes[index], depth)
            uses.update(labels[index] for index in ambiguous)
            ambiguous = [index for index in ambiguous if uses[labels[index]] > 1]
            if not ambiguous:
                break
    return labels


def _qualified(node: Node, depth: int) -> str:
    """Return a node's name with `depth` more elements of its path in front."""
    if node.id != f"{node.package}.{node.name}":
        # The id is a path, of which the name is the end.
        return path_tail(node.id, 1 + depth + node.name.count("/"))
    if depth > 1 + node.package.count("/"):
        return node.id
    if depth == 1 and node.package_name not in ("", "main"):
        return f"{node.package_name}.{node.name}"
    return f"{path_tail(node.package, depth)}.{node.name}"


def short_title(name: str) -> str:
    """Shorten the long names in a title, and keep the words that join them."""
    words = printable(name).split(" ")
    if len(words) > _MOST_WORDS_IN_TITLE:
        words = [" ".join(words)]
    return " ".join(map(_short_name, words))


def _short_name(name: str) -> str:
    """Shorten a long name by dropping its leading folders, then its qualifier, then its end."""
    for separator in "/.":
        while len(name) > _LONGEST_TITLE and separator in name[:-1]:
            name = name.partition(separator)[2]
            folder, _, rest = name.partition("/")
            if rest and is_version(folder):
                name = rest
    return name if len(name) <= _LONGEST_TITLE else name[: _LONGEST_TITLE - 1] + "…"


def printable(text: str) -> str:
    """Replace the characters that cannot stand in one line of XML or UTF-8."""
    return text if text.isprintable() else _UNPRINTABLE.sub("\ufffd", text)


def text_width(text: str, size: float) -> float:
    """Return the width in a monospace font, where an East Asian wide character takes an em."""
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return (0.6 * len(text) + 0.45 * wide) * size
