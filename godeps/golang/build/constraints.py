"""Evaluates build constraints."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

TAG = re.compile(r"[\w.]+")
_TOKEN = re.compile(r"&&|\|\||[\w.]+|\S")
_MAX_NESTING = 100


class ConstraintError(ValueError):
    """A constraint is malformed. The message continues "the //go:build line ..."."""


def holds(expression: str, is_set: Callable[[str], bool]) -> bool:
    """Evaluate a `//go:build` expression, or raise ConstraintError."""
    return fold(expression, lambda tag, wanted: is_set(tag) == wanted, all, any)


def fold(
    expression: str,
    literal: Callable[[str, bool], T],
    all_of: Callable[[list[T]], T],
    any_of: Callable[[list[T]], T],
) -> T:
    """Build a value from an expression, or raise ConstraintError.

    Each `!` is moved down to the tags, so `literal` gets a tag and whether it must be set.
    """
    tokens = ["", *_TOKEN.findall(expression)[::-1]]  # A stack; "" marks the end.

    def take(token: str) -> bool:
        return tokens[-1] == token and bool(tokens.pop())

    def alternatives(depth: int, wanted: bool) -> T:
        groups = [[operand(depth, wanted)]]
        while True:
            if take("&&"):
                groups[-1].append(operand(depth, wanted))
            elif take("||"):
                groups.append([operand(depth, wanted)])
            else:
                outer, inner = (any_of, all_of) if wanted else (all_of, any_of)
                values = [inner(group) if group[1:] else group[0] for group in groups]
                return outer(values) if values[1:] else values[0]

    def operand(depth: int, wanted: bool) -> T:
        if depth > _MAX_NESTING:
            raise ConstraintError(f"nests deeper than {_MAX_NESTING}")
        wanted = wanted != take("!")
        if take("("):
            value = alternatives(depth + 1, wanted)
            if not take(")"):
                raise ConstraintError("lacks a ')'")
            return value
        if not TAG.fullmatch(tokens[-1]):
            raise ConstraintError(f"lacks a tag before {tokens[-1] or 'its end'}")
        return literal(tokens.pop(), wanted)

    result = alternatives(0, True)
    if tokens[-1]:
        raise ConstraintError(f"has an unexpected {tokens[-1]!r}")
    return result


def from_plus_build(lines: Iterable[str]) -> str:
    """Translate `// +build` lines to `//go:build` syntax. A malformed tag means `ignore`."""

    def term(text: str) -> str:
        return text if TAG.fullmatch(text.removeprefix("!")) else "ignore"

    def line(text: str) -> str:
        options = (" && ".join(map(term, option.split(","))) for option in text.split())
        return f"({' || '.join(options) or 'ignore'})"

    return " && ".join(map(line, lines))
