"""Decides which source is read, from package patterns, exclusions and the build target."""

import posixpath
import re
from collections.abc import Iterable
from functools import cache
from itertools import filterfalse
from operator import attrgetter
from typing import NamedTuple

from godeps.errors import GodepsError
from godeps.golang.build.target import Target
from godeps.golang.facts import FileFacts
from godeps.graph import is_test_file
from godeps.sources.tree import below

_MOST_WILDCARDS = 5
_PATH = attrgetter("path")


class Pattern(NamedTuple):
    """A package pattern or a glob, as the user wrote it."""

    text: str
    roots: tuple[str, ...]
    """These are the folders of the tree that the pattern is relative to."""


class Wildcards(NamedTuple):
    """What each `*` and each `...` of a package pattern stands for in one match."""

    stars: tuple[str, ...]
    dots: tuple[str, ...]


class Selection(NamedTuple):
    """The packages and files that a run asks for."""

    packages: tuple[Pattern, ...] = ()
    """If there are no patterns, every package is selected."""
    exclude: tuple[Pattern, ...] = ()
    target: Target = Target.of()
    tests: bool = False
    generated: bool = True
    prefixes: tuple[tuple[str, str], ...] = ()
    """These are folders with the import paths that the config gives them, for lack of a go.mod."""
    skipped_folders: bool = False
    """This adds the code that Go compiles from folders which `./...` skips."""

    def excludes(self, path: str) -> bool:
        """Tell whether a glob excludes this file or folder, or a folder above it."""
        return bool(self.exclude) and any(
            (relative := below(path, root)) and _glob(pattern.text).match(relative)
            for pattern in self.exclude
            for root in pattern.roots
        )

    def keeps(self, path: str, facts: FileFacts) -> bool:
        """Tell whether a file is left after `--exclude` and `--no-generated`."""
        return (self.generated or not facts.generated) and not self.excludes(path)

    def builds(self, facts: FileFacts) -> bool:
        """Tell whether go/build would keep a file with these facts, if its name is accepted."""
        if uses_cgo(facts) and not self.target.satisfies("cgo"):
            return False
        return facts.package != "documentation" and self.target.satisfies(facts.constraint)

    def wanted_files(self, names: Iterable[str]) -> Iterable[str]:
        """Return those files whose names allow them into the build."""
        names = filter(is_go_file, names if self.tests else filterfalse(is_test_file, names))
        return filter(self.target.builds_name, names)


def uses_cgo(facts: FileFacts) -> bool:
    return "C" in map(_PATH, facts.imports)


def is_go_file(name: str) -> bool:
    """Tell whether the go command would treat a file with this name as Go source."""
    return name[-3:] == ".go" and name[0] not in "_."


def plain_pattern(pattern: str) -> str:
    """Respell a package pattern in Go's way: `...` for `**`, forward slashes, none at its end.

    The `**` of `a/**/b` stays, since it matches `a/b` too, which Go's `a/.../b` does not.
    """
    text = re.sub(r"\*{2,}", "**", pattern.replace("\\", "/")).rstrip("/") or pattern
    return re.sub(r"(?<=[^/])\*\*|\*\*(?!/)", "...", text)


def check_pattern(pattern: str) -> None:
    """Refuse a package pattern with so many wildcards that matching it could take for ever."""
    wildcards = re.findall(r"\*+|\.\.\.", plain_pattern(pattern).removesuffix("/..."))
    if len(wildcards) > _MOST_WILDCARDS:
        raise GodepsError(f"{pattern[:80]!r} has more than {_MOST_WILDCARDS} wildcards")


def is_relative(pattern: str) -> bool:
    """Tell whether a package pattern names folders rather than import paths."""
    return pattern.replace("\\", "/").partition("/")[0] in (".", "..")


def match_package(pattern: Pattern, folder: str, import_path: str) -> Wildcards | None:
    """Match a Go package pattern: a relative one by folder, and any other by import path."""
    for regex, subject_is_folder in _package_regexes(pattern):
        if found := regex.fullmatch(f"/{folder}" if subject_is_folder else import_path):
            groups = found.groupdict("").items()
            stars, dots = (tuple(v for k, v in groups if k[0] == kind) for kind in "sd")
            return Wildcards(stars, dots)
    return None


@cache
def _package_regexes(pattern: Pattern) -> list[tuple[re.Pattern[str], bool]]:
    check_pattern(text := plain_pattern(pattern.text))
    if not is_relative(text):
        return [(_compile("", "..." if text == "all" else text), False)]
    regexes = []
    for root in pattern.roots:
        path = posixpath.normpath(posixpath.join("/", root, text))
        # The name of the root itself holds no wildcards, whatever its characters.
        literal = posixpath.commonpath([path, f"/{root}"]).rstrip("/")
        regexes.append((_compile(literal, path.removeprefix(literal)), True))
    return regexes


def _compile(literal: str, pattern: str) -> re.Pattern[str]:
    """`...` matches anything, `x/...` matches `x` too, and `*` stays within one path element."""

    def translate(part: re.Match[str]) -> str:
        at = part.start()
        wildcards = {"...": f"(?P<d{at}>.*)", "*": f"(?P<s{at}>[^/]*)"}
        if part["tail"]:
            return f"(?P<d{at}>/.*)?"
        if part[0] == "**/":
            return f"(?P<d{at}>.*/)?"
        if part["element"]:
            return f"(?P<s{at}>[^/]+)"
        return wildcards.get(part[0]) or re.escape(part[0])

    parts = r"(?s)(?P<tail>/\.\.\.$)|(?P<element>(?<![^/])\*(?![^/]))|\*\*/|\.\.\.|."
    return re.compile(re.escape(literal) + re.sub(parts, translate, pattern), re.DOTALL)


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
