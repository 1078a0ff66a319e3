"""What an option is, and the checks that turn what a person wrote into its value."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from godeps.errors import GodepsError, did_you_mean
from godeps.graph import EDGE_KINDS, KIND_GROUPS

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Option(Generic[T]):
    """One setting, which is both a flag and a key in godeps.toml."""

    name: str
    """The flag without its dashes, and the key in godeps.toml."""
    parse: Callable[[Any], T]
    default: T
    metavar: str
    help: str
    """Empty for an option that has no flag."""
    short: str | None = None
    choices: tuple[str, ...] = ()
    """The values of a --format option, from which a file's extension chooses."""

    @property
    def keyword(self) -> str:
        return self.name.replace("-", "_")

    def read(self, value: Any) -> T:
        """Check a value as a person wrote it, and convert it. Raise GodepsError if it is bad."""
        parsed = self.parse(value)
        if self.metavar in ("FILE", "DIR", "PATTERN", "GLOB"):
            _paths(parsed)
        return parsed


ListOption = Option[tuple[str, ...]]


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise GodepsError(f"expected text in quotes, not {value!r}")
    return value


def import_path(value: Any) -> str:
    """An empty path is that of a GOPATH's src folder."""
    path = text(value).removesuffix("/")
    if path and not all(re.fullmatch(r"[\w.~+-]*[\w~+-]", part) for part in path.split("/")):
        raise GodepsError(f"expected an import path, such as 'example.com/shop', not {value!r}")
    return path


def switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise GodepsError(f"expected true or false, not {value!r}")
    return value


def at_least(least: int) -> Callable[[Any], int]:
    def parse(value: Any) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", str(value)) or int(value) < least:
            raise GodepsError(f"expected a whole number from {least} up, not {value!r}")
        return int(value)

    return parse


def one_of(choices: Collection[str]) -> Callable[[Any], str]:
    def parse(value: Any) -> str:
        if text(value) not in choices:
            raise GodepsError(f"unknown value {value!r}; {did_you_mean(value, choices)}")
        return str(value)

    return parse


def texts(value: Any) -> tuple[str, ...]:
    is_list = isinstance(value, Iterable) and not isinstance(value, str | dict)
    return tuple(dict.fromkeys(map(text, value if is_list else [value])))


def _paths(value: Any) -> tuple[str, ...]:
    for path in (paths := texts(value)):
        if re.search(r"[\0-\x1f\x7f]", path):
            raise GodepsError(
                f"{path!r} holds a control character; write paths with /, "
                "since a backslash in double quotes starts an escape"
            )
    return paths


def words(check: Callable[[str], str], least: int = 0) -> Callable[[Any], tuple[str, ...]]:
    """Make a parser for a list, whose items may also be joined by commas or spaces."""

    def parse(value: Any) -> tuple[str, ...]:
        items = " ".join(texts(value)).replace(",", " ").split()
        if len(items) < least:
            raise GodepsError("expected at least one value")
        return tuple(dict.fromkeys(map(check, items)))

    return parse


def edge_kinds(value: Any) -> tuple[str, ...]:
    items = words(one_of((*KIND_GROUPS, *EDGE_KINDS)), least=1)(value)
    wanted = {kind for item in items for kind in KIND_GROUPS.get(item, (item,))}
    return tuple(kind for kind in EDGE_KINDS if kind in wanted)


def link_base(value: Any) -> str:
    # Browsers ignore white space and control characters when they look for the scheme.
    scheme = re.match(r"([a-z][a-z0-9+.-]*):", re.sub(r"[\0- ]", "", text(value)).lower())
    if scheme and scheme[1] in ("javascript", "vbscript", "data"):
        raise GodepsError(f"a {scheme[0]} link would run code; give the address of the sources")
    for placeholder in re.findall(r"\{[^{}]*\}", value):
        if placeholder not in ("{file}", "{line}"):
            hint = did_you_mean(placeholder, ["{file}", "{line}"])
            raise GodepsError(f"unknown placeholder {placeholder}; {hint}")
    return str(value)


def allow_entries(value: Any) -> tuple[tuple[str, ...], ...]:
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        raise GodepsError("write each entry as a section of its own: [[check.allow]]")
    for entry in value:
        for key in (key for key in entry if key not in ("among", "reason")):
            raise GodepsError(f"unknown key {key!r}; {did_you_mean(key, ['among', 'reason'])}")
        if not entry.get("among"):
            raise GodepsError('an entry lacks its names, such as among = ["example.com/m/ast.*"]')
    return tuple(_paths(entry["among"]) for entry in value)
