"""Finds the names in an array's length, which is the only expression that a type can hold.

The grammar often cannot tell a type from a value, as in `f[T](x)`. So the syntax around a name
only sets the context of its mention.
"""

from collections.abc import Iterator

from tree_sitter import Node

from godeps.golang.facts import AS_CALLEE, AS_EITHER, AS_TYPE, AS_VALUE
from godeps.golang.scan.grammar import name_nodes, parameter_groups, text_of

_NAMES = frozenset("identifier type_identifier package_identifier nil true false iota".split())
_TYPE_OR_VALUE = frozenset(
    "parenthesized_expression parenthesized_type pointer_type generic_type type_arguments "
    "type_elem index_expression type_instantiation_expression unary_expression".split()
)
_SPECS = frozenset(["var_spec", "const_spec", "type_spec", "type_alias"])
_HOLDING_DECLARATIONS = frozenset(
    "var_declaration var_spec_list const_declaration type_declaration for_clause "
    "labeled_statement".split()
)

_Part = tuple[Node, int | None]
"""A part has a node, and the context of its name if the syntax around it decides that."""


def names_in_length(length: Node, hidden: frozenset[str]) -> Iterator[tuple[str, str, int, Node]]:
    """Yield the qualifier, name, context and node of each name that is not hidden or local."""
    stack: list[tuple[Node, int | None, frozenset[str]]] = [(length, None, hidden)]
    while stack:
        node, context, hidden = stack.pop()
        children = node.named_children
        if context is None and node.type in ("type_identifier", "qualified_type"):
            context = AS_TYPE
        if node.type in _NAMES:
            if (name := text_of(node)) not in hidden and name != "_":
                yield "", name, AS_VALUE if context is None else context, node
        elif node.type in ("selector_expression", "qualified_type"):
            operand, last = children[0], children[-1]
            qualifier = text_of(operand) if operand.type in _NAMES else ""
            if qualifier and qualifier not in hidden and text_of(last)[:1].isupper():
                yield qualifier, text_of(last), AS_VALUE if context is None else context, last
            if context != AS_TYPE:  # It may be the T or the p.T of a method expression.
                stack.append((operand, AS_VALUE if qualifier else AS_EITHER, hidden))
        elif node.type != "ERROR":
            parts = []
            for part, inner in _parts(node, context):
                if part.type in ("type_spec", "type_alias"):  # It is in scope in its definition.
                    hidden |= _declared(part)
                parts.append((part, inner, hidden))
                if declared := _declared(part):
                    hidden |= declared
            stack += reversed(parts)


def _parts(node: Node, context: int | None) -> list[_Part]:
    """Return the children that may mention a name, which leaves out those that declare one."""
    children: list[Node] = node.named_children
    first: int | None = None
    rest: int | None = None
    if node.type == "call_expression":
        function, *types, listed = children
        arguments = listed.named_children
        first = AS_CALLEE if len(arguments) == 1 else AS_VALUE
        if function.text == b"new":  # Since Go 1.26, it takes values too.
            types, arguments = types + arguments, []
        return [
            (function, first),
            *((t, AS_EITHER) for t in types),
            *((a, None) for a in arguments),
        ]
    if node.type == "type_conversion_expression":
        first = AS_CALLEE
    elif node.type in _TYPE_OR_VALUE and context is not None:
        first, rest = context, AS_EITHER
    elif node.type in ("index_expression", "type_instantiation_expression"):
        first, rest = AS_VALUE, AS_EITHER
    elif node.type == "parameter_list":
        children = [declared for _, declared, _ in parameter_groups(node)]
    elif node.type == "keyed_element":  # A bare key is a field or a value, and never a type.
        is_bare = any(key.type in _NAMES for key in children[0].named_children)
        children = children[is_bare:]
    elif node.type in _SPECS:
        children = children[len(name_nodes(node)) :]
    elif _has_short_declaration(node):
        children = children[1:]
    return [(child, rest if index else first) for index, child in enumerate(children)]


def _has_short_declaration(node: Node) -> bool:
    return node.child_count > 1 and node.children[1].type == ":="


def _declared(node: Node) -> frozenset[str]:
    """Return the names that a part of a function literal declares for the parts after it."""
    names: list[Node] = []
    for part in (pending := [node]):
        if part.type in _HOLDING_DECLARATIONS:
            pending += part.named_children
        elif part.type in _SPECS:
            names += name_nodes(part)
        elif _has_short_declaration(part):
            names += part.children[0].named_children
        elif part.type == "parameter_list" and part.parent and part.parent.type == "func_literal":
            names += (name for group, _, _ in parameter_groups(part) for name in group)
    return frozenset(map(text_of, names))
