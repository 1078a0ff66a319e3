"""Describes the type of an expression as a path, which is resolved once the package is known.

The path of `a.head.series[i]`, where `a` is an `*Appender`, is `Appender`, `head`, `series`,
`ELEMENT`. It keeps only what decides whose member a selector names, so a pointer counts as what it
points to, and a function as its result.
"""

from collections import defaultdict
from functools import cache, cached_property
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from godeps.golang.parse.grammar import COLLECTION_TYPES, GO, result_types, text_of

Path = tuple[str | int, ...]
"""A package-level name and then steps: a member, a later result's index, `CONTAINER` or `ELEMENT`.

An empty path stands for a type that is not known.
"""

CONTAINER = "[]"
"""The step from a type to an array, slice, map or channel of it."""
ELEMENT = "[i]"
"""The step from an array, slice, map or channel to its element."""

_MAX_STEPS = 60
_SAME_AS_FIRST_CHILD = frozenset(
    "pointer_type parenthesized_type generic_type parenthesized_expression composite_literal "
    "slice_expression type_conversion_expression type_instantiation_expression type_elem".split()
)
_SCOPES = frozenset(
    "block if_statement for_statement expression_switch_statement type_switch_statement "
    "expression_case type_case default_case communication_case func_literal function_declaration "
    "function_type method_elem source_file".split()
)
_DECLARING = """[
    (short_var_declaration) (var_spec) (range_clause ":=") (receive_statement ":=") (type_spec)
    (parameter_declaration) (variadic_parameter_declaration) (type_case)
] @declaration"""


class _Local(NamedTuple):
    scope: range
    """The offsets at which the name means this declaration."""
    typed_as: Node | None
    """The type or the value that gives it its type."""
    steps: Path = ()


class Operands:
    """Finds the paths of the types and expressions in one top-level declaration."""

    def __init__(self, root: Node, receiver: str = "", receiver_type: str = "") -> None:
        self._root = root
        self._receiver, self._receiver_type = receiver, receiver_type

    def path(self, node: Node | None, *steps: str | int) -> Path:
        """Return the path of a type, an expression or a literal's braces, with `steps` added."""
        for _ in range(_MAX_STEPS):
            if node is None:
                break
            if node.type not in ("identifier", "type_identifier"):
                node, before = _inner(node)
            elif local := self._local(node):
                node, before = local.typed_as, local.steps
            else:
                name = text_of(node)
                return self._receiver_type if name == self._receiver else name, *steps
            steps = (*before, *steps)
        return ()

    def results(self, function: Node) -> tuple[Path, ...]:
        """Return the path of each result of a function, a method or a function type."""
        return tuple(map(self.path, result_types(function)))

    def _local(self, name: Node) -> _Local | None:
        found = (one for one in self._locals.get(text_of(name), ()) if name.start_byte in one.scope)
        return max(found, key=lambda local: local.scope.start, default=None)

    @cached_property
    def _locals(self) -> dict[str, list[_Local]]:
        found = defaultdict(list)
        for node in QueryCursor(_declaring_query()).captures(self._root).get("declaration", ()):
            block = node
            while block.type not in _SCOPES and (parent := block.parent):
                block = parent
            if block.type != "source_file":
                start = node.start_byte if block == node else node.end_byte
                for name, typed_as, steps in declared_names(node):
                    found[name].append(_Local(range(start, block.end_byte), typed_as, steps))
        return found


def declared_names(node: Node) -> list[tuple[str, Node | None, Path]]:
    """Return each name that the node declares, with the node and the steps that give its type."""
    field = node.child_by_field_name
    if node.type == "type_case":
        alias = node.parent.child_by_field_name("alias") if node.parent else None
        types = [child for child in node.children_by_field_name("type") if child.is_named]
        return [(text_of(alias), None if types[1:] else field("type"), ())] if alias else []
    left = field("left")
    declared = left.named_children if left else node.children_by_field_name("name")
    names = [text_of(name) for name in declared if name.is_named]
    if declared_type := field("type"):
        steps = (CONTAINER,) if node.type.startswith("variadic") else ()
        return [(name, declared_type, steps) for name in names]
    if not (right := field("right") or field("value")):
        return []
    if node.type == "range_clause":
        return [(name, right if index else None, (ELEMENT,)) for index, name in enumerate(names)]
    values = right.named_children if right.type == "expression_list" else [right]
    if len(values) == len(names):
        return [(name, value, ()) for name, value in zip(names, values, strict=True)]
    return [(name, values[0], (index,) if index else ()) for index, name in enumerate(names)]


def _inner(node: Node) -> tuple[Node | None, Path]:
    """Return the node from which this one gets its type, and the steps from there to here."""
    kind, children = node.type, node.named_children
    if kind == "literal_value":
        if (parent := node.parent) is None or parent.type == "composite_literal":
            return parent, ()
        while parent and parent.type != "literal_value":  # The literal's type is elided.
            parent = parent.parent
        return parent, (ELEMENT,)
    if not children:
        return None, ()
    if kind in _SAME_AS_FIRST_CHILD:
        return children[0], ()
    if kind in COLLECTION_TYPES:
        return children[-1], (CONTAINER,)
    match kind:
        case "selector_expression":
            return children[0], (text_of(children[-1]),)
        case "index_expression":
            return children[0], (ELEMENT,)
        case "unary_expression":
            return children[0], (ELEMENT,) if node.children[0].type == "<-" else ()
        case "type_assertion_expression":
            return children[-1], ()
        case "function_type" | "func_literal":
            return next(iter(result_types(node)), None), ()
        case "call_expression":
            is_builtin = children[0].text in (b"new", b"make", b"append")
            return children[-1].named_child(0) if is_builtin else children[0], ()
    return None, ()


@cache
def _declaring_query() -> Query:
    return Query(GO, _DECLARING)
