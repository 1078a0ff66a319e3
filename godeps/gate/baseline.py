"""The format of a baseline: its settings, then one sorted line for each accepted edge."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from godeps.errors import GodepsError
from godeps.graph import DECLARED_KINDS, EDGE_KINDS, LEVELS
from godeps.sources.conflict_markers import MARKERS, UNRESOLVED

BASELINE_NAME = "godeps.baseline"
_VERSION = 1
_FIRST_LINE = re.compile(r"godeps baseline (\d{1,9})")
_ENTRY = re.compile(r"(rule \S+|\S+)\s+(\S+?)\s*->\s*(\S+)")
_RULE = "rule "


def rule_check_name(rule: str) -> str:
    """Return the words that start a rule's entries."""
    return _RULE + rule


class Entry(NamedTuple):
    """An accepted edge."""

    check: str
    """The name of the check that flags it. That is a level, or `rule NAME`."""
    source: str
    target: str

    @property
    def is_of_a_rule(self) -> bool:
        return self.check.startswith(_RULE)

    def __str__(self) -> str:
        check = " ".join(map(_quoted, self.check.split(" ", 1)))
        return f"{check} {_quoted(self.source)} -> {_quoted(self.target)}"


class Comment(NamedTuple):
    """The comments on the lines above a line, and the one at its end."""

    above: tuple[str, ...] = ()
    beside: str = ""


class Build(NamedTuple):
    """The settings that decide which files are compiled together."""

    platform: str
    tags: tuple[str, ...]
    tests: bool

    def covers(self, other: "Build") -> bool:
        return self[:2] == other[:2] and self.tests >= other.tests

    def __str__(self) -> str:
        tags = f" tags={','.join(self.tags)}" if self.tags else ""
        return f"{self.platform}{tags}{' tests' if self.tests else ''}"


class Baseline(NamedTuple):
    """The content of a baseline file."""

    levels: frozenset[str]
    kinds: frozenset[str]
    builds: frozenset[Build]
    """Those that it was made from. A run that lacks one cannot tell which entries are stale."""
    entries: Mapping[Entry, Comment]
    notes: tuple[str, ...] = ()
    """The comments that belong to no entry."""

    def flags(self) -> str:
        """Return the flags of a run that finds the same edges."""
        return f"--level {_levels_text(self.levels)} --edges {_kinds_text(self.kinds)}"


def render_baseline(baseline: Baseline) -> str:
    """Write the text of the file."""
    lines = [
        f"godeps baseline {_VERSION}",
        *baseline.notes,
        f"levels {_levels_text(baseline.levels)}",
        f"edges {_kinds_text(baseline.kinds)}",
        *(f"build {build}" for build in sorted(baseline.builds)),
    ]
    if baseline.entries:
        lines.append("")
    for entry in sorted(baseline.entries, key=str):
        above, beside = baseline.entries[entry]
        lines += [*above, f"{entry}  {beside}".rstrip()]
    return "\n".join(lines) + "\n"


def _levels_text(levels: Collection[str]) -> str:
    return ",".join(level for level in LEVELS if level in levels)


def _kinds_text(kinds: Collection[str]) -> str:
    names = set(kinds)
    if names.issuperset(DECLARED_KINDS):
        return ",".join(["declared", *sorted(names.difference(DECLARED_KINDS))])
    return ",".join(sorted(names))


def parse_baseline(text: str, shown: str) -> Baseline:
    """Read the text of the file. Entries may be unsorted or repeated, as a merge leaves them."""
    parser = _Parser()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            parser.read(line)
        except ValueError as error:
            raise GodepsError(f"{shown}:{number}: {error}") from None
    for name in "levels", "edges":
        if name not in parser.settings:
            cure = "restore the file, or delete it and run `godeps baseline`"
            raise GodepsError(f"{shown}: the line `{name} ...` is missing; {cure}")
    kinds = parser.settings["edges"]
    return Baseline(
        levels=parser.settings["levels"],
        kinds=kinds - {"declared"} | frozenset(DECLARED_KINDS if "declared" in kinds else ()),
        builds=frozenset(parser.builds),
        entries=parser.entries,
        notes=(*parser.notes, *parser.comments),
    )


def merge_comments(first: Comment, second: Comment) -> Comment:
    """Join the comments of two lines that have become one, without repeating any."""
    if not second.above and not second.beside:
        return first
    known = set(first.above)
    above = first.above + tuple(line for line in second.above if line not in known)
    beside = dict.fromkeys([first.beside, second.beside])
    return Comment(above, "  ".join(filter(None, beside)))


class _Parser:
    def __init__(self) -> None:
        self.settings: dict[str, frozenset[str]] = {}
        self.builds: set[Build] = set()
        self.entries: dict[Entry, Comment] = {}
        self.notes: list[str] = []
        self.comments: list[str] = []
        """The comment lines that wait for the entry or setting below them."""
        self._has_version = False

    def read(self, line: str) -> None:
        text, sign, comment = line.partition("#")  # In an id, this sign is escaped.
        text, comment = " ".join(text.split()), (sign + comment).rstrip()
        if text.startswith(MARKERS):
            raise ValueError(f"{UNRESOLVED}; keep both sides, then run `godeps baseline`")
        if self._has_version and (match := _ENTRY.fullmatch(text)):
            if match[1] not in LEVELS and not match[1].startswith(_RULE):
                raise ValueError(f"unknown level {match[1]!r}")
            entry = Entry(unquote(match[1]), unquote(match[2]), unquote(match[3]))
            written = Comment(tuple(self.comments), comment)
            self.entries[entry] = merge_comments(self.entries.get(entry, Comment()), written)
            self.comments.clear()
            return
        self.comments += filter(None, [comment])
        if text:
            self._read_setting(text)
            self.notes += self.comments
            self.comments.clear()

    def _read_setting(self, text: str) -> None:
        if version := _FIRST_LINE.fullmatch(text):
            if int(version[1]) != _VERSION:
                raise ValueError(f"this is format {version[1]}; upgrade godeps to read it")
            self._has_version = True
        elif not self._has_version:
            raise ValueError(
                f"this is no baseline: it must start with `godeps baseline {_VERSION}`"
            )
        elif match := re.fullmatch(r"(levels|edges) ([a-z, ]+)", text):
            values = frozenset(match[2].replace(",", " ").split())
            known = LEVELS if match[1] == "levels" else ("declared", *EDGE_KINDS)
            if not values or not values.issubset(known):
                raise ValueError(f"{match[1]} must be among {', '.join(known)}")
            if self.settings.setdefault(match[1], values) != values:
                raise ValueError(f"an earlier `{match[1]}` line says otherwise; keep one")
        elif match := re.fullmatch(r"build (\w+/\w+)(?: tags=(\S+))?( tests)?", text):
            tags = tuple(sorted(match[2].split(","))) if match[2] else ()
            self.builds.add(Build(match[1], tags, bool(match[3])))
        else:
            raise ValueError(f"expected `LEVEL SOURCE -> TARGET  # reason`, not {text[:60]!r}")


def _quoted(node_id: str) -> str:
    """Escape the characters of a folder's name that would end an id on a line."""
    return re.sub(r"[\s%#>\0]", lambda match: quote(match[0]), node_id)
