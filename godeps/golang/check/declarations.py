"""Checks one package-level declaration: for its type alone, or for all that it uses."""

from operator import itemgetter

from godeps.golang.check import composite_literals  # noqa: F401 (it registers its handlers)
from godeps.golang.check.context import Context, Recording, TypeOperand
from godeps.golang.check.file_scope import FileScope
from godeps.golang.check.results import AS_TYPE, Holder, Note
from godeps.golang.check.specs import constant, define, value_types
from godeps.golang.check.statements import function_body, salvage
from godeps.golang.check.type_expressions import declare_type_params, signature
from godeps.golang.facts import Problem
from godeps.golang.scan.skim import Function
from godeps.golang.syntax.outline import Declared, Spec
from godeps.golang.syntax.trees import SyntaxTree
from godeps.golang.types.model import (
    UNKNOWN,
    Const,
    Named,
    Object,
    PackageScope,
    Pointer,
    Symbol,
    Type,
    TypeName,
    TypeParam,
    pointed_at,
)
from godeps.golang.types.predeclared import default_type
from godeps.golang.types.sizes import Sizes
from godeps.golang.types.substitution import instance


def receiver_type(package: PackageScope, written: str) -> TypeName | None:
    """Return the defined type that a receiver's name stands for, through any aliases."""
    name = package.objects.get(written)
    found = pointed_at(name.type()) if isinstance(name, TypeName) else None
    return found.name if isinstance(found, Named) and found.name.package is package else None


def check_declaration(
    file: FileScope,
    declared: Declared,
    found: Object,
    sizes: Sizes,
    recording: Recording | None = None,
) -> SyntaxTree | None:
    """Give an object its type. With a recording, check its body or value too.

    Return the tree that the recorded positions are in.
    """
    problems: list[Problem] = []
    cx = None
    if declared.keyword == "func":
        tree = declared.function(with_body=bool(recording))
        problems += filter(None, [tree.problem()])
        found.known_type = _function(cx := Context(file, tree, sizes, recording), declared)
    elif spec := declared.spec(problems):
        cx = Context(file, spec.tree, sizes, recording)
        if isinstance(found, TypeName):
            define(cx, found, spec.node, Symbol(file.package.key, found.name))
        else:
            _value(cx, spec, found)
    for line, cause, code in problems:
        (recording or file).notes.append(Note("error", code, cause, line))
    if cx and cx.written:
        found.written = sorted(cx.written, key=itemgetter(0))
    return cx.tree if cx else None


def _function(cx: Context, declared: Declared) -> Type:
    nodes = cx.tree.root.named_children
    if not nodes or (node := nodes[0]).type != "function_declaration":
        return UNKNOWN
    member = declared.name if declared.receiver else None
    receiver = _receiver(cx, declared) if declared.receiver else None
    cx.holder = Holder("constraint", member)
    type_params = declare_type_params(cx, node)
    cx.holder = Holder("method" if member else "signature", member)
    found = signature(cx, node, type_params)
    body = node.child_by_field_name("body")
    if body:
        if receiver and declared.receiver:
            cx.declare(declared.receiver.variable, receiver)
        cx.holder = Holder("body", member)
        function_body(cx, found, body)
    is_damaged = node.has_error and any(part.has_error for part in node.children if part != body)
    return UNKNOWN if is_damaged else found


def _receiver(cx: Context, declared: Declared) -> Type:
    """Declare the receiver's type parameters as its type's own, and return its type."""
    receiver, piece = declared.receiver, declared.piece
    assert receiver
    assert isinstance(piece, Function)
    owner = receiver_type(cx.file.package, receiver.type_name)
    written = cx.file.lookup(receiver.type_name)
    if cx.uses is not None and written and written.symbol:
        name = receiver.type_name.encode()
        within = piece.receiver.partition(b"[")[0].rfind(name)
        offset = cx.file.content.find(piece.receiver, piece.start) + within - cx.tree.shift
        row = receiver.line - piece.receiver.count(b"\n")
        cx.uses += written.symbol, AS_TYPE, Holder("receiver", declared.name), row, offset
    found = written.type() if isinstance(written, TypeName) else UNKNOWN
    if receiver.type_parameters:
        params = owner.type_params() if owner else []
        for index, name_of_param in enumerate(receiver.type_parameters):
            param = params[index] if index < len(params) else TypeParam(name_of_param, index)
            cx.declare(name_of_param, TypeOperand(param))
        found = instance(owner, [*params]) if owner else UNKNOWN
    return Pointer(found) if declared.has_pointer_receiver else found


def _value(cx: Context, spec: Spec, found: Object) -> None:
    cx.holder = Holder("type")
    declared = spec.type and (UNKNOWN if spec.type.has_error else cx.type(spec.type))
    cx.holder = Holder("value")
    values = spec.own_values()
    if any(value.has_error for value in values):
        for value in values if cx.recording else ():
            salvage(cx, value)
        found.known_type = declared or UNKNOWN
    elif isinstance(found, Const) and not cx.recording:
        node = values[0] if len(spec.values) == spec.names else None
        found.known_type, found.known_value = constant(cx, declared, node, spec.iota)
    elif declared and not (values and cx.recording):
        found.known_type = declared
    else:
        is_paired = len(spec.values) == spec.names
        types = value_types(cx, values, 1 if is_paired else spec.names)
        given = types[0 if is_paired else spec.position]
        if declared:
            cx.assign(given, declared)
        found.known_type = declared or default_type(given)
