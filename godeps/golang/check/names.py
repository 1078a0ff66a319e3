"""Checks names and selectors, which are where every use is recorded."""

from godeps.golang.check.context import (
    OPERANDS,
    Constant,
    Context,
    Operand,
    TypeOperand,
    handles,
    type_of,
)
from godeps.golang.check.results import AS_TYPE, CALL, MAY_BE_TYPE, READ, ROLE_MASK
from godeps.golang.syntax.trees import Node, kinds
from godeps.golang.types.lookup import UNDECIDED, FoundMember, embeddings, lookup
from godeps.golang.types.model import (
    UNKNOWN,
    Builtin,
    Const,
    Named,
    Object,
    Signature,
    Slice,
    Type,
    TypeName,
    Written,
    pointed_at,
)
from godeps.golang.types.predeclared import IOTA, UNTYPED_INT

NAME_TYPES = ("identifier", "type_identifier", "package_identifier", "nil", "true", "false", "iota")
NAMES = kinds(*NAME_TYPES)
SELECTORS = kinds("selector_expression", "qualified_type")
EITHER = READ | MAY_BE_TYPE


@handles(OPERANDS, *NAME_TYPES)
def identifier(cx: Context, node: Node, role: int = READ) -> Operand:
    name = cx.text[node.start_byte : node.end_byte]
    if (local := cx.locals.get(name)) is not None:
        return local
    file = cx.file
    found = file.objects.get(name) or file.lookup(name)
    if not found:
        noun = "type" if role == AS_TYPE else "name"
        found = file.undeclared(name, noun, cx.reporter(node))
    return denoted(cx, found, role, node) if found else UNKNOWN


def denoted(cx: Context, found: Object, role: int, node: Node) -> Operand:
    """Record the use of a package-level or predeclared object, and return it as an operand."""
    if not cx.recording and found.symbol:
        tree = cx.tree
        cx.written.append(
            Written(tree.offset(node.start_byte), tree.line_of(node), found, cx.holder.kind)
        )
    if isinstance(found, TypeName):
        if found.is_absent and role != AS_TYPE:
            cx.record(found.symbol, role, node)
            # A constant cannot call a function, so this is a conversion.
            is_conversion = role == CALL | MAY_BE_TYPE and cx.iota is not None
            return TypeOperand(found.known_type) if is_conversion else UNKNOWN
        cx.record(found.symbol, AS_TYPE, node)
        if found.is_alias:
            return TypeOperand(found.type(), found.type_params())
        return TypeOperand(found.known_type)
    if found.symbol:
        cx.record(found.symbol, role & ROLE_MASK or READ, node)
    if isinstance(found, Builtin):
        if cx.trace and not found.symbol and found is not IOTA:
            cx.trace.builtins.append((found.name, cx.tree.line_of(node)))
        return Constant(UNTYPED_INT, cx.iota) if found is IOTA else found
    if cx.evaluates and isinstance(found, Const):
        return Constant(found.type(), found.value())
    return found.type()


@handles(OPERANDS, "selector_expression", "qualified_type")
def selector(cx: Context, node: Node, role: int = READ) -> Operand:
    left, right = node.named_children
    name = cx.text[right.start_byte : right.end_byte]
    if (kind := left.kind_id) in NAMES:
        qualifier = cx.text[left.start_byte : left.end_byte]
        operand = cx.locals.get(qualifier)
        if operand is None:
            if found := cx.file.qualified_names.get((qualifier, name)):
                return denoted(cx, found, role, right)
            if _is_package(cx, qualifier, name):
                noun = "type" if role == AS_TYPE else "name"
                found = cx.file.qualified(qualifier, name, noun, cx.reporter(right))
                return denoted(cx, found, role, right) if found else UNKNOWN
            operand = identifier(cx, left, EITHER)
    elif kind in SELECTORS:
        operand = selector(cx, left, EITHER)
    else:
        operand = OPERANDS[kind](cx, left)
        if isinstance(operand, Slice):  # This is how the grammar was given `interface{ M() }.M`.
            operand = TypeOperand(operand.element) if cx.tree.moved else operand
    if isinstance(operand, Type):
        return member(cx, operand, name, role, right)
    if not isinstance(operand, TypeOperand):
        return member(cx, type_of(operand), name, role, right)
    method = member(cx, operand.type, name, role, right)
    if not isinstance(method, Signature):
        return UNKNOWN
    params, names = [operand.type, *method.params], ["", *method.names]
    return Signature(params, method.results, method.is_variadic, names, method.type_params)


def _is_package(cx: Context, qualifier: str, name: str) -> bool:
    file = cx.file
    if qualifier in file.imports:
        return True
    if not name[:1].isupper():
        return False
    if found := file.objects.get(qualifier) or file.lookup(qualifier):
        return not found.package and file.is_usual_name(qualifier)  # It hides a predeclared name.
    return not file.may_be_dot_imported(qualifier)


def member(cx: Context, owner: Type, name: str, role: int, node: Node) -> Type:
    """Record the use of a field or method, and return its type."""
    key = name if name[:1].isupper() else name + cx.key_suffix
    selection = lookup(owner, key) or _in_other_builds(owner, key)
    if not selection or selection is UNDECIDED:
        cx.record_unresolved(node)
        return UNKNOWN
    cx.record(selection.member.symbol, role & ROLE_MASK or READ, node)
    if cx.trace:
        cx.trace.selections.append((selection, cx.tree.line_of(node)))
    return selection.type()


def _in_other_builds(owner: Type, key: str) -> FoundMember | None:
    """Look in the later declarations of types that have several, as in files for two ports."""
    for level in embeddings(pointed_at(owner)):
        for named in (at.owner.type for at in level):
            if isinstance(named, Named) and (package := named.name.package):
                for other in package.declared.get((named.name.name, ""), [])[1:]:
                    if found := lookup(other.type(), key):
                        return found
    return None
