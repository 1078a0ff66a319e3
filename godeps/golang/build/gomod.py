"""Parses the directives of go.mod and go.work files that say where packages are."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from godeps.golang.facts import Problem
from godeps.sources.conflict_markers import MARKERS, UNRESOLVED
from godeps.sources.text import is_utf16

_TOKEN = re.compile(r'//.*|"(?:[^"\\]|\\.)*"|`[^`]*`|[()]|=>|(?:(?!//|=>)[^\s()"`])+|\S')
_FOLDER = re.compile(r"\.\.?(?:[/\\]|$)")


@dataclass
class ModFile:
    """The content of a go.mod or go.work file."""

    module: str | None = None
    """This is None for go.work, and for a go.mod that only keeps a folder out of its module."""
    requires: dict[str, str] = field(default_factory=dict)
    """This has the version of each required module."""
    replaces: dict[str, dict[str, str | None]] = field(default_factory=dict)
    """This has, by module path and version ("" for any), the relative folder that replaces it.

    None stands for any other replacement.
    """
    uses: list[str] = field(default_factory=list)
    ignores: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def parse_mod_file(source: bytes) -> ModFile:
    """Parse a file without ever raising. Unknown directives are skipped, since Go adds new ones."""
    parsed = ModFile()
    text = source.decode("utf-8-sig", "replace")
    for line, verb, arguments in _directives(text, parsed.problems):
        if not _apply(parsed, verb, arguments):
            parsed.problems.append(Problem(line, f"this {verb} directive is not valid"))
    if parsed.problems and is_utf16(source):
        return ModFile(problems=[Problem(1, "the file is UTF-16, and Go wants UTF-8")])
    if parsed.requires and parsed.module is None and not parsed.problems:
        parsed.problems.append(Problem(1, "there is no module directive"))
    return parsed


def highest(versions: Iterable[str]) -> str:
    """Return the latest of some semantic versions, or "" if there is none."""

    def precedence(version: str) -> tuple[object, ...]:
        release, _, pre_release = version[1:].partition("+")[0].partition("-")
        return _identifiers(release), not pre_release, _identifiers(pre_release)

    return max(filter(None, versions), key=precedence, default="")


def _identifiers(text: str) -> list[tuple[bool, int, str]]:
    """Numbers come before words, and go by their value."""
    return [(not part.isdigit(), part.isdigit() * len(part), part) for part in text.split(".")]


def _apply(parsed: ModFile, verb: str, arguments: list[str]) -> bool:
    match verb, arguments:
        case "module", [path] if parsed.module is None and path:
            parsed.module = path
        case "require", [path, version]:
            parsed.requires[path] = highest([version, parsed.requires.get(path, "")])
        case "replace", [path, "=>", *new] if len(new) in (1, 2):
            parsed.replaces.setdefault(path, {})[""] = _relative_folder(new)
        case "replace", [path, version, "=>", *new] if len(new) in (1, 2):
            parsed.replaces.setdefault(path, {})[version] = _relative_folder(new)
        case "use", [folder]:
            parsed.uses.append(folder.replace("\\", "/"))
        case "ignore", [folder]:
            parsed.ignores.append(folder.replace("\\", "/"))
        case "module" | "require" | "replace" | "use" | "ignore", _:
            return False
    return True


def _relative_folder(words: list[str]) -> str | None:
    return words[0].replace("\\", "/") if len(words) == 1 and _FOLDER.match(words[0]) else None


def _directives(text: str, problems: list[Problem]) -> Iterator[tuple[int, str, list[str]]]:
    block: tuple[int, str] | None = None
    for number, line in enumerate(text.split("\n"), 1):
        tokens = [token for token in _TOKEN.findall(line) if not token.startswith("//")]
        if not tokens or tokens[1:] == ["(", ")"]:
            continue
        if tokens[0].startswith(MARKERS):
            if tokens[0].startswith("<"):
                problems.append(Problem(number, UNRESOLVED))
        elif '"' in tokens or "`" in tokens:
            problems.append(Problem(number, "this string is never closed"))
        elif block and tokens == [")"]:
            block = None
        elif block:
            yield number, block[1], [_unquote(token) for token in tokens]
        elif not re.fullmatch("[a-z]+", tokens[0]):
            problems.append(Problem(number, f"unexpected {tokens[0][:30]!r}"))
        elif tokens[1:] == ["("]:
            block = number, tokens[0]
        else:
            yield number, tokens[0], [_unquote(token) for token in tokens[1:]]
    if block:
        problems.append(Problem(block[0], "this '(' is never closed"))


def _unquote(token: str) -> str:
    if token[0] == '"':
        return re.sub(r"\\(.)", r"\1", token[1:-1])
    return token.strip("`")
