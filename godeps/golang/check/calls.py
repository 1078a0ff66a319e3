"""Checks what follows an operand: a call or conversion, an index, a slice or an assertion."""

from godeps.golang.check.builtins import builtin_call
from godeps.golang.check.context import (
    OPERANDS,
    Constant,
    Context,
    Operand,
    TypeOperand,
    handles,
    type_of,
)
from godeps.golang.check.inference import infer
from godeps.golang.check.names import EITHER, NAMES, SELECTORS, identifier, selector
from godeps.golang.check.operators import converted, indirect
from godeps.golang.check.results import CALL, MAY_BE_TYPE, READ, ROLE_MASK
from godeps.golang.check.type_expressions import (
    LITERAL_TYPES,
    PARENTHESES,
    index_parts,
    instantiated,
    with_arguments,
)
from godeps.golang.scan.lexical import NO_CALL
from godeps.golang.syntax.trees import Node, kinds
from godeps.golang.types.model import (
    HAS_UNKNOWN,
    UNKNOWN,
    Array,
    Basic,
    Builtin,
    Map,
    Signature,
    Slice,
    Tuple,
    Type,
    pointed_at,
)
from godeps.golang.types.predeclared import BYTE, default_type
from godeps.golang.types.substitution import Bindings, bind, with_type_params
from godeps.golang.types.type_sets import structure

_INDEX_TYPES = ("index_expression", "generic_type", "type_instantiation_expression")
_INDICES = kinds(*_INDEX_TYPES)
_TYPE_LITERALS = kinds(*LITERAL_TYPES)
_POINTER = kinds("pointer_type")
_STARS = kinds("pointer_type", "unary_expression")
_WRAPPERS = PARENTHESES | kinds("type_elem")
_SPREAD = kinds("variadic_argument")


def in_role(cx: Context, node: Node, role: int) -> Operand:
    """Check an expression whose name, if it is one, is called or written or may be a type."""
    kind = node.kind_id
    if kind in SELECTORS:
        return selector(cx, node, role)
    if kind in NAMES:
        return identifier(cx, node, role)
    if kind in _WRAPPERS:
        return in_role(cx, node.named_children[0], role)
    if kind in _INDICES:
        base, indices = index_parts(node)
        return _indexed(cx, base, indices, role)
    if role & MAY_BE_TYPE and kind in _STARS and node.children[0].type == "*":
        return indirect(in_role(cx, node.named_children[0], EITHER))
    return OPERANDS[kind](cx, node)


@handles(OPERANDS, "parenthesized_expression", "parenthesized_type", "type_elem")
@handles(OPERANDS, "variadic_argument")
def _wrapped(cx: Context, node: Node) -> Operand:
    return cx.operand(node.named_children[0])


@handles(OPERANDS, "call_expression")
def call(cx: Context, node: Node, is_statement: bool = False) -> Operand:
    parts = node.named_children
    nodes = parts[-1].named_children
    role = CALL if len(nodes) != 1 or is_statement else CALL | MAY_BE_TYPE
    if len(parts) == 2:
        return _called(cx, in_role(cx, parts[0], role), nodes)
    if not nodes and parts[-1].text == NO_CALL:
        return _indexed(cx, parts[0], parts[1].named_children, READ)
    return _called(cx, _indexed(cx, parts[0], parts[1].named_children, role), nodes)


@handles(OPERANDS, "type_conversion_expression")
def _conversion(cx: Context, node: Node) -> Operand:
    """The grammar takes `*fs[i](x)` for a conversion to `*fs[i]`, though the star comes last."""
    callee, argument = node.named_children
    stars = 0
    while callee.kind_id in _POINTER:
        callee, stars = callee.named_children[0], stars + 1
    found = _called(cx, in_role(cx, callee, CALL | MAY_BE_TYPE), [argument])
    for _ in range(stars):
        found = indirect(found)
    return found


def _called(cx: Context, callee: Operand, nodes: list[Node]) -> Operand:
    if isinstance(callee, Type):
        return _function_call(cx, callee, nodes)
    if isinstance(callee, Builtin):
        return builtin_call(cx, callee.name, nodes, _builtin_arguments(cx, callee.name, nodes))
    args = [cx.operand(node) for node in nodes]
    if not isinstance(callee, TypeOperand) or len(args) != 1:
        return UNKNOWN
    if isinstance(args[0], Constant) and isinstance(callee.type.underlying(), Basic):
        return Constant(callee.type, converted(args[0].value, callee.type))
    if cx.flows:
        cx.flows.converted.append((type_of(args[0]), callee.type))
    return callee.type


def _builtin_arguments(cx: Context, name: str, nodes: list[Node]) -> list[Operand]:
    if name == "make" and nodes:
        return [TypeOperand(cx.type(nodes[0])), *[cx.operand(node) for node in nodes[1:]]]
    if name == "Offsetof" and not cx.recording:
        return [UNKNOWN] * len(nodes)  # It looks at the syntax itself.
    if name == "new":
        return [in_role(cx, node, EITHER) for node in nodes]
    args = [cx.operand(node) for node in nodes]
    return [*args[0].types] if len(args) == 1 and isinstance(args[0], Tuple) else args


def _function_call(cx: Context, callee: Type, nodes: list[Node]) -> Type:
    function = callee if isinstance(callee, Signature) else structure(callee)
    if not isinstance(function, Signature):
        args = [cx.value(node) for node in nodes] if cx.recording else []
        if cx.flows and args:
            cx.flows.passed.append((nodes[0].start_byte, args))
        return UNKNOWN
    if not (function.type_params or (nodes and cx.recording)):
        return function.result
    args = [cx.value(node) for node in nodes]
    if len(args) == 1 and isinstance(args[0], Tuple):
        args = args[0].types
    if function.type_params:
        pairs = list(zip(_parameter_types(function, nodes, len(args)), args, strict=False))
        if args == [UNKNOWN]:  # It may be a call with several results.
            pairs = [(param, UNKNOWN) for param in function.params]
        inferred = bind(function.type_params, ()) | infer(function, pairs)
        function = _instance(cx, function, inferred)
    if cx.flows:
        for param, arg in zip(_parameter_types(function, nodes, len(args)), args, strict=False):
            if arg is not param:
                cx.assign(arg, param)
    return function.result


def _parameter_types(function: Signature, nodes: list[Node], count: int) -> list[Type]:
    """Return the type that each of so many arguments has to fit."""
    if not function.is_variadic or (nodes and nodes[-1].kind_id in _SPREAD):
        return function.params
    *fixed, rest = function.params
    return fixed + [rest.element if isinstance(rest, Slice) else UNKNOWN] * (count - len(fixed))


def _instance(cx: Context, function: Signature, bindings: Bindings) -> Signature:
    """Return the function with these type arguments. It stays generic in any others."""
    for param in function.type_params:
        if param in bindings:
            cx.instantiate(bindings[param], param)
    return with_type_params(
        function, [p for p in function.type_params if p not in bindings], bindings
    )


@handles(OPERANDS, *_INDEX_TYPES)
def _index(cx: Context, node: Node) -> Operand:
    base, indices = index_parts(node)
    return _indexed(cx, base, indices, READ)


def _indexed(cx: Context, base: Node, indices: list[Node], role: int) -> Operand:
    if base.kind_id in _POINTER:  # The grammar takes `*p[i]` for an instance of `*p`.
        return indirect(_indexed(cx, base.named_children[0], indices, READ | role & MAY_BE_TYPE))
    if base.kind_id in _TYPE_LITERALS:
        return TypeOperand(with_arguments(cx, base, indices))
    mark = cx.mark()
    operand = in_role(cx, base, READ | role & MAY_BE_TYPE)
    if isinstance(operand, TypeOperand):
        return TypeOperand(instantiated(cx, operand, indices))
    if isinstance(operand, Signature) and operand.type_params:
        if role & ROLE_MASK == CALL:
            cx.amend_last_role(mark, CALL)
        given: Bindings = dict(
            zip(operand.type_params, [cx.type(n) for n in indices], strict=False)
        )
        if len(given) < len(operand.type_params):
            implied = infer(operand, list(given.items())).items()
            given = {p: found for p, found in implied if not found.traits & HAS_UNKNOWN} | given
        return _instance(cx, operand, given)
    under = structure(type_of(operand))
    for node in indices:
        if under is UNKNOWN:
            index = in_role(cx, node, EITHER)
            if isinstance(index, TypeOperand):
                cx.instantiate(index.type, None)
            else:
                cx.assign(type_of(index), UNKNOWN)
        elif isinstance(under, Map):
            cx.assign(cx.value(node), under.key)
        elif cx.recording:
            cx.operand(node)
    under = pointed_at(under).underlying()
    if isinstance(under, Slice | Map | Array):
        return under.element
    return BYTE if isinstance(under, Basic) else UNKNOWN


@handles(OPERANDS, "slice_expression")
def _slice(cx: Context, node: Node) -> Type:
    operand, *bounds = node.named_children
    found = cx.value(operand)
    for bound in bounds:
        cx.operand(bound)
    under = pointed_at(structure(found)).underlying()
    if isinstance(under, Array):
        return Slice(under.element)
    return UNKNOWN if under is UNKNOWN else default_type(found)


@handles(OPERANDS, "type_assertion_expression")
def _assertion(cx: Context, node: Node) -> Type:
    operand, written = node.named_children
    interface, found = cx.value(operand), cx.type(written)
    if cx.flows:
        cx.flows.asserted.append((interface, found))
    return found
