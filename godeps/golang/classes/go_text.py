"""Reads and shortens the Go text of members, which is on one line as gofmt would print it."""

import re
from collections.abc import Collection, Iterator

_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|`[^`]*`|\w+\[?|\.\.\.|[][(){},;]')
_NAMED = re.compile(r"(?!(?:chan|struct|interface) )\w+ \S")
_ELLIPSIS = "…"


def has_name(text: str, name: str) -> bool:
    """Tell whether the text has this name outside its struct tags."""
    return any(token.removesuffix("[") == name for token in _TOKEN.findall(text))


def shortened(text: str, room: int, important: Collection[str] = ()) -> str:
    """Fit text into `room` characters.

    A signature first loses its parameters' names. Then it loses parameters, from the last, and
    keeps longest those that have one of the `important` names. Any other text loses its end.
    """
    if len(text) > room and (parts := parameters(text)):
        head, listed, tail = parts
        kept = dict(enumerate(_without_names(listed)[:room]))
        matters = {n for n in kept if any(has_name(kept[n], name) for name in important)}
        for number in [-1, *sorted(kept, key=lambda n: (n in matters, -n))]:
            kept.pop(number, None)
            shown = (kept.get(n, _ELLIPSIS) for n in range(len(listed)) if _is_shown(n, kept))
            if len(text := f"{head}({', '.join(shown)}){tail}") <= room:
                break
    return text if len(text) <= room else text[: room - 1].rstrip() + _ELLIPSIS


def _without_names(listed: list[str]) -> list[str]:
    """In `a, b int`, a name without a type has the type of the next parameter."""
    if not (listed and _NAMED.match(listed[-1])):
        return listed
    types: list[str] = []
    for parameter in reversed(listed):
        types.append(parameter.partition(" ")[2] or types[-1])
    return types[::-1]


def _is_shown(number: int, kept: Collection[int]) -> bool:
    """One ellipsis stands for a whole run of parameters that are left out."""
    return number == 0 or number in kept or number - 1 in kept


def parameters(text: str) -> tuple[str, list[str], str] | None:
    """Split `(...) results` or `func(...) results` into the start, the parameters and the rest."""
    head, bracket, _ = text.partition("(")
    if not bracket or head not in ("", "func"):
        return None
    listed, start = [], len(head) + 1
    for end in _separators(text):
        listed.append(text[start:end].strip())
        start = end + 1
        if text[end] == ")":
            return head, list(filter(None, listed)), text[start:]
    return None


def _separators(text: str) -> Iterator[int]:
    """Yield the index of each comma and closing bracket that lies inside just one bracket."""
    depth = 0
    for token in _TOKEN.finditer(text):
        if depth == 1 and token[0] in (",", ")"):
            yield token.start()
        depth += (token[0][-1] in "[({") - (token[0] in ("]", ")", "}"))
