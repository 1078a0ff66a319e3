"""Formats counts, names and paths in the same way for every message and picture."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import takewhile

_NOUNS = {
    "decl": "declaration",
    "dir": "folder",
    "package-overview": "package",
    "component-overview": "component",
}
DIR_EDGES = "an import counts for the sibling folders at which the two paths part"
"""Explains why a folder that many packages import can have few edges, or none."""


def noun(level: str) -> str:
    """Return what the nodes of a level are called."""
    return _NOUNS.get(level, level)


def counted(number: int, word: str) -> str:
    """Return a count such as `1 type` or `1,200 types`. The word may be the name of a level."""
    return f"{number:,} {noun(word) if number == 1 else plural(word)}"


def plural(word: str) -> str:
    word = noun(word)
    return word[:-1] + "ies" if word.endswith("y") else word + "s"


def isolated_title(level: str) -> str:
    """Return what the nodes with no edge are called. A folder may be imported and have none."""
    return "No edge to a sibling" if level == "dir" else "Unconnected"


def visible(text: str) -> str:
    """Escape control characters, so that a name cannot break a line or command a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def markdown_code(text: str) -> str:
    """Wrap text in a Markdown code span, in which nothing is markup, a mention or a link."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if fence != "`" else ""
    return f"{fence}{padding}{visible(text)}{padding}{fence}"


def short_names(ids: Iterable[str], level: str) -> dict[str, str]:
    """Shorten each id as far as it stays unique.

    `example.com/m/shop.Cart` becomes `shop.Cart`, and paths lose the folders that they all share.
    """
    if noun(level) == "component":
        return {name: name for name in ids}
    if level not in ("type", "decl", "symbol"):
        paths = list(ids)
        # The last folder that all share stays, so that a name still reads as a path.
        shared = shared_folder(paths) if paths[1:] and level != "module" else ""
        cut = len(shared) - len(path_tail(shared))
        return {path: path[cut:] for path in paths}
    names = {node: re.sub(r"^.*/(?!v\d+\.)", "", node) for node in ids}
    uses = Counter(names.values())
    return {node: name if uses[name] == 1 else node for node, name in names.items()}


def path_tail(path: str, count: int = 1) -> str:
    """Return the last elements of a path, and one more if they would start with a version."""
    parts = path.split("/")
    return "/".join(parts[-count - is_version(parts[-count:][0]) :])


def qualifier(path: str, name: str) -> str:
    """Return what stands before a package's names: its own name, unless that says too little."""
    return path_tail(path) if name in ("", "main") or is_version(name) else name


def is_version(name: str) -> bool:
    """Tell whether a path element looks like a version, such as `v2` or `v1beta1`."""
    return name[:1] == "v" and name[1:2].isdigit()


def main_folder(paths: Collection[str]) -> str:
    """Return the path that most of these lie below, if most begin with the same element.

    One module with a path such as `tools` must not cost the whole project its name.
    """
    for host, count in Counter(path.partition("/")[0] for path in paths).most_common(1):
        if 2 * count > len(paths):
            return shared_folder([path for path in paths if path.partition("/")[0] == host])
    return ""


def shared_folder(paths: Collection[str]) -> str:
    """Return the longest path that each of these equals or lies below."""
    columns = zip(*(path.split("/") for path in paths), strict=False)
    return "/".join(same[0] for same in takewhile(lambda column: len(set(column)) == 1, columns))
