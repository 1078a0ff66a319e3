"""Finds the type of a variable or constant that declares none, from the syntax of its value.

`var A = T{}` spells its type out. For `var B = f()`, the name `f` is recorded as an `Origin`, which
is looked up once the package is known.
"""

import re

from tree_sitter import Node

from godeps.golang.facts import Origin, TypeText
from godeps.golang.parse.grammar import text_of, unparenthesized
from godeps.golang.parse.lexical import COMMENT, LITERAL, LexicalError, end_of_brackets
from godeps.golang.parse.type_texts import type_text, with_prefix

_BRACE = re.compile(rb"%b|%b|\b(?:struct|interface)\s*\{|\{" % (LITERAL, COMMENT))
_TYPED_BY_SYNTAX = ("composite_literal", "type_conversion_expression", "type_assertion_expression")
_INSTANCES = ("index_expression", "type_instantiation_expression", "generic_type")
_YIELDING_BOOL = frozenset("== != < <= > >= && ||".split())


def without_bodies(declaration: bytes) -> bytes:
    """Put `_` for the contents of function and composite literals, which may be huge."""
    kept, copied, offset = [], 0, 0
    while match := _BRACE.search(declaration, offset):
        offset = match.end()
        if match[0] == b"{":
            try:
                offset = end_of_brackets(declaration, match.start())
            except LexicalError:
                break  # The parser will report it.
            contents = declaration[match.end() : offset - 1]
            stand_in = b"\n" * contents.count(b"\n") + (b"_" if contents.strip() else b"")
            kept += [declaration[copied : match.end()], stand_in]
            copied = offset - 1
    return b"".join([*kept, declaration[copied:]])


def value_type(value: Node, first_line: int, result: int) -> tuple[TypeText, tuple[Origin, ...]]:
    """Return the type that a value spells out, or else the names from which it takes its type.

    `result` says which of its results is meant, if it has several.
    """
    origins = []
    stack = [(value, "")]
    while stack:
        node, prefix = stack.pop()
        node = unparenthesized(node)
        if spelled := _spelled_type(node, first_line):
            return (TypeText() if result else with_prefix(prefix, spelled)), ()
        if node.type == "unary_expression" and (sign := node.children[0].type) not in ("*", "<-"):
            stack.append((node.named_children[0], "*" * (sign == "&")))
        elif node.type == "binary_expression":
            left, operator, right = node.children
            if operator.type not in _YIELDING_BOOL:
                stack += (
                    [(left, "")] if operator.type in ("<<", ">>") else [(right, ""), (left, "")]
                )
        elif node.type in ("call_expression", "type_conversion_expression"):
            origins += _origin(_generic_name(node.named_children[0]), first_line, result)
        else:
            origins += _origin(node, first_line, -1)
    return TypeText(), tuple(origins)


def _spelled_type(value: Node, first_line: int) -> TypeText | None:
    if value.type == "func_literal":
        return type_text(value, first_line)
    if value.type in _TYPED_BY_SYNTAX:
        written = value.children_by_field_name("type")[0]
        # The grammar takes the call `f[T](x)` for a conversion.
        is_doubtful = value.type == "type_conversion_expression" and written.type == "generic_type"
        return None if is_doubtful else type_text(unparenthesized(written), first_line)
    if value.type != "call_expression":
        return None
    callee, arguments = unparenthesized(value.named_children[0]), value.named_children[-1]
    if callee.type == "unary_expression" and callee.children[0].type == "*":
        return type_text(callee, first_line)  # It is a conversion such as `(*T)(nil)`.
    if callee.type == "identifier" and text_of(callee) in ("new", "make"):
        for argument in arguments.named_children[:1]:
            if argument.type.endswith("_type") or argument.type == "type_identifier":
                return with_prefix(
                    "*" * (text_of(callee) == "new"), type_text(argument, first_line)
                )
    return None


def _generic_name(callee: Node) -> Node:
    callee = unparenthesized(callee)
    return callee.named_children[0] if callee.type in _INSTANCES else callee


def _origin(node: Node, first_line: int, result: int) -> list[Origin]:
    parts = (
        node.named_children if node.type in ("selector_expression", "qualified_type") else [node]
    )
    if not all(part.type.endswith("identifier") for part in parts):
        return []
    qualifier = text_of(parts[0]) if len(parts) > 1 else ""
    return [Origin(qualifier, text_of(parts[-1]), first_line + parts[-1].start_point[0], result)]
