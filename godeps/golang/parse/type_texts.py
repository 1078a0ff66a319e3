"""Turns a type expression into a `TypeText`: its Go text, and the names of types in it."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from godeps.golang.facts import (
    AS_ELEMENT,
    AS_EMBEDDED,
    IN_COLLECTION,
    IN_UNEXPORTED,
    TYPE_PARAMETER,
    TypeText,
    TypeUse,
)
from godeps.golang.parse.grammar import (
    COLLECTION_TYPES,
    name_nodes,
    parameter_groups,
    result_types,
    text_of,
    unparenthesized,
)
from godeps.golang.parse.printer import canonical_text, go_text

_FUNCTIONS = ("function_type", "function_declaration", "func_literal", "method_elem")
_ONLY_THE_LAST = ("array_type", "type_parameter_declaration")

_Step = tuple[Node, int, int]
"""A step is a node with the place and the part of the names in it; see `TypeUse`."""


def type_text(node: Node, first_line: int, type_parameters: Sequence[str] = ()) -> TypeText:
    """Describe a type, a function's type or a list of type parameters.

    The node may be an expression that denotes a type, as in a conversion.
    """
    uses = []
    # A stack, not recursion: types nest without limit.
    stack = list(_outermost(node))[::-1]
    while stack:
        current, place, part = stack.pop()
        if current.type in ("type_identifier", "identifier"):
            qualifier, name = "", text_of(current)
            if name in type_parameters:
                qualifier, name = TYPE_PARAMETER, str(type_parameters.index(name))
        elif current.type in ("qualified_type", "selector_expression"):
            first, *_, current = current.named_children
            qualifier, name = text_of(first), text_of(current)
        else:
            stack += [(child, where, part) for child, where in _children(current, place)][::-1]
            continue
        uses.append(TypeUse(qualifier, name, first_line + current.start_point[0], place, part))
    return TypeText(go_text(node), canonical_text(node, type_parameters), tuple(uses))


def with_prefix(prefix: str, described: TypeText) -> TypeText:
    return TypeText(prefix + described.text, prefix + described.canonical, described.uses)


def _outermost(node: Node) -> Iterator[_Step]:
    """Split a function or an instance of a generic type into its numbered parts."""
    node = unparenthesized(node)
    if node.type == "pointer_type":
        node = unparenthesized(node.named_children[0])
    if node.type == "generic_type":
        name, arguments = node.named_children
        yield name, 0, -1
        yield from ((argument, 0, i) for i, argument in enumerate(arguments.named_children))
    elif node.type == "function_declaration":
        yield node.children_by_field_name("parameters")[0], 0, -1
        yield from ((result, 0, index) for index, result in enumerate(result_types(node)))
    else:
        yield node, 0, -1


def _children(node: Node, place: int) -> list[tuple[Node, int]]:
    node_type, children = node.type, node.named_children
    if node_type == "generic_type":
        return [(children[0], place), (children[-1], place & ~(AS_EMBEDDED | AS_ELEMENT))]
    if node_type == "parameter_list":
        groups = parameter_groups(node)
        return [(declared, place | IN_COLLECTION * many) for _, declared, many in groups]
    if node_type == "field_declaration":
        if not (names := name_nodes(node)):
            place |= AS_EMBEDDED
        elif not any(text_of(name)[:1].isupper() for name in names):
            place |= IN_UNEXPORTED
        children = node.children_by_field_name("type")
    elif node_type == "interface_type":
        return [(element, place | _place_of_element(element)) for element in children]
    elif node_type in _FUNCTIONS:
        children = [c for f in ("parameters", "result") for c in node.children_by_field_name(f)]
    elif node_type in _ONLY_THE_LAST:
        children = children[-1:]
    if node_type in COLLECTION_TYPES:
        place |= IN_COLLECTION
    return [(child, place) for child in children]


def _place_of_element(element: Node) -> int:
    first = element.named_children[0]
    if element.type == "method_elem":
        return 0 if text_of(first)[:1].isupper() else IN_UNEXPORTED
    return AS_ELEMENT if element.named_child_count == 1 and is_name(unparenthesized(first)) else 0


def is_name(node: Node) -> bool:
    """Tell whether a type is written as a name, with or without type arguments."""
    return node.type in ("type_identifier", "qualified_type", "generic_type")
