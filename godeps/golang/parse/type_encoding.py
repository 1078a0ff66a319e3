"""Encodes a type or a constant expression as one string, which types/identity.py evaluates.

A term is a head, with its parts in parentheses: `map(string,[](io.Reader))`. The heads are

    T  p.T              a name, with its type arguments as parts
    $0                  a type parameter, by position
    *  []  ...  map     as in Go, and likewise chan, chan<- and <-chan
    [n]                 an array: its length, then its element
    func                the parameters, `->`, the results
    struct  interface   `.name(type)` is a member, `+name(type)` an embedded field, `"hex` a tag
    |                   any type term of an interface
    @key  @element      what an elided literal stands for in a literal of the part's type
    #3  =N  =p.N        a number, and the name of a constant
    !+  !as             an operator, and a conversion: the type, then the value
    ?                   what the source does not tell
"""

import ast
import re
from collections.abc import Iterable, Mapping

from tree_sitter import Node

from godeps.golang.parse.grammar import parameter_groups, text_of
from godeps.golang.parse.numbers import integer_value

_Piece = Node | str
_OPERATORS = frozenset("+ - * / % << >> & | ^ &^".split())
_WRAPPERS = frozenset(["parenthesized_type", "parenthesized_expression", "type_constraint"])
_HEADS = {"pointer_type": "*", "slice_type": "[]", "map_type": "map", "array_type": "[n]"}
_MAX_GROWTH = 8


def type_parameter_names(names: Iterable[str]) -> dict[str, str]:
    return {name: f"${index}" for index, name in enumerate(names)}


def encode(node: Node, local: Mapping[str, str], outline: bool = False) -> str:
    """Encode a node. `local` has the encodings of names that are not package-level, like `iota`.

    With `outline`, the result keeps only what is needed to tell what a composite literal of the
    type holds.
    """
    written: list[str] = []
    stack: list[_Piece] = [node]
    # `a, b T` writes T twice, and so doubles the length with each nesting.
    longest = 1000 + _MAX_GROWTH * (node.end_byte - node.start_byte)
    while stack:
        if len(written) > longest:
            return "?"
        piece = stack.pop()
        if isinstance(piece, str):
            written.append(piece)
        else:
            pieces = (outline and _outline(piece)) or _type(piece, local) or _value(piece, local)
            stack += reversed(pieces)
    return "".join(written)


def _term(head: str, parts: Iterable[list[_Piece]]) -> list[_Piece]:
    pieces = [piece for part in parts for piece in (",", *part)]
    return [head, "(", *pieces[1:], ")"]


def _outline(node: Node) -> list[_Piece]:
    match node.type:
        case "struct_type":
            return ["struct()"]
        case "array_type" | "implicit_length_array_type":
            return ["[](", node.named_children[-1], ")"]
        case "interface_type" if node.named_child_count == 1:  # A constraint's core type.
            return [node.named_children[0]]
        case "negated_type":
            return [node.named_children[0]]
        case "function_type" | "interface_type" | "channel_type":
            return ["?"]
    return []


def _type(node: Node, local: Mapping[str, str]) -> list[_Piece]:
    node_type = node.type
    if node_type == "type_identifier":
        name = text_of(node)
        return [local.get(name, name) or "?"]
    children = node.named_children
    if node_type in _HEADS:
        return _term(_HEADS[node_type], ([child] for child in children))
    if children and (node_type in _WRAPPERS or (node_type == "type_elem" and len(children) == 1)):
        return [children[0]]
    match node_type:
        case "qualified_type":
            return [f"{text_of(children[0])}.{text_of(children[-1])}"]
        case "generic_type":
            if text_of(children[0]) in local:
                return [children[0]]
            return [children[0], *_term("", ([c] for c in children[-1].named_children))]
        case "channel_type":
            return _channel(node)
        case "function_type" | "method_elem" | "function_declaration":
            parameters = _parameters(node.child_by_field_name("parameters"))
            results = _parameters(node.child_by_field_name("result"))
            return _term("func", [*parameters, ["->"], *results])
        case "struct_type":
            return _term("struct", (f for d in children[-1].named_children for f in _fields(d)))
        case "interface_type":
            return _term("interface", map(_element, children))
        case "type_elem" | "negated_type":
            return ["|"]
    return []


def _channel(node: Node) -> list[_Piece]:
    """Encode a channel type. Go binds an arrow to the leftmost `chan`; the grammar may not."""
    tokens = ""
    while node.type == "channel_type":
        tokens += "".join(child.type for child in node.children if not child.is_named)
        node = node.named_children[-1]
    heads = re.findall(r"<-chan|chan<-|chan", tokens)
    return [*(f"{head}(" for head in heads), node, ")" * len(heads)]


def _parameters(node: Node | None) -> list[list[_Piece]]:
    if node is None or node.type != "parameter_list":
        return [[node]] if node else []
    types: list[list[_Piece]] = []
    for names, declared, is_variadic in parameter_groups(node):
        types += [["...(", declared, ")"] if is_variadic else [declared]] * (len(names) or 1)
    return types


def _fields(declaration: Node) -> list[list[_Piece]]:
    if not (declared := declaration.child_by_field_name("type")):
        return [["?"]]
    tag = _string(declaration.child_by_field_name("tag"))
    parts: list[_Piece] = [declared, f',"{tag.hex()}' if tag else ""]
    if names := declaration.children_by_field_name("name"):
        return [[f".{text_of(name)}(", *parts, ")"] for name in names]
    if declaration.children[0].type == "*":
        parts[:1] = ["*(", declared, ")"]
    return [[f"+{embedded_name(declared)}(", *parts, ")"]]


def embedded_name(declared: Node) -> str:
    while declared.type in ("generic_type", "qualified_type"):
        declared = declared.named_children[0 if declared.type == "generic_type" else -1]
    return text_of(declared)


def _element(node: Node) -> list[_Piece]:
    if node.type == "method_elem":
        return [f".{text_of(node.named_children[0])}(", node, ")"]
    return [node]


def _value(node: Node, local: Mapping[str, str]) -> list[_Piece]:
    """Encode a constant. Only integer arithmetic is kept, since array lengths need no more."""
    children = node.named_children
    match node.type:
        case "int_literal" if (value := integer_value(text_of(node))) is not None:
            return [f"#{value}"]
        case "rune_literal" if len(text := text_of(node)) == len("'a'"):
            return [f"#{ord(text[1])}"]
        case "identifier" | "iota":
            return [local.get(name := text_of(node), f"={name}")]
        case "selector_expression" if name := _dotted(node):
            return [f"={name}"]
        case "binary_expression" if (operator := node.children[1].type) in _OPERATORS:
            return _term(f"!{operator}", ([child] for child in children))
        case "unary_expression" if (operator := node.children[0].type) in ("+", "-"):
            return [f"!{operator}(#0,", children[0], ")"]
        case "call_expression" if len(arguments := children[-1].named_children) == 1:
            name = _dotted(children[0])
            if name == "len" and (content := _string(arguments[0])) is not None:
                return [f"#{len(content)}"]
            if name:
                return [f"!as({name},", arguments[0], ")"]
    return ["?"]


def _dotted(node: Node) -> str:
    parts = node.named_children if node.type == "selector_expression" else [node]
    return ".".join(map(text_of, parts)) if parts[0].type == "identifier" else ""


def _string(node: Node | None) -> bytes | None:
    """Return the value of a string literal, or None for any other node."""
    if node is None or node.type not in ("raw_string_literal", "interpreted_string_literal"):
        return None
    text = (node.text or b"")[1:-1]
    if node.type == "raw_string_literal":
        return text.replace(b"\r", b"")
    return re.sub(
        rb"""\\(?:[0-3][0-7]{2}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|[abfnrtv\\"])""",
        _unescape,
        text,
    )


def _unescape(escape: re.Match[bytes]) -> bytes:
    character: str = ast.literal_eval(f'"{escape[0].decode()}"')
    return character.encode("utf-8" if escape[0][1:2] in b"uU" else "latin-1", "replace")
