"""Every option, once: flags, godeps.toml and the Python API all check their values here."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from godeps.errors import GodepsError, did_you_mean
from godeps.golang.target import DEFAULT_PLATFORM, check_platform, check_tag
from godeps.graph import DECLARED_KINDS, EDGE_KINDS, LEVELS
from godeps.render import FORMATS, THEMES

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Option(Generic[T]):
    name: str
    """The flag without its dashes, and the key in godeps.toml."""
    parse: Callable[[Any], T]
    default: T
    metavar: str
    help: str
    short: str | None = None


ListOption = Option[tuple[str, ...]]


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise GodepsError(f"expected text in quotes, not {value!r}")
    return value


def _switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise GodepsError(f"expected true or false, not {value!r}")
    return value


def _count(value: Any) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", str(value)):
        raise GodepsError(f"expected a whole number from 1 up, not {value!r}")
    return int(value)


def _one_of(choices: Collection[str]) -> Callable[[Any], str]:
    def parse(value: Any) -> str:
        if _text(value) not in choices:
            raise GodepsError(f"unknown value {value!r}; {did_you_mean(value, choices)}")
        return str(value)

    return parse


def _texts(value: Any) -> tuple[str, ...]:
    is_list = isinstance(value, Iterable) and not isinstance(value, str | dict)
    return tuple(dict.fromkeys(map(_text, value if is_list else [value])))


def _words(check: Callable[[str], str], least: int = 0) -> Callable[[Any], tuple[str, ...]]:
    """A list whose items may also be joined by commas."""

    def parse(value: Any) -> tuple[str, ...]:
        words = " ".join(_texts(value)).replace(",", " ").split()
        if len(words) < least:
            raise GodepsError("expected at least one value")
        return tuple(dict.fromkeys(map(check, words)))

    return parse


def _edge_kinds(value: Any) -> tuple[str, ...]:
    words = _words(_one_of(("declared", *EDGE_KINDS)), least=1)(value)
    wanted = {*words, *(DECLARED_KINDS if "declared" in words else ())}
    return tuple(kind for kind in EDGE_KINDS if kind in wanted)


def _link_base(value: Any) -> str:
    # Browsers ignore white space and control characters when they look for the scheme.
    scheme = re.match(r"([a-z][a-z0-9+.-]*):", re.sub(r"[\0- ]", "", _text(value)).lower())
    if scheme and scheme[1] in ("javascript", "vbscript", "data"):
        raise GodepsError(f"a {scheme[0]} link would run code; give the address of the sources")
    for placeholder in re.findall(r"\{[^{}]*\}", value):
        if placeholder not in ("{file}", "{line}"):
            hint = did_you_mean(placeholder, ["{file}", "{line}"])
            raise GodepsError(f"unknown placeholder {placeholder}; {hint}")
    return str(value)


PACKAGE = ListOption(
    "package", _texts, (), "PATTERN",
    "Keep only these packages: '.', './internal/...' or 'example.com/m/...'. Repeatable.",
)  # fmt: skip
EXCLUDE = ListOption(
    "exclude", _texts, (), "GLOB",
    "Drop files and folders: 'mocks', '*.pb.go' or 'api/**/v1'. Repeatable.",
)  # fmt: skip
PLATFORM = ListOption(
    "platform", _words(check_platform, least=1), (DEFAULT_PLATFORM,), "OS/ARCH",
    f"Read the files of this build. Default: {DEFAULT_PLATFORM}, on any host.",
)  # fmt: skip
TAGS = ListOption("tags", _words(check_tag), (), "TAG,...", "Set build tags; '!cgo' turns cgo off.")
TESTS = Option("tests", _switch, False, "", "Read _test.go files too. Default: no.")
GENERATED = Option(
    "generated", _switch, True, "", "Read files with Go's generated-code header. Default: yes."
)
JOBS = Option[int | None](
    "jobs", _count, None, "N", "Use at most N processes. Default: one for each core.", short="j"
)
EDGES = ListOption(
    "edges", _edge_kinds, DECLARED_KINDS, "KIND,...",
    f"Follow {', '.join(EDGE_KINDS)}. Default: declared, the first six.",
)  # fmt: skip
LEVEL = Option("level", _one_of(LEVELS), "type", "|".join(LEVELS), "The nodes. Default: type.")
EXTERNAL = Option(
    "external", _one_of(("none", "modules", "all")), "modules", "none|modules|all",
    "Show types from outside the selection. Default: modules, all but the standard library's.",
)  # fmt: skip
OUTPUT = Option[str | None]("output", _text, None, "FILE", "Write here; '-' is stdout.", short="o")
GRAPH_FORMAT = Option[str | None](
    "format", _one_of(FORMATS), None, "|".join(FORMATS),
    "Default: by the extension of FILE. Without -o, write to stdout.",
)  # fmt: skip
THEME = Option("theme", _one_of(THEMES), "light", "|".join(THEMES), "Default: light.")
TITLE = Option[str | None](
    "title", _text, None, "TEXT", "The picture's heading. Default: the packages' common path."
)
SOURCE_URL = Option[str | None](
    "source-url", _link_base, None, "URL",
    "Link each type to its source: a base URL, or a template with {file} and {line}.",
)  # fmt: skip

SOURCE_OPTIONS: tuple[Option[Any], ...] = (PACKAGE, EXCLUDE, PLATFORM, TAGS, TESTS, GENERATED, JOBS)
"""These may stand at the top of godeps.toml, and in each section."""

SECTIONS: dict[str, tuple[Option[Any], ...]] = {
    "graph": (
        OUTPUT,
        GRAPH_FORMAT,
        THEME,
        TITLE,
        SOURCE_URL,
        LEVEL,
        EDGES,
        EXTERNAL,
        *SOURCE_OPTIONS,
    ),
}
