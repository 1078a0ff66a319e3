"""Evaluates build constraints."""

import re
from collections.abc import Callable, Iterable

TAG = re.compile(r"[\w.]+")
_TOKEN = re.compile(r"&&|\|\||[\w.]+|\S")
_MAX_NESTING = 100


class ConstraintError(ValueError):
    """A constraint is malformed. The message continues "the //go:build line ..."."""


def holds(expression: str, is_set: Callable[[str], bool]) -> bool:
    """Evaluate a `//go:build` expression, or raise ConstraintError."""
    tokens = ["", *_TOKEN.findall(expression)[::-1]]  # A stack; "" marks the end.

    def take(token: str) -> bool:
        return tokens[-1] == token and bool(tokens.pop())

    def alternatives(depth: int) -> bool:
        any_holds, all_hold = False, operand(depth)
        while True:
            if take("&&"):
                all_hold &= operand(depth)
            elif take("||"):
                any_holds, all_hold = any_holds or all_hold, operand(depth)
            else:
                return any_holds or all_hold

    def operand(depth: int) -> bool:
        if depth > _MAX_NESTING:
            raise ConstraintError(f"nests deeper than {_MAX_NESTING}")
        negated = take("!")
        if take("("):
            value = alternatives(depth + 1)
            if not take(")"):
                raise ConstraintError("lacks a ')'")
        elif TAG.fullmatch(tokens[-1]):
            value = is_set(tokens.pop())
        else:
            raise ConstraintError(f"lacks a tag before {tokens[-1] or 'its end'}")
        return value != negated

    result = alternatives(0)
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
