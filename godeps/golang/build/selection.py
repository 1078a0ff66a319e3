"""Which source is read: package patterns, exclusions, and the files of a build."""

import posixpath
import re
from functools import cache
from typing import NamedTuple

from godeps.golang.build.target import Target
from godeps.golang.facts import FileFacts
from godeps.graph import is_test_file
from godeps.sources.tree import below


class Pattern(NamedTuple):
    text: str
    roots: tuple[str, ...]
    """The folders of the tree that it is relative to."""


class Selection(NamedTuple):
    packages: tuple[Pattern, ...] = ()
    """With none, every package is selected."""
    exclude: tuple[Pattern, ...] = ()
    target: Target = Target.of()
    tests: bool = False
    generated: bool = True

    def excludes(self, path: str) -> bool:
        """Whether a glob drops this file or folder, or a folder above it."""
        return any(
            (relative := below(path, root)) and _glob(pattern.text).match(relative)
            for pattern in self.exclude
            for root in pattern.roots
        )

    def builds(self, facts: FileFacts) -> bool:
        """Whether go/build would keep a file, once its name has passed."""
        if "cgo" not in self.target.tags and any(found.path == "C" for found in facts.imports):
            return False
        return facts.package != "documentation" and self.target.satisfies(facts.constraint)

    def wants_file(self, name: str) -> bool:
        """Whether its name puts a file in the build."""
        return (
            is_go_file(name)
            and (self.tests or not is_test_file(name))
            and self.target.builds_name(name)
        )


def is_go_file(name: str) -> bool:
    return name.endswith(".go") and not name.startswith(("_", "."))


def matches_package(pattern: Pattern, folder: str, import_path: str) -> bool:
    """Go's package patterns: relative ones name folders, the others import paths."""
    text = pattern.text.replace("\\", "/")
    if text == "all":
        return True
    if text.partition("/")[0] not in (".", ".."):
        return _dots(text.rstrip("/")).fullmatch(import_path) is not None
    absolute = (posixpath.normpath(posixpath.join("/", root, text)) for root in pattern.roots)
    return any(_dots(path).fullmatch(f"/{folder}") for path in absolute)


@cache
def _dots(pattern: str) -> re.Pattern[str]:
    """`...` matches anything, and `x/...` matches `x` too."""
    tail = "(?:/.*)?" if pattern.endswith("/...") else ""
    parts = pattern.removesuffix("/...").split("...")
    return re.compile(".*".join(map(re.escape, parts)) + tail, re.DOTALL)


_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


@cache
def _glob(glob: str) -> re.Pattern[str]:
    """As in .gitignore, a glob with no `/` before its end matches at any depth."""

    def translate(match: re.Match[str]) -> str:
        if members := match["members"]:
            ranges = re.findall(r"(.)(?:-(.))?", members)
            spans = (f"{re.escape(a)}-{re.escape(max(a, b))}" for a, b in ranges)
            return f"(?!/)[{'^' if match['negated'] else ''}{''.join(spans)}]"
        return _WILDCARDS.get(match[0]) or re.escape(match[0])

    glob = glob.replace("\\", "/").rstrip("/")
    start = "" if "/" in glob else "(?:.*/)?"
    glob = re.sub(r"^\.?/|/(?:\*\*|\.\.\.)$", "", glob)
    body = re.sub(r"\*\*/?|\[(?P<negated>[!^])?(?P<members>[^\]]+)\]|.", translate, glob)
    return re.compile(rf"{start}{body}(?:/|\Z)", re.DOTALL)
