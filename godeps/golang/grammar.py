"""Parse one declaration with tree-sitter, making up for where its grammar lags behind Go."""

import re

import tree_sitter_go
from tree_sitter import Language, Node, Parser

from godeps.golang.facts import Problem
from godeps.golang.lexical import LITERAL, without_comments

_GO = Language(tree_sitter_go.language())
# The grammar takes these predeclared names for keywords, though Go lets any of them be redefined.
_NOT_KEYWORDS = re.compile(
    rb"%b|(?<![\w\x80-\xff])(nil|true|false|iota|(?:new|make)(?!\s*\())(?![\w\x80-\xff])" % LITERAL
)
_NEW_OR_MAKE_CALL = re.compile(rb"\b(?:new|make)(?=\s*\()")
# A name that ends in this is an identifier to the grammar, and never one in Go.
_DISGUISE = "\N{MIDDLE DOT}"


def parse(declaration: bytes) -> Node:
    """The root of a source file that holds just this declaration, without its comments."""
    source = without_comments(declaration) + b"\n"
    parser = Parser(_GO)
    root = parser.parse(source).root_node
    if not root.has_error:
        return root
    disguise = _DISGUISE.encode()
    source = _NOT_KEYWORDS.sub(lambda match: match[0] + disguise if match[1] else match[0], source)
    root = parser.parse(source).root_node
    # The grammar wants a type after `new(` and `make(`; Go 1.26, and any function that shadows
    # them, takes an expression. Only the call at fault is disguised, as `f([]T)` may not parse.
    while root.has_error:
        error_end = _first_error(root).end_byte
        calls = list(_NEW_OR_MAKE_CALL.finditer(source, 0, error_end))
        if not calls:
            break
        source = source[: calls[-1].end()] + disguise + source[calls[-1].end() :]
        repaired = parser.parse(source).root_node
        if repaired.has_error and _first_error(repaired).end_byte <= error_end + len(disguise):
            break
        root = repaired
    return root


def syntax_problem(root: Node, first_line: int) -> Problem:
    error = _first_error(root)
    words = text_of(error).split()
    if error.is_missing:
        cause = f"{error.type.replace('_', ' ')!r} is missing"
    else:
        cause = f"syntax error at {words[0][:30]!r}" if words else "syntax error"
    return Problem(first_line + error.start_point[0], cause)


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace").removesuffix(_DISGUISE) if node else ""


def _first_error(node: Node) -> Node:
    while child := next((child for child in node.children if child.has_error), None):
        node = child
    return node
