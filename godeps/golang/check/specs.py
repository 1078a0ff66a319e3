"""Checks the specs that declare types, variables and constants, in a package or in a function."""

from godeps.golang.check.context import (
    STATEMENTS,
    Constant,
    Context,
    TypeOperand,
    handles,
    type_of,
    value_of,
)
from godeps.golang.check.operators import converted
from godeps.golang.check.results import Holder
from godeps.golang.check.type_expressions import declare_type_params, interface, struct
from godeps.golang.scan.grammar import name_nodes, unparenthesized
from godeps.golang.syntax.trees import Node
from godeps.golang.types.model import UNKNOWN, Named, Symbol, Tuple, Type, TypeName
from godeps.golang.types.predeclared import UNTYPED_BOOL, default_type

_WITH_OK = (
    "index_expression", "generic_type", "type_instantiation_expression",
    "type_assertion_expression", "unary_expression",
)  # fmt: skip
# Each constant that repeats the one before is evaluated again, so a group needs a limit.
_MAX_REPEATED_BYTES = 1 << 18


def value_types(cx: Context, nodes: list[Node], count: int) -> list[Type]:
    """Check the right side of an assignment to so many operands, and return a type for each."""
    found = [cx.value(node) for node in nodes]
    if len(found) == 1 and isinstance(found[0], Tuple):
        found = found[0].types
    elif len(found) == 1 and count == 2 and unparenthesized(nodes[0]).type in _WITH_OK:
        found.append(UNTYPED_BOOL)
    return found if len(found) == count else [UNKNOWN] * count


def constant(cx: Context, declared: Type | None, node: Node | None, iota: int) -> Constant:
    """Check the value of one constant, whose type may be written."""
    before, cx.iota = cx.iota, iota
    operand = cx.constant(node) if node and not node.has_error else UNKNOWN
    cx.iota = before
    if declared is None:
        return Constant(type_of(operand), value_of(operand))
    return Constant(declared, converted(value_of(operand), declared))


def define(cx: Context, name: TypeName, spec: Node, owner: Symbol | None = None) -> None:
    """Give a type its parameters and its definition. A package-level type is an `owner`."""
    outer = cx.open_block()
    if owner:
        cx.holder = Holder("constraint")
    name.known_type_params = declare_type_params(cx, spec)
    written = spec.child_by_field_name("type")
    assert written
    written = written if written.has_error else unparenthesized(written)
    literal = {"struct_type": struct, "interface_type": interface}.get(written.type)
    if owner:
        cx.holder = Holder("alias" if name.is_alias else "underlying", None, name.is_alias)
    if literal:
        name.definition = literal(cx, written, owner)
    else:
        name.definition = UNKNOWN if spec.has_error else cx.type(written)
    if name.is_alias:
        name.known_type = name.definition
    cx.close_block(outer)


@handles(STATEMENTS, "type_spec", "type_alias")
def _local_type(cx: Context, spec: Node) -> None:
    name = TypeName(cx.name(spec.named_children[0]), cx.file.package)
    name.is_alias = spec.type == "type_alias"
    if not name.is_alias:
        name.known_type = Named(name, [])
    cx.declare(name.name, TypeOperand(name.known_type))  # It is in scope in its own definition.
    define(cx, name, spec)
    if name.is_alias:
        cx.declare(name.name, TypeOperand(name.known_type, name.known_type_params))


@handles(STATEMENTS, "var_spec")
def _local_variables(cx: Context, spec: Node) -> None:
    names = name_nodes(spec)
    written, values = spec.child_by_field_name("type"), spec.child_by_field_name("value")
    declared = cx.type(written) if written else None
    found = value_types(cx, values.named_children if values else [], len(names))
    for name, value in zip(names, found, strict=True):
        if declared and values:
            cx.assign(value, declared)
        cx.declare(cx.name(name), declared or default_type(value))


@handles(STATEMENTS, "const_declaration")
def _local_constants(cx: Context, node: Node) -> None:
    written, values = None, list[Node]()
    allowance = _MAX_REPEATED_BYTES
    for iota, spec in enumerate(node.named_children):
        names = name_nodes(spec)
        found: list[Constant] = []
        if listed := spec.child_by_field_name("value"):
            written, values = spec.child_by_field_name("type"), listed.named_children
            found = _constants(cx, written, values, iota)
        elif values and allowance > 0:
            allowance -= values[-1].end_byte - (written or values[0]).start_byte
            with cx.unrecorded():
                found = _constants(cx, written, values, iota)
        for index, name in enumerate(names):
            cx.declare(cx.name(name), found[index] if index < len(found) else UNKNOWN)


def _constants(cx: Context, written: Node | None, values: list[Node], iota: int) -> list[Constant]:
    declared = cx.type(written) if written else None
    return [constant(cx, declared, value, iota) for value in values]
