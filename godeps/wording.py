"""Small turns of phrase that messages share."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable

_NOUNS = {"decl": "declaration", "dir": "folder", "package-overview": "package"}


def noun(level: str) -> str:
    """What the nodes of a level are called."""
    return _NOUNS.get(level, level)


def counted(number: int, word: str) -> str:
    """`1 type`, `1,200 types`. The word may be a level."""
    word = noun(word)
    if number != 1:
        word = word[:-1] + "ies" if word.endswith("y") else word + "s"
    return f"{number:,} {word}"


def visible(text: str) -> str:
    """One line, in which a control character from a name in the source is shown, not obeyed."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def markdown_code(text: str) -> str:
    """A code span, in which nothing is markup, a mention or a link."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if fence != "`" else ""
    return f"{fence}{padding}{visible(text)}{padding}{fence}"


def short_names(ids: Iterable[str], level: str) -> dict[str, str]:
    """`shop.Cart` for `example.com/m/shop.Cart`, and a path without the head that all share."""
    if level not in ("type", "decl"):
        paths = list(ids)
        # The last folder that all share stays, so that a name still reads as a path.
        shared = posixpath.commonpath([f"/{path}" for path in paths]) if paths[1:] else ""
        cut = shared.rfind("/") if level != "module" else 0
        return {path: path[max(cut, 0) :] for path in paths}
    names = {node: re.sub(r"^.*/(?!v\d+\.)", "", node) for node in ids}
    uses = Counter(names.values())
    return {node: name if uses[name] == 1 else node for node, name in names.items()}
