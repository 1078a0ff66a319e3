"""Turns the syntax of a type into the type."""

from typing import TypeVar

from godeps.golang.check.context import (
    OPERANDS,
    TYPES,
    Context,
    Operand,
    TypeOperand,
    handles,
    value_of,
)
from godeps.golang.check.names import NAME_TYPES, NAMES, identifier, selector
from godeps.golang.check.results import AS_TYPE, Holder
from godeps.golang.scan.grammar import embedded_name, parameter_groups
from godeps.golang.syntax import literals
from godeps.golang.syntax.trees import Node, kinds
from godeps.golang.types import values
from godeps.golang.types.model import (
    UNKNOWN,
    Array,
    Chan,
    Field,
    Func,
    Interface,
    Map,
    Named,
    Place,
    Pointer,
    Signature,
    Slice,
    Struct,
    Symbol,
    Term,
    Type,
    TypeParam,
    Union,
    member_key,
)
from godeps.golang.types.substitution import bind, instance, substitute

LITERAL_TYPES = (
    "slice_type", "array_type", "implicit_length_array_type", "map_type", "channel_type",
    "function_type", "struct_type", "interface_type", "negated_type",
)  # fmt: skip
PARENTHESES = kinds("parenthesized_type", "parenthesized_expression")
_PARAMETER_LIST = kinds("parameter_list")
_TAGS = kinds("raw_string_literal", "interpreted_string_literal")
_TILDE = kinds("negated_type")
_METHOD = kinds("method_elem")
_UNIONS = kinds("type_elem", "type_constraint")
_Member = TypeVar("_Member", Field, Func)


@handles(TYPES, *NAME_TYPES, "qualified_type", "selector_expression")
def _name(cx: Context, node: Node) -> Type:
    operand = (identifier if node.kind_id in NAMES else selector)(cx, node, AS_TYPE)
    if cx.type_arguments and (args := cx.type_arguments.pop(node.end_byte, None)):
        return instantiated(cx, operand, args)
    return operand.type if isinstance(operand, TypeOperand) else UNKNOWN


@handles(TYPES, "generic_type", "index_expression", "type_instantiation_expression")
def _instance(cx: Context, node: Node) -> Type:
    base, args = index_parts(node)
    return with_arguments(cx, base, args)


def with_arguments(cx: Context, base: Node, args: list[Node]) -> Type:
    """Return the type `base[args]`. The grammar may give `~[]T` as the base of `~[]T[A]`."""
    while base.kind_id in PARENTHESES:
        base = base.named_children[0]
    cx.type_arguments[base.end_byte] = args
    found = cx.type(base)
    return UNKNOWN if cx.type_arguments.pop(base.end_byte, None) else found


def index_parts(node: Node) -> tuple[Node, list[Node]]:
    """Return the `x` and the `i, j` of `x[i, j]`, which the grammar has in three forms."""
    base, *rest = node.named_children
    return base, rest[0].named_children if node.type == "generic_type" else rest


def instantiated(cx: Context, generic: Operand, nodes: list[Node]) -> Type:
    args = [cx.type(node) for node in nodes]
    named = generic.type if isinstance(generic, TypeOperand) else UNKNOWN
    alias_params = generic.alias_params if isinstance(generic, TypeOperand) else ()
    if cx.flows:
        params = alias_params or (named.name.type_params() if isinstance(named, Named) else ())
        for index, arg in enumerate(args):
            cx.instantiate(arg, params[index] if index < len(params) else None)
    if alias_params:
        return substitute(named, bind(alias_params, args))
    if not isinstance(named, Named):
        return UNKNOWN
    return instance(named.name, args)


@handles(TYPES, "parenthesized_type", "parenthesized_expression")
def _parenthesized(cx: Context, node: Node) -> Type:
    return cx.type(node.named_children[0])


@handles(TYPES, "pointer_type", "unary_expression")
def _pointer(cx: Context, node: Node) -> Type:
    return Pointer(cx.type(node.named_children[0]))


@handles(TYPES, "slice_type")
def _slice(cx: Context, node: Node) -> Type:
    return Slice(cx.type(node.named_children[0]))


@handles(TYPES, "array_type")
def _array(cx: Context, node: Node) -> Type:
    length, element = node.named_children
    return Array(integer(cx, length), cx.type(element))


def integer(cx: Context, node: Node) -> int | None:
    """Return the value of a constant length or index, if it is known."""
    value = values.converted(value_of(cx.constant(node)), "int")
    return value if isinstance(value, int) and 0 <= value < 1 << 63 else None


@handles(TYPES, "implicit_length_array_type")
def _array_of_literal(cx: Context, node: Node) -> Type:
    return Array(None, cx.type(node.named_children[0]))


@handles(TYPES, "map_type")
def _map(cx: Context, node: Node) -> Type:
    key, element = node.named_children
    found = Map(cx.type(key), cx.type(element))
    if cx.flows:
        cx.flows.whole.append(found.key)
    return found


@handles(TYPES, "channel_type")
def _chan(cx: Context, node: Node) -> Type:
    *words, element = node.children
    direction = "".join([word.type for word in words])
    found = cx.type(element)
    # The arrow of `chan<- chan T` belongs to the left, where the grammar may put it to the right.
    if direction == "chan" and element.children[:1] and element.children[0].type == "<-":
        return Chan("chan<-", Chan("chan", found.element) if isinstance(found, Chan) else found)
    return Chan(direction, found)


@handles(TYPES, "function_type")
def signature(cx: Context, node: Node, type_params: list[TypeParam] | None = None) -> Signature:
    """Return the type of a function's type, literal or declaration, or of an interface's method."""
    names: list[str] = []
    params, is_variadic = _parameters(cx, node.child_by_field_name("parameters"), names)
    results, _ = _parameters(cx, node.child_by_field_name("result"), names)
    return Signature(params, results, is_variadic, names, type_params or [])


def _parameters(cx: Context, node: Node | None, names: list[str]) -> tuple[list[Type], bool]:
    if node is None:
        return [], False
    is_list = node.kind_id in _PARAMETER_LIST
    types: list[Type] = []
    is_variadic = False
    for declared, written, is_variadic in (
        parameter_groups(node) if is_list else [([], node, False)]
    ):
        found = UNKNOWN if written.has_error else cx.type(written)
        types += [Slice(found) if is_variadic else found] * (len(declared) or 1)
        names += [cx.name(name) for name in declared] or [""]
    return types, is_variadic


def declare_type_params(cx: Context, declaration: Node) -> list[TypeParam]:
    """Bring the type parameters of a function or type into scope, and return them."""
    if not (listed := declaration.child_by_field_name("type_parameters")):
        return []
    groups = [parts for group in listed.named_children if len(parts := group.named_children) > 1]
    params: list[TypeParam] = []
    for *names, _ in groups:
        for name in names:
            params.append(TypeParam(cx.name(name), len(params), cx.file.package))
            cx.declare(params[-1].name, TypeOperand(params[-1]))
    each = iter(params)
    for *names, written in groups:
        constraint = UNKNOWN if written.has_error else cx.type(written)
        for _ in names:
            next(each).constraint = constraint
    return params


@handles(TYPES, "type_elem", "type_constraint", "negated_type")
def _union(cx: Context, node: Node) -> Type:
    terms, pending = [], [node]
    while pending:
        if (part := pending.pop()).kind_id in _UNIONS:
            pending += reversed(part.named_children)
        elif part.kind_id in _TILDE:
            terms.append(Term(True, cx.type(part.named_children[0])))
        else:
            found = cx.type(part)
            terms += found.terms if isinstance(found, Union) else [Term(False, found)]
    return terms[0].type if len(terms) == 1 and not terms[0].has_tilde else Union(terms)


@handles(TYPES, "struct_type")
def struct(cx: Context, node: Node, owner: Symbol | None = None) -> Type:
    """`owner` is the package-level type that is declared as this literal, if there is one."""
    fields = []
    for declaration in node.named_children[-1].named_children:
        if declaration.has_error:
            continue
        parts, tag = declaration.named_children, ""
        if parts[-1].kind_id in _TAGS:
            tag = literals.string(parts[-1].text or b"").decode(errors="backslashreplace")
            parts = parts[:-1]
        *names, written = parts
        is_embedded = not names
        names = names or [embedded_name(written)]
        if owner:
            kind = "embed" if is_embedded else "field"
            cx.holder = Holder(kind, cx.name(names[0]), cx.holder.in_alias)
        found = cx.type(written)
        if is_embedded and declaration.children[0].type == "*":
            found = Pointer(found)
        for name in names:
            fields.append(field := _member(cx, Field, name, declaration, owner, found))
            field.is_embedded, field.tag = is_embedded, tag
    return _written(cx, Struct(fields, is_complete=not node.has_error))


@handles(TYPES, "interface_type")
def interface(cx: Context, node: Node, owner: Symbol | None = None) -> Type:
    """`owner` is as for a struct."""
    methods, embedded = [], [UNKNOWN] if node.has_error else []
    in_alias = cx.holder.in_alias
    for element in node.named_children:
        if element.has_error:
            continue
        if element.kind_id in _METHOD:
            name = element.named_children[0]
            if owner:
                cx.holder = Holder("method", cx.name(name), in_alias)
            methods.append(_member(cx, Func, name, element, owner, signature(cx, element)))
            continue
        mark = cx.mark()
        if owner:
            cx.holder = Holder("embed", None, in_alias)
        embedded.append(found := cx.type(element))
        if owner and cx.recording:
            under = found.underlying()
            is_embedding = under is UNKNOWN or isinstance(under, Interface)
            cx.amend_holder(mark, Holder("embed" if is_embedding else "constraint", None, in_alias))
    return _written(cx, Interface(methods, embedded))


def _written(cx: Context, literal: Struct | Interface) -> Type:
    if cx.trace:
        cx.trace.literals.append(literal)
    return literal


def _member(
    cx: Context, kind: type[_Member], name: Node, whole: Node, owner: Symbol | None, found: Type
) -> _Member:
    tree, text, package = cx.tree, cx.name(name), cx.file.package
    start, end = tree.offset(whole.start_byte), tree.offset(whole.end_byte)
    place = Place(cx.file.path, tree.line_of(name), tree.offset(name.start_byte), start, end)
    symbol = Symbol(owner.package, owner.name, text) if owner else None
    member = kind(text, package, symbol, place, found)
    member.key = member_key(text, package)
    return member


@handles(OPERANDS, *LITERAL_TYPES)
def _type_literal(cx: Context, node: Node) -> Operand:
    return TypeOperand(cx.type(node))
