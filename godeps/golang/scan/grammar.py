"""Parses one declaration with tree-sitter, and works around the gaps in its Go grammar."""

import tree_sitter_go
from tree_sitter import Language, Node, Parser

from godeps.golang.facts import Problem
from godeps.golang.scan.lexical import IDENTIFIER_MARK, without_comments

GO = Language(tree_sitter_go.language())
_PARSER = Parser(GO)


def parse(declaration: bytes) -> Node:
    """Return the root of a syntax tree that holds just this declaration, without its comments."""
    return parse_code(without_comments(declaration) + b"\n")[0]


def parse_code(source: bytes) -> tuple[Node, bytes]:
    """Parse text that has no comments. Return the root, and the text after any repair."""
    root = _PARSER.parse(source).root_node
    if not root.has_error:
        return root, source
    from godeps.golang.scan.grammar_workarounds import repaired

    rewritten = repaired(source, _PARSER)
    return root if rewritten == source else _PARSER.parse(rewritten).root_node, rewritten


def syntax_problem(root: Node, first_line: int) -> Problem:
    """Describe the first error in a syntax tree."""
    error = _first_error(root)
    words = text_of(error).split()
    if error.is_missing:
        cause = f"{error.type.replace('_', ' ')!r} is missing"
    else:
        cause = f"syntax error at {words[0][:30]!r}" if words else "syntax error"
    return Problem(first_line + error.start_point[0], cause)


def text_of(node: Node | None) -> str:
    """Return a node's text as it was in the source, before any repair."""
    return (node.text or b"").decode(errors="replace").removesuffix(IDENTIFIER_MARK) if node else ""


def unparenthesized(node: Node) -> Node:
    while node.type in ("parenthesized_type", "parenthesized_expression"):
        node = node.named_children[0]
    return node


def _first_error(node: Node) -> Node:
    while child := next((child for child in node.children if child.has_error), None):
        node = child
    return node


def parameter_groups(parameters: Node) -> list[tuple[list[Node], Node, bool]]:
    """Return each group such as `a, b T` as its names, its type and whether it is variadic."""
    declared = [(d.named_children, d.type) for d in parameters.named_children if d.type != "ERROR"]
    # The grammar may split `a, b T` into a type `a` and a parameter `b`; Go names all or none.
    are_named = any(len(parts) > 1 for parts, _ in declared)
    groups = []
    names: list[Node] = []
    for parts, node_type in declared:
        if are_named and len(parts) == 1:
            names += parts
        elif parts:
            groups.append((names + parts[:-1], parts[-1], node_type.startswith("variadic")))
            names = []
    return groups


def embedded_name(node: Node) -> Node:
    """Return the T of `p.T[A]`, which names an embedded field."""
    while node.named_child_count:
        node = node.named_children[-1 if node.type == "qualified_type" else 0]
    return node


def name_nodes(declaration: Node) -> list[Node]:
    """Return the names that a field, parameter or spec declares, without the commas."""
    return [name for name in declaration.children_by_field_name("name") if name.is_named]
