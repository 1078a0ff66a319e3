"""Describes a file's declarations as they are written, in Go text for people to read."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from godeps.golang.facts import Problem
from godeps.golang.scan.grammar import embedded_name, name_nodes, parse, text_of, unparenthesized
from godeps.golang.scan.skim import Function
from godeps.golang.stdlib.universe import PREDECLARED
from godeps.golang.syntax.doc_comments import doc_sentences
from godeps.golang.syntax.outline import (
    MAX_REPEATED_BYTES,
    TOO_MUCH_REPEATED,
    Declared,
    Spec,
    outline,
)
from godeps.golang.syntax.printer import go_text
from godeps.golang.syntax.trees import Node

_LONGEST_VALUE = 200
_NAMES = ("type_identifier", "qualified_type", "generic_type")


class WrittenMember(NamedTuple):
    """A field, an embedded type or a method. The fields are those of a graph's `Member`."""

    name: str
    kind: str
    type: str
    exported: bool
    line: int


class Description(NamedTuple):
    """A package-level declaration."""

    name: str
    type: str = ""
    """This is empty for a struct or interface, and for a value declared without a type."""
    type_parameters: str = ""
    members: list[WrittenMember] | None = None
    """Only a type has these, and a doc sentence. Its methods are not among them."""
    doc: str = ""
    value: str = ""
    """A constant has this, and so has a variable declared without a type."""
    uses_iota: bool = False


class FileDescription(NamedTuple):
    declarations: list[Description]
    methods: list[tuple[str, WrittenMember]]
    """Each comes with the name of its receiver's type."""
    problems: list[Problem]
    """These are only about limits. What does not parse is left out, and reported elsewhere."""


def describe(source: bytes, only_types: bool) -> FileDescription:
    """Describe a file. `only_types` leaves out its functions, variables and constants."""
    found = FileDescription([], [], [])
    declarations = [d for d in outline(source, only_types).declared if d.name != "_"]
    lines = {n for d in declarations if d.keyword == "type" for n in (d.line, d.piece.line)}
    docs = doc_sentences(source, lines) if lines else {}
    for declared in declarations:
        if isinstance(piece := declared.piece, Function):
            if declared.receiver or not only_types:
                _add_function(found, declared, piece.signature)
        elif not (spec := declared.spec()) or spec.node.has_error:
            continue
        elif declared.keyword == "type":
            is_grouped = spec.node.parent and spec.node.parent.children[-1].type == ")"
            doc = docs.get(declared.line if is_grouped else piece.line, docs.get(piece.line, ""))
            found.declarations.append(_type(declared.name, spec, doc, found.problems))
        else:
            found.declarations.append(_value(declared, spec))
    return found


def _add_function(found: FileDescription, declared: Declared, signature: bytes) -> None:
    if not (texts := _signature(signature)):
        return
    name, (text, parameters) = declared.name, texts
    if declared.receiver:
        text = text.replace("func", f"func{parameters}", 1)
        method = WrittenMember(name, "method", text, name[:1].isupper(), declared.line)
        found.methods.append((declared.receiver.type_name, method))
    elif name != "init":
        found.declarations.append(Description(name, text, parameters))


@lru_cache(maxsize=8192)  # Signatures repeat, in generated code above all.
def _signature(text: bytes) -> tuple[str, str] | None:
    """Return a function's type and its own type parameters."""
    root = parse(b"func _" + text)
    if root.has_error or root.named_child_count != 1:
        return None
    return go_text(root.named_children[0]), _type_parameters(root.named_children[0])


def _type_parameters(declaration: Node) -> str:
    declared = declaration.child_by_field_name("type_parameters")
    return go_text(declared) if declared else ""


def _type(name: str, spec: Spec, doc: str, problems: list[Problem]) -> Description:
    assert spec.type
    body, line = unparenthesized(spec.type), spec.tree.line
    text, members = "", []
    if body.type == "struct_type":
        members = list(_fields(body, line, problems))
    elif body.type == "interface_type":
        members = [_element(element, line) for element in body.named_children]
    else:
        text = go_text(spec.type)
    return Description(name, text, _type_parameters(spec.node), members, doc)


def _fields(struct: Node, first_line: int, problems: list[Problem]) -> Iterator[WrittenMember]:
    allowance = MAX_REPEATED_BYTES
    for field in struct.named_children[-1].named_children:
        written = field.children_by_field_name("type")[0]
        text, names = go_text(written), name_nodes(field)
        if not names:
            name, line = text_of(embedded_name(written)), first_line + field.start_point[0]
            text = "*" * (field.children[0].type == "*") + text
            yield WrittenMember(name, "embed", text, name[:1].isupper(), line)
        for index, node in enumerate(names):
            name, line = text_of(node), first_line + node.start_point[0]
            if (allowance := allowance - len(text) * bool(index)) < 0:
                problems.append(Problem(line, TOO_MUCH_REPEATED, "limit"))
                return
            yield WrittenMember(name, "field", text, name[:1].isupper(), line)


def _element(element: Node, first_line: int) -> WrittenMember:
    first, line = element.named_children[0], first_line + element.start_point[0]
    if element.type == "method_elem":
        name = text_of(first)
        return WrittenMember(name, "method", go_text(element), name[:1].isupper(), line)
    is_name = element.named_child_count == 1 and unparenthesized(first).type in _NAMES
    name = text_of(embedded_name(first)) if is_name else ""
    # Importers see an interface's type terms, and the methods of `error` in it.
    is_exported = not name or name in PREDECLARED or name[:1].isupper()
    return WrittenMember(name, "embed", go_text(element), is_exported, line)


def _value(declared: Declared, spec: Spec) -> Description:
    value = next(iter(spec.own_values()), None)
    text = go_text(spec.type) if spec.type else ""
    if not value or (text and declared.keyword == "var"):
        return Description(declared.name, text)
    written = go_text(value, short=True)
    return Description(
        declared.name,
        text,
        value=written if len(written) <= _LONGEST_VALUE else "…",
        uses_iota=declared.keyword == "const" and "iota" in written and _has_iota(value),
    )


def _has_iota(value: Node) -> bool:
    pending = [value]
    while pending:
        node = pending.pop()
        if node.type in ("iota", "identifier") and text_of(node) == "iota":
            return True
        pending += node.named_children
    return False
