"""Checks statements and the bodies of functions, by Go's block scoping."""

from bisect import bisect_left

from godeps.golang.check.calls import call, in_role
from godeps.golang.check.context import OPERANDS, STATEMENTS, Context, handles, type_of
from godeps.golang.check.results import WRITE
from godeps.golang.check.specs import value_types
from godeps.golang.check.type_expressions import signature
from godeps.golang.scan.grammar import name_nodes
from godeps.golang.syntax.trees import Node, kinds
from godeps.golang.types.model import (
    UNKNOWN,
    Array,
    Basic,
    Chan,
    Map,
    Signature,
    Slice,
    Type,
    pointed_at,
)
from godeps.golang.types.predeclared import INT, RUNE, UNTYPED_NIL, default_type
from godeps.golang.types.type_sets import structure

_BLOCK_TYPES = (
    "block", "if_statement", "for_statement", "select_statement", "communication_case",
    "default_case",
)  # fmt: skip
_CALL = kinds("call_expression")
_STATEMENT_LIST = kinds("statement_list")
_CASE = kinds("expression_case")
_TYPE_CLAUSES = kinds("type_case", "default_case")
_BLOCKS = kinds(
    *_BLOCK_TYPES, "expression_switch_statement", "expression_case", "type_switch_statement",
    "type_case", "func_literal",
)  # fmt: skip
_DECLARING = kinds(
    "short_var_declaration", "var_declaration", "const_declaration", "type_declaration",
    "labeled_statement",
)  # fmt: skip
_ONLY_IN_THEIR_PARENT = kinds("keyed_element", "parameter_list", "field_declaration_list")


def function_body(cx: Context, function: Signature, body: Node) -> None:
    outer, outer_results = cx.open_block(), cx.results
    cx.results = function.results
    for name, found in zip(function.names, [*function.params, *function.results], strict=True):
        cx.declare(name, found)
    if body.has_error:
        salvage(cx, body)
    else:
        _parts(cx, body)
    cx.results = outer_results
    cx.close_block(outer)


@handles(OPERANDS, "func_literal")
def _function_literal(cx: Context, node: Node) -> Type:
    found = signature(cx, node)
    if cx.recording:
        evaluates, cx.evaluates = cx.evaluates, False
        function_body(cx, found, node.named_children[-1])
        cx.evaluates = evaluates
    return found


def salvage(cx: Context, node: Node) -> None:
    """Check the undamaged parts of a node with a syntax error. What it declares is unknown."""
    if not node.has_error:
        if node.kind_id not in _ONLY_IN_THEIR_PARENT:
            cx.statement(node)
        return
    outer = cx.open_block() if node.kind_id in _BLOCKS else None
    declared = name_nodes(node)
    if any(child.type == ":=" for child in node.children):
        left = node.child_by_field_name("left") or node.child_by_field_name("alias")
        declared = left.named_children if left else []
    elif node.type == "func_literal":
        declared = [
            name
            for field in ("parameters", "result")
            for listed in node.children_by_field_name(field)
            for group in listed.named_children
            for name in name_nodes(group)
        ]
    for name in declared:
        cx.declare(cx.name(name), UNKNOWN)
    for child in () if node.is_error else node.named_children:
        salvage(cx, child)
    if outer is not None:
        cx.close_block(outer)


@handles(STATEMENTS, "statement_list")
def _statements(cx: Context, node: Node) -> None:
    spots = cx.spots
    for child in node.named_children:
        if spots is not None:
            following = bisect_left(spots, child.start_byte)
            if following == len(spots) or spots[following] >= node.end_byte:
                return
            if spots[following] >= child.end_byte and child.kind_id not in _DECLARING:
                continue
        STATEMENTS[child.kind_id](cx, child)


@handles(STATEMENTS, "labeled_statement", "for_clause", "expression_list")
@handles(STATEMENTS, "var_declaration", "var_spec_list", "type_declaration", "argument_list")
def _parts(cx: Context, node: Node) -> None:
    for child in node.named_children:
        STATEMENTS[child.kind_id](cx, child)


@handles(STATEMENTS, *_BLOCK_TYPES)
def _block(cx: Context, node: Node) -> None:
    outer, cx.block = cx.block, {}
    for child in node.named_children:
        STATEMENTS[child.kind_id](cx, child)
    if cx.block:
        cx.close_block(outer)
    else:
        cx.block = outer


@handles(STATEMENTS, "expression_statement", "go_statement", "defer_statement")
def _expression(cx: Context, node: Node) -> None:
    inner = node.named_children[0]
    if inner.kind_id in _CALL:
        call(cx, inner, True)
    else:
        cx.operand(inner)


@handles(STATEMENTS, "short_var_declaration")
def _short_declaration(cx: Context, node: Node) -> None:
    left, right = node.named_children
    names = left.named_children
    _declare(cx, names, value_types(cx, right.named_children, len(names)))


def _declare(cx: Context, names: list[Node], types: list[Type]) -> None:
    for node, found in zip(names, types, strict=False):
        name = cx.text[node.start_byte : node.end_byte]
        if name not in cx.block:
            cx.declare(name, default_type(found))
        elif name != "_":
            cx.assign(found, type_of(cx.locals[name]))


@handles(STATEMENTS, "assignment_statement")
def _assignment(cx: Context, node: Node) -> None:
    left, right = node.named_children
    targets = left.named_children
    _assign(cx, targets, value_types(cx, right.named_children, len(targets)))


def _assign(cx: Context, targets: list[Node], types: list[Type]) -> None:
    for node, found in zip(targets, types, strict=False):
        target = type_of(in_role(cx, node, WRITE))
        if target is not found and (target is not UNKNOWN or cx.name(node) != "_"):
            cx.assign(found, target)


@handles(STATEMENTS, "inc_statement", "dec_statement")
def _increment(cx: Context, node: Node) -> None:
    in_role(cx, node.named_children[0], WRITE)


@handles(STATEMENTS, "return_statement")
def _return(cx: Context, node: Node) -> None:
    for listed in node.named_children:
        found = value_types(cx, listed.named_children, len(cx.results))
        for value, result in zip(found, cx.results, strict=True):
            if value is not result:
                cx.assign(value, result)


@handles(STATEMENTS, "send_statement")
def _send(cx: Context, node: Node) -> None:
    channel, value = node.named_children
    under = structure(cx.value(channel))
    cx.assign(cx.value(value), under.element if isinstance(under, Chan) else UNKNOWN)


@handles(STATEMENTS, "receive_statement", "range_clause")
def _clause(cx: Context, node: Node) -> None:
    *left, right = node.named_children
    targets = left[0].named_children if left else []
    if node.type == "range_clause":
        found = [*_range_types(cx.value(right)), *[UNKNOWN] * len(targets)]
    else:
        found = value_types(cx, [right], len(targets))
    if targets:
        (_declare if node.children[1].type == ":=" else _assign)(cx, targets, found)


def _range_types(found: Type) -> list[Type]:
    match pointed_at(structure(found)).underlying():
        case Slice(element=element) | Array(element=element):
            return [INT, element]
        case Map(key=key, element=element):
            return [key, element]
        case Chan(element=element):
            return [element]
        case Basic(category=category):
            return [INT, RUNE] if category == "string" else [found]
        case Signature(params=[callback]) if isinstance(yields := structure(callback), Signature):
            return yields.params
    return []


@handles(STATEMENTS, "expression_switch_statement")
def _switch(cx: Context, node: Node) -> None:
    outer, value, tag = cx.open_block(), node.child_by_field_name("value"), None
    for child in node.named_children:
        if child.kind_id in _CASE:
            listed, *body = child.named_children
            for case in listed.named_children:
                found = cx.value(case)
                if tag:
                    cx.assign(found, tag)
            _clause_body(cx, body, [], UNKNOWN)
        elif child == value:
            tag = cx.value(child)
        else:
            cx.statement(child)
    cx.close_block(outer)


@handles(STATEMENTS, "type_switch_statement")
def _type_switch(cx: Context, node: Node) -> None:
    outer, subject = cx.open_block(), UNKNOWN
    alias, value = node.child_by_field_name("alias"), node.child_by_field_name("value")
    for child in node.named_children:
        if child.kind_id in _TYPE_CLAUSES:
            parts = child.named_children
            body = parts[-1:] if parts and parts[-1].kind_id in _STATEMENT_LIST else []
            types = [_case_type(cx, part, subject) for part in parts[: len(parts) - len(body)]]
            found = types[0] if len(types) == 1 else subject
            _clause_body(cx, body, alias.named_children if alias else [], found)
        elif child == value:
            subject = cx.value(child)
        elif child != alias:
            cx.statement(child)
    cx.close_block(outer)


def _case_type(cx: Context, node: Node, subject: Type) -> Type:
    if cx.name(node) == "nil":
        with cx.unrecorded():
            if cx.operand(node) is UNTYPED_NIL:
                return subject
    found = cx.type(node)
    if cx.flows:
        cx.flows.asserted.append((subject, found))
    return found


def _clause_body(cx: Context, body: list[Node], names: list[Node], found: Type) -> None:
    outer = cx.open_block()
    for name in names:
        cx.declare(cx.name(name), found)
    for statements in body:
        _parts(cx, statements)
    cx.close_block(outer)
