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
    tokens = iter([*_TOKEN.findall(expression), ""])
    # Within a pair of parentheses, `||` separates groups of operands that `&&` joins.
    enclosing: list[tuple[list[list[T]], bool]] = []
    groups: list[list[T]] = [[]]
    wanted = True
    while True:
        if is_negated := (token := next(tokens)) == "!":
            token = next(tokens)
        if token == "(":
            enclosing.append((groups, wanted))
            if len(enclosing) > _MAX_NESTING:
                raise ConstraintError(f"nests deeper than {_MAX_NESTING}")
            groups, wanted = [[]], wanted != is_negated
            continue
        if not TAG.fullmatch(token):
            raise ConstraintError(f"lacks a tag before {token or 'its end'}")
        groups[-1].append(literal(token, wanted != is_negated))
        while (token := next(tokens)) not in ("&&", "||"):
            if token != (")" if enclosing else ""):
                raise ConstraintError(
                    "lacks a ')'" if enclosing else f"has an unexpected {token!r}"
                )
            outer, inner = (any_of, all_of) if wanted else (all_of, any_of)
            values = [inner(group) if group[1:] else group[0] for group in groups]
            value = outer(values) if values[1:] else values[0]
            if not enclosing:
                return value
            groups, wanted = enclosing.pop()
            groups[-1].append(value)
        if token == "||":
            groups.append([])


def from_plus_build(lines: Iterable[str]) -> str:
    """Translate `// +build` lines to `//go:build` syntax. A malformed tag means `ignore`."""

    def term(text: str) -> str:
        return text if TAG.fullmatch(text.removeprefix("!")) else "ignore"

    def line(text: str) -> str:
        options = (" && ".join(map(term, option.split(","))) for option in text.split())
        return f"({' || '.join(options) or 'ignore'})"

    return " && ".join(map(line, lines))
