"""The format of a baseline: its settings, then one sorted line for each accepted edge."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from godeps.architecture.rules.marks import CHAIN, TEST, Marks
from godeps.errors import GodepsError
from godeps.golang.build.every_build import ALL
from godeps.graph import DECLARED_KINDS, EDGE_KINDS, LEVELS, UPWARD_LEVELS
from godeps.sources.conflict_markers import MARKERS, UNRESOLVED

BASELINE_NAME = "godeps.baseline"
VERSION = 2
"""The format that is written. Every earlier one is read too."""
_FIRST_LINE = re.compile(r"godeps baseline (\d{1,9})")
_ENTRY = re.compile(r"(rule \S+|\S+)\s+(\S+?)\s*->\s*(\S+)((?: ?\([a-z, ]+\))*)")
_RULE = "rule "
UNUSED = "unused"
"""This starts the entry of an unused declaration, which has no target."""
_UNUSED_ENTRY = re.compile(rf"({UNUSED}) (\S+)()()")


def rule_check_name(rule: str) -> str:
    """Return the words that start a rule's entries."""
    return _RULE + rule


class Entry(NamedTuple):
    """An accepted edge, or an unused declaration."""

    check: str
    """The name of the check that flags it. That is a level, `rule NAME` or `unused`."""
    source: str
    target: str
    marks: Marks = ()
    """They make the entry accept less."""

    @property
    def pair(self) -> tuple[str, str]:
        return self.source, self.target

    @property
    def is_of_a_rule(self) -> bool:
        return self.check.startswith(_RULE)

    def __str__(self) -> str:
        check = " ".join(map(_quoted, self.check.split(" ", 1)))
        if self.check == UNUSED:
            return f"{check} {_quoted(self.source)}"
        marks = "".join(f" ({mark})" for mark in self.marks)
        return f"{check} {_quoted(self.source)} -> {_quoted(self.target)}{marks}"


class FreeComment(NamedTuple):
    """Comment lines that belong to no single entry, since a blank line follows them."""

    lines: tuple[str, ...]
    repeat: int = 0
    """How many earlier ones have the same lines."""


class Comment(NamedTuple):
    """The comments on the lines right above an entry, and the one at its end."""

    above: tuple[str, ...] = ()
    beside: str = ""
    headings: tuple[FreeComment, ...] = ()
    """The free comments that head its part of the file. They outlive the entry."""

    @property
    def lines(self) -> tuple[str, ...]:
        return (*self.above, self.beside) if self.beside else self.above


class Build(NamedTuple):
    """The settings that decide which files are compiled together."""

    platform: str
    """`ALL` stands for every build that has the tags, whatever others it has."""
    tags: tuple[str, ...]
    tests: bool

    def covers(self, other: "Build") -> bool:
        """Tell whether a run of this build reads all that a run of the other does."""
        is_wider = self.platform == ALL and set(self.tags) <= set(other.tags)
        return (is_wider or self[:2] == other[:2]) and self.tests >= other.tests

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
    notes: Mapping[str, tuple[str, ...]] = {}
    """The comments among the settings, by what they stand above: `levels`, `edges` or a build."""
    free: tuple[FreeComment, ...] = ()
    """Each stands above the first entry that has it as a heading, or else at the end."""
    version: int = VERSION
    """The format that was read."""

    def flags(self) -> str:
        """Return the flags of a run that finds the same edges."""
        return f"--level {_levels_text(self.levels)} --edges {_kinds_text(self.kinds)}"


def render_baseline(baseline: Baseline) -> str:
    """Write the text of the file, in the latest format."""
    settings = {
        "levels": f"levels {_levels_text(baseline.levels)}",
        "edges": f"edges {_kinds_text(baseline.kinds)}",
        **{str(build): f"build {build}" for build in sorted(baseline.builds)},
    }
    lines = [f"godeps baseline {VERSION}"]
    for name, line in settings.items():
        if name == "edges":  # The comments on builds that are gone stay among the settings.
            lines += (n for key, its in baseline.notes.items() if key not in settings for n in its)
        lines += [*baseline.notes.get(name, ()), line]
    paragraphs, shown = [lines, []], set()
    for entry in sorted(baseline.entries, key=str):
        above, beside, headings = baseline.entries[entry]
        for heading in headings:
            if heading not in shown:
                shown.add(heading)
                paragraphs += [*heading.lines], []
        paragraphs[-1] += [*above, f"{entry}  {beside}".rstrip()]
    paragraphs += ([*free.lines] for free in baseline.free if free not in shown)
    return "\n".join("\n".join(paragraph) + "\n" for paragraph in paragraphs if paragraph)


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
    for number, line in enumerate([*text.split("\n"), ""], 1):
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
        notes={name: tuple(notes) for name, notes in parser.notes.items() if notes},
        free=tuple(parser.free),
        version=parser.version,
    )


def merge_comments(first: Comment, second: Comment) -> Comment:
    """Join the comments of two lines that have become one, without repeating any."""
    if not any(first):
        return second
    known = set(first.above)
    above = first.above + tuple(line for line in second.above if line not in known)
    beside = dict.fromkeys([first.beside, second.beside])
    return Comment(above, "  ".join(filter(None, beside)), first.headings or second.headings)


class _Parser:
    def __init__(self) -> None:
        self.settings: dict[str, frozenset[str]] = {}
        self.builds: set[Build] = set()
        self.entries: dict[Entry, Comment] = {}
        self.notes: dict[str, list[str]] = defaultdict(list)
        self.comments: list[str] = []
        """The comment lines that wait for the entry or setting below them."""
        self.free: list[FreeComment] = []
        self.version = 0
        self._plain = Comment()
        """What an entry gets that has no comment of its own."""
        self._unclaimed = 0
        """Where the free comments start that no entry has followed yet."""
        self._repeats: Counter[tuple[str, ...]] = Counter()

    def read(self, line: str) -> None:
        text, sign, comment = line.partition("#")  # In an id, this sign is escaped.
        text, comment = " ".join(text.split()), (sign + comment).rstrip()
        if text.startswith(MARKERS):
            raise ValueError(f"{UNRESOLVED}; keep both sides, then run `godeps baseline`")
        if self.version and (match := _ENTRY.fullmatch(text) or _UNUSED_ENTRY.fullmatch(text)):
            self._read_entry(match, comment)
        elif text:
            notes = self.notes[self._read_setting(text)]
            if not self.entries:
                notes += (note for free in self.free for note in free.lines)
                self.free.clear()
                self._repeats.clear()
            notes += filter(None, [*self.comments, comment])
            self.comments.clear()
        elif comment:
            self.comments.append(comment)
        elif lines := tuple(self.comments):
            self.free.append(FreeComment(lines, self._repeats[lines]))
            self._repeats[lines] += 1
            self.comments.clear()

    def _read_entry(self, match: re.Match[str], comment: str) -> None:
        check, source, target, written_marks = match.groups()
        if check not in LEVELS and not check.startswith(_RULE) and match.re is _ENTRY:
            raise ValueError(f"unknown level {check!r}")
        if "%" in match.string:
            check, source, target = map(unquote, (check, source, target))
        entry = Entry(check, source, target, _marks(check, written_marks) if written_marks else ())
        if len(self.free) > self._unclaimed:
            self._plain = Comment(headings=tuple(self.free[self._unclaimed :]))
            self._unclaimed = len(self.free)
        written = self._plain
        if comment or self.comments:
            written = Comment(tuple(self.comments), comment, written.headings)
            self.comments.clear()
        earlier = self.entries.get(entry)
        self.entries[entry] = merge_comments(earlier, written) if earlier else written

    def _read_setting(self, text: str) -> str:
        """Return the key under which the line's comments are kept."""
        if version := _FIRST_LINE.fullmatch(text):
            if not 1 <= int(version[1]) <= VERSION:
                raise ValueError(f"this is format {version[1]}; upgrade godeps to read it")
            if self.version not in (0, int(version[1])):
                raise ValueError("an earlier line names another format; keep one")
            self.version = int(version[1])
            return "levels"
        if not self.version:
            raise ValueError(f"this is no baseline: it must start with `godeps baseline {VERSION}`")
        if match := re.fullmatch(r"(levels|edges) ([a-z, ]+)", text):
            values = frozenset(match[2].replace(",", " ").split())
            known = LEVELS if match[1] == "levels" else ("declared", *EDGE_KINDS)
            if not values or not values.issubset(known):
                raise ValueError(f"{match[1]} must be among {', '.join(known)}")
            if self.settings.setdefault(match[1], values) != values:
                raise ValueError(f"an earlier `{match[1]}` line says otherwise; keep one")
            return match[1]
        if match := re.fullmatch(r"build (all|\w+/\w+)(?: tags=(\S+))?( tests)?", text):
            tags = tuple(sorted(match[2].split(","))) if match[2] else ()
            self.builds.add(build := Build(match[1], tags, bool(match[3])))
            return str(build)
        raise ValueError(f"expected `LEVEL SOURCE -> TARGET  # reason`, not {text[:60]!r}")


def _marks(check: str, text: str) -> Marks:
    words = set(re.findall(r"[a-z]+", text))
    is_of_a_rule = check.startswith(_RULE)
    possible = (CHAIN, TEST) if is_of_a_rule else (TEST,) if check in UPWARD_LEVELS else ()
    if not words.issubset(possible):
        raise ValueError(
            f"only a rule's entry has marks, which are ({CHAIN}) and ({TEST}), and an upward "
            f"import the mark ({TEST})"
        )
    return tuple(mark for mark in possible if mark in words)


def _quoted(node_id: str) -> str:
    """Escape the characters of a folder's name that would end an id on a line."""
    return re.sub(r"[\s%#>\0]", lambda match: quote(match[0]), node_id)
