"""Tells whether a variable's initialiser may do more than give it a value: rule 2."""

import re

from godeps.golang.check.checker import Checker
from godeps.golang.check.context import Recording
from godeps.golang.check.files import check_anew
from godeps.golang.check.loading import LoadedFile
from godeps.golang.check.results import AS_TYPE, MAY_BE_TYPE, USE_SIZE
from godeps.golang.check.type_expressions import LITERAL_TYPES
from godeps.golang.liveness.known_code import FUNCTIONS_WITHOUT_EFFECTS
from godeps.golang.syntax.outline import Declared
from godeps.golang.syntax.trees import Node, SyntaxTree
from godeps.golang.types.model import Object, Symbol

_CALLS = ("call_expression", "type_conversion_expression")
_AROUND_A_NAME = (
    "parenthesized_expression", "parenthesized_type", "index_expression", "generic_type",
    "type_instantiation_expression", "pointer_type", "unary_expression",
)  # fmt: skip
_SELECTORS = ("selector_expression", "qualified_type")
_NIL_POINTER = re.compile(rb"\(\*[^()]+\)\(nil\)")


def runs_at_start(checker: Checker, file: LoadedFile, declared: Declared, found: Object) -> bool:
    """Tell whether a declaration is an `init`, or a variable whose initialiser may have effects."""
    if declared.keyword != "var" or not (spec := declared.spec()):
        return declared.name == "init" and not declared.receiver
    check_anew(checker, file, declared, found, recording := Recording([]))
    return may_have_effects(checker, spec.tree, spec.own_values(), recording)


def may_have_effects(
    checker: Checker, tree: SyntaxTree, values: list[Node], recording: Recording
) -> bool:
    """`recording` is that of these values. A function literal does nothing until it is called."""
    code, pending = tree.code, list(values)
    uses = recording.uses
    named = dict(
        zip(uses[4::USE_SIZE], zip(uses[::USE_SIZE], uses[1::USE_SIZE], strict=True), strict=True)
    )
    while pending:
        node = pending.pop()
        start, end = node.byte_range
        if node.type == "func_literal" or max(code.find(s, start, end) for s in (b"(", b"<-")) < 0:
            continue
        if node.type == "unary_expression" and node.children[0].type == "<-":
            return True
        if node.type in _CALLS and not _is_harmless(checker, node, named):
            return True
        pending += node.named_children
    return False


def _is_harmless(checker: Checker, call: Node, named: dict[int, tuple[Symbol, int]]) -> bool:
    callee = call.named_children[0]
    while callee.type in _AROUND_A_NAME:
        callee = callee.named_children[0]
    name = callee.named_children[-1] if callee.type in _SELECTORS else callee
    if name.named_child_count or name.start_byte not in named:
        text = callee.text or b""
        is_predeclared = callee.type.endswith("identifier") and not text[:1].isupper()
        return (is_predeclared and text != b"copy") or callee.type in LITERAL_TYPES
    symbol, role = named[name.start_byte]
    if role & MAY_BE_TYPE and _NIL_POINTER.fullmatch(call.text or b""):
        return True
    path = checker.sources.package(symbol.package).path
    return role == AS_TYPE or (path, symbol.member or symbol.name) in FUNCTIONS_WITHOUT_EFFECTS
