"""Parse one declaration with tree-sitter, making up for where its grammar lags behind Go."""

from functools import lru_cache

import tree_sitter_go
from tree_sitter import Language, Node, Parser

from godeps.golang.facts import Problem
from godeps.golang.parse.lexical import without_comments

_PARSER = Parser(Language(tree_sitter_go.language()))
# A name that ends in this is an identifier to the grammar, and never one in Go.
DISGUISE = "\N{MIDDLE DOT}"


@lru_cache(maxsize=1)  # Each tier of facts asks in turn.
def parse(declaration: bytes) -> Node:
    """The root of a source file that holds just this declaration, without its comments."""
    source = without_comments(declaration) + b"\n"
    root = _PARSER.parse(source).root_node
    if not root.has_error:
        return root
    from godeps.golang.parse.repairs import repaired

    mended = repaired(source, _PARSER)
    return root if mended == source else _PARSER.parse(mended).root_node


def syntax_problem(root: Node, first_line: int) -> Problem:
    error = _first_error(root)
    words = text_of(error).split()
    if error.is_missing:
        cause = f"{error.type.replace('_', ' ')!r} is missing"
    else:
        cause = f"syntax error at {words[0][:30]!r}" if words else "syntax error"
    return Problem(first_line + error.start_point[0], cause)


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace").removesuffix(DISGUISE) if node else ""


def _first_error(node: Node) -> Node:
    while child := next((child for child in node.children if child.has_error), None):
        node = child
    return node
