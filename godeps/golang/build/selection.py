"""Decides which source is read, from package patterns, exclusions and the build target."""

import posixpath
import re
from functools import cache
from typing import NamedTuple

from godeps.golang.build.target import Target
from godeps.golang.facts import FileFacts
from godeps.graph import is_test_file
from godeps.sources.tree import below


class Pattern(NamedTuple):
    """A package pattern or a glob, as the user wrote it."""

    text: str
    roots: tuple[str, ...]
    """These are the folders of the tree that the pattern is relative to."""


class Selection(NamedTuple):
    """The packages and files that a run asks for."""

    packages: tuple[Pattern, ...] = ()
    """If there are no patterns, every package is selected."""
    exclude: tuple[Pattern, ...] = ()
    target: Target = Target.of()
    tests: bool = False
    generated: bool = True

    def excludes(self, path: str) -> bool:
        """Tell whether a glob excludes this file or folder, or a folder above it."""
        return any(
            (relative := below(path, root)) and _glob(pattern.text).match(relative)
            for pattern in self.exclude
            for root in pattern.roots
        )

    def builds(self, facts: FileFacts) -> bool:
        """Tell whether go/build would keep a file with these facts, if its name is accepted."""
        if "cgo" not in self.target.tags and any(found.path == "C" for found in facts.imports):
            return False
        return facts.package != "documentation" and self.target.satisfies(facts.constraint)

    def wants_file(self, name: str) -> bool:
        """Tell whether a file's name allows it into the build."""
        return (
            is_go_file(name)
            and (self.tests or not is_test_file(name))
            and self.target.builds_name(name)
        )


def is_go_file(name: str) -> bool:
    """Tell whether the go command would treat a file with this name as Go source."""
    return name.endswith(".go") and not name.startswith(("_", "."))


def matches_package(pattern: Pattern, folder: str, import_path: str) -> bool:
    """Match a Go package pattern: a relative one by folder, and any other by import path."""
    text = pattern.text.replace("\\", "/")
    if text == "all":
        return True
    if text.partition("/")[0] not in (".", ".."):
        return _dots(text.rstrip("/")).fullmatch(import_path) is not None
    absolute = (posixpath.normpath(posixpath.join("/", root, text)) for root in pattern.roots)
    return any(_dots(path).fullmatch(f"/{folder}") for path in absolute)


@cache
def _dots(pattern: str) -> re.Pattern[str]:
    """Compile a package pattern, in which `...` matches anything and `x/...` matches `x` too."""
    tail = "(?:/.*)?" if pattern.endswith("/...") else ""
    parts = pattern.removesuffix("/...").split("...")
    return re.compile(".*".join(map(re.escape, parts)) + tail, re.DOTALL)


_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


@cache
def _glob(glob: str) -> re.Pattern[str]:
    """Compile a glob. As in .gitignore, one with no `/` before its end matches at any depth."""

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
