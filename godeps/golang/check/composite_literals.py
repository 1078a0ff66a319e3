"""Checks composite literals, whose keys are fields or values according to their type."""

import re

from godeps.golang.check.context import OPERANDS, Context, handles
from godeps.golang.check.names import NAMES, member
from godeps.golang.check.results import WRITE
from godeps.golang.check.type_expressions import integer
from godeps.golang.scan.lexical import LITERAL, any_number_of
from godeps.golang.syntax.trees import Node, kinds
from godeps.golang.types.model import (
    UNKNOWN,
    Array,
    Basic,
    Const,
    Map,
    Named,
    Pointer,
    Slice,
    Struct,
    Type,
    Var,
)
from godeps.golang.types.type_sets import structure

_KEYED = kinds("keyed_element")
_ELIDED = kinds("literal_value")
_OPEN_ARRAY = kinds("implicit_length_array_type")
# Tables of numbers and strings are a good part of real code, and name nothing.
_MANY_ELEMENTS = 8
_DATA = re.compile(any_number_of(rb"[\s,:{}-]++", rb"\d\w*+", LITERAL))


@handles(OPERANDS, "composite_literal")
def _composite_literal(cx: Context, node: Node) -> Type:
    written, elements = node.named_children
    found = cx.type(written)
    if written.kind_id in _OPEN_ARRAY and isinstance(found, Array):
        found = Array(_length(cx, elements), found.element)
    if cx.recording:
        _elements(cx, elements, found)
    return found


def _length(cx: Context, elements: Node) -> int | None:
    index: int | None = 0
    length = 0
    for element in elements.named_children:
        if element.kind_id in _KEYED:
            with cx.unrecorded():
                index = integer(cx, element.named_children[0].named_children[0])
        if index is None:
            return None
        index += 1
        length = max(length, index)
    return length


@handles(OPERANDS, "literal_value")
def _elements(cx: Context, node: Node, literal: Type = UNKNOWN) -> Type:
    if node.named_child_count >= _MANY_ELEMENTS and node.start_byte not in cx.not_data:
        start, end = node.byte_range
        cx.not_data = range(start, end)
        if _DATA.fullmatch(cx.tree.code, start, end) and not (cx.trace and _has_structs(literal)):
            if cx.flows:
                cx.flows.laid_out.append(literal)
            return literal
    under = structure(literal)
    if isinstance(under, Struct):
        _fields(cx, node, literal, under)
        return literal
    key_type = under.key if isinstance(under, Map) else UNKNOWN
    value_type = under.element if isinstance(under, Slice | Array | Map) else UNKNOWN
    for element in node.named_children:
        if element.kind_id in _KEYED:
            key, element = element.named_children
            if under is UNKNOWN and (name := key.named_children[0]).kind_id in NAMES:
                _undecided_key(cx, name, literal)
            else:
                _element(cx, key, key_type)
        _element(cx, element, value_type)
    return literal


def _has_structs(literal: Type) -> bool:
    """Tell whether a literal or its elements may set fields. A trace has those even in a table."""
    under = structure(literal)
    element = under.element if isinstance(under, Slice | Array) else under
    return not isinstance(element.underlying(), Basic)


def _fields(cx: Context, node: Node, literal: Type, struct: Struct) -> None:
    for index, element in enumerate(node.named_children):
        if element.kind_id in _KEYED:
            key, element = element.named_children
            name = cx.text[key.start_byte : key.end_byte]
            field = struct.by_key.get(name if name[:1].isupper() else name + cx.key_suffix)
            if field and not cx.trace:
                cx.record(field.symbol, WRITE, key)
                expected = field.known_type
            else:  # Since Go 1.27, a key may be a promoted field.
                expected = member(cx, literal, name, WRITE, key)
        else:
            if cx.trace and not index:
                cx.trace.unkeyed.append(struct)
            if cx.flows and not index:
                cx.flows.whole.append(literal)
            expected = struct.fields[index].known_type if index < len(struct.fields) else UNKNOWN
        _element(cx, element, expected)


def _element(cx: Context, element: Node, expected: Type) -> None:
    node = element.named_children[0]
    if node.kind_id not in _ELIDED:
        cx.assign(cx.value(node), expected)
    elif isinstance(under := structure(expected), Pointer):
        _elements(cx, node, under.element)
    else:
        _elements(cx, node, expected)


def _undecided_key(cx: Context, key: Node, literal: Type) -> None:
    """Check a bare key in a literal whose type is out of reach, so that it may be a field."""
    name = cx.name(key)
    found = None if name in cx.locals else cx.file.lookup(name)
    absent = literal.absent if isinstance(literal, Named) else None
    if not isinstance(found, Var | Const) and name not in cx.locals:
        member(cx, literal, name, WRITE, key)
    elif absent and absent.package and not name[:1].isupper():
        cx.value(key)  # Another package's unexported field cannot be named.
    elif found and found.package and found.symbol:
        cx.record_unresolved(key)
        cx.reporter(key)(
            "undecided",
            f"the key {name} is left out: the type of its literal is out of reach, "
            f"so it may be a field or {found.package.path}.{name}",
        )
