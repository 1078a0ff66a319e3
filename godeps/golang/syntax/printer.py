"""Prints a type or an expression on one line, spaced as gofmt does, whatever the source's form."""

import re
from collections.abc import Iterable, Sequence

from tree_sitter import Node

from godeps.golang.scan.grammar import name_nodes, parameter_groups, text_of, unparenthesized

_Piece = Node | str | tuple[Node, int]
"""A piece is text or a node. An operand comes with its depth, which decides the spacing."""

_PRECEDENCE = {
    operator: level
    for level, operators in enumerate(
        ["||", "&&", "== != < <= > >=", "+ - | ^", "* / % << >> & &^"], 1
    )
    for operator in operators.split()
}
_FUNCTIONS = ("function_type", "function_declaration", "func_literal", "method_elem")
_STRINGS = ("raw_string_literal", "interpreted_string_literal")
_NUMBERS = ("int_literal", "float_literal", "imaginary_literal")


def go_text(node: Node, short: bool = False) -> str:
    """Return the text of a type, an expression or a list of type parameters.

    A function's declaration gives its type. With `short`, a literal's elements become `…`.
    """
    # Types nest without limit, so this keeps a stack of its own.
    written: list[str] = []
    stack: list[_Piece] = [node]
    while stack:
        piece = stack.pop()
        if isinstance(piece, str):
            written.append(piece)
        else:
            node, depth = piece if isinstance(piece, tuple) else (piece, 1)
            stack += reversed(_type(node) or _expression(node, depth, short))
    return "".join(written)


def _type(node: Node) -> list[_Piece]:
    node_type = node.type
    if node_type == "type_identifier":
        return [text_of(node)]
    children = node.named_children
    match node_type:
        case "qualified_type":
            return [f"{text_of(children[0])}.{text_of(children[-1])}"]
        case "parenthesized_type":
            return ["(", unparenthesized(node), ")"]
        case "channel_type":
            return _channel(node)
        case "type_elem" | "type_constraint":
            return _joined(" | ", ([child] for child in children))
        case "type_arguments":
            return ["[", *_joined(", ", ([child] for child in children)), "]"]
        case "type_parameter_list":
            groups = [(g.named_children[:-1], g.named_children[-1], False) for g in children]
            return ["[", *_parameters(groups), "]"]
        case _ if node_type in _FUNCTIONS:
            return ["func", *_signature(node)]
        case "struct_type":
            return _braced("struct", [_field(field) for field in children[-1].named_children])
        case "interface_type":
            return _braced("interface", [_element(child) for child in children])
    return []


def _signature(function: Node) -> list[_Piece]:
    parameters = function.children_by_field_name("parameters")[0]
    pieces = ["(", *_parameters(parameter_groups(parameters)), ")"]
    if not (result := function.child_by_field_name("result")):
        return pieces
    groups = parameter_groups(result) if result.type == "parameter_list" else [([], result, False)]
    if len(groups) == 1 and not groups[0][0]:
        return [*pieces, " ", unparenthesized(groups[0][1])]
    return [*pieces, " (", *_parameters(groups), ")"] if groups else pieces


def _parameters(groups: Iterable[tuple[list[Node], Node, bool]]) -> list[_Piece]:
    printed: list[list[_Piece]] = []
    for names, declared, is_variadic in groups:
        pieces: list[_Piece] = ["...", declared] if is_variadic else [unparenthesized(declared)]
        printed.append([", ".join(map(text_of, names)), " ", *pieces] if names else pieces)
    return _joined(", ", printed)


def _element(element: Node) -> list[_Piece]:
    if element.type == "method_elem":
        return [text_of(element.named_children[0]), *_signature(element)]
    return [element]


def _expression(node: Node, depth: int, short: bool) -> list[_Piece]:
    """Print an expression, or a type such as `[]T` whose tokens need no space between them."""
    children = node.named_children
    match node.type:
        case "binary_expression":
            return _binary(node, depth)
        case "parenthesized_expression":
            return ["(", (unparenthesized(node), max(depth - 1, 1)), ")"]
        case "argument_list":
            depth += len(children) > 1
            return ["(", *_joined(", ", ([(child, depth)] for child in children)), ")"]
        case "index_expression":
            return [children[0], "[", (children[1], depth + 1), "]"]
        case "literal_value" if children and short:
            return ["{…}"]
        case "literal_value":
            return ["{", *_joined(", ", ([child] for child in children)), "}"]
        case "keyed_element":
            return [children[0], ": ", children[-1]]
        case "array_type":
            return ["[", children[0], "]", children[1]]
        case kind if kind in _NUMBERS:
            return [_number(text_of(node))]
        case kind if kind in _STRINGS or not node.child_count:
            return [text_of(node).replace("\r", "").replace("\n", r"\n")]
    return [(c, depth) if c.is_named else c.type.replace(",", ", ") for c in node.children]


def _field(field: Node) -> list[_Piece]:
    rest: list[_Piece] = [*field.children_by_field_name("type")]
    if tag := field.child_by_field_name("tag"):
        rest += [" ", tag]
    if names := name_nodes(field):
        return [", ".join(map(text_of, names)), " ", *rest]
    return ["*", *rest] if field.children[0].type == "*" else rest


def _joined(separator: str, parts: Iterable[Sequence[_Piece]]) -> list[_Piece]:
    return [piece for part in parts for piece in (separator, *part)][1:]


def _braced(keyword: str, members: list[list[_Piece]]) -> list[_Piece]:
    return [f"{keyword}{{ ", *_joined("; ", members), " }"] if members else [f"{keyword}{{}}"]


def _channel(node: Node) -> list[_Piece]:
    """Print a channel type. Go binds an arrow to the leftmost `chan`; the grammar may not."""
    tokens = ""
    while node.type == "channel_type":
        tokens += "".join(child.type for child in node.children if not child.is_named)
        node = node.named_children[-1]
    return [*(f"{head} " for head in re.findall(r"<-chan|chan<-|chan", tokens)), node]


def _number(literal: str) -> str:
    """Put a number's prefix and exponent in lower case."""
    if literal[:2].lower() == "0x":
        return "0x" + literal[2:].replace("P", "p")
    return literal.lower()


def _binary(node: Node, depth: int) -> list[_Piece]:
    """Print a chain of operators of one precedence, such as `a + b*c - d`."""
    precedence = _precedence(node)
    chain = []
    while _precedence(node) == precedence:
        chain.append(node)
        node = node.children[0]
    pieces: list[_Piece] = [(node, depth + 1)]
    for link in reversed(chain):
        _, operator, right = link.children
        # Without a space, the operator and the sign of its operand would be another token.
        would_merge = operator.type + text_of(right)[:1] in ("/*", "&&", "&^", "++", "--")
        is_spaced = precedence < 4 or depth == 1 or would_merge
        pieces += [f" {operator.type} " if is_spaced else operator.type, (right, depth + 1)]
    return pieces


def _precedence(node: Node) -> int:
    return _PRECEDENCE[node.children[1].type] if node.type == "binary_expression" else 0
