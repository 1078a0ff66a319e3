"""Turns the syntax tree of one declaration into facts."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from godeps.golang.facts import Import, Mention, Name, Problem, TypeSpec, join_mentions
from godeps.golang.scan.grammar import name_nodes, parse, syntax_problem, text_of, unparenthesized
from godeps.golang.scan.mentions import MentionFinder

_TYPE_KINDS = {
    "array_type": "array",
    "channel_type": "chan",
    "function_type": "func",
    "interface_type": "interface",
    "map_type": "map",
    "pointer_type": "pointer",
    "slice_type": "slice",
    "struct_type": "struct",
}


class Receiver(NamedTuple):
    type_name: str
    type_parameters: tuple[str, ...]
    variable: str
    line: int
    """This is the line of the type's name, counted from 0."""


def _parts(root: Node) -> list[Node]:
    """Return the nodes inside a declaration. A syntax error may leave no declaration at all."""
    return root.named_children[0].named_children if root.named_child_count else []


def package_name(root: Node) -> str:
    parts = _parts(root)
    return text_of(parts[0]) if parts and root.named_children[0].type == "package_clause" else ""


def imports(root: Node, first_line: int) -> Iterator[Import]:
    for node in _parts(root):
        for spec in node.named_children if node.type == "import_spec_list" else [node]:
            if spec.type == "import_spec" and not spec.has_error:
                path = spec.named_children[-1]
                alias = text_of(spec.child_by_field_name("name")) or None
                yield Import(_unquote(text_of(path)), alias, first_line + path.start_point[0])


def type_specs(root: Node, first_line: int) -> Iterator[TypeSpec]:
    """Yield a declaration's types. After a syntax error, the undamaged members still count."""
    return (type_spec(node, first_line) for node in type_spec_nodes(root))


def type_spec_nodes(root: Node) -> Iterator[Node]:
    for spec in _parts(root):
        if spec.type in ("type_spec", "type_alias") and spec.child_by_field_name("type"):
            yield spec


def value_specs(root: Node) -> Iterator[tuple[Node, list[Node], list[Node], list[Node]]]:
    """Yield each spec of a var or const declaration, with its names, type and values.

    A constant without a value has the type and values of the one before.
    """
    declared: list[Node] = []
    values: list[Node] = []
    for node in _parts(root):
        for spec in node.named_children if node.type == "var_spec_list" else [node]:
            if spec.type not in ("var_spec", "const_spec"):
                continue
            value = spec.child_by_field_name("value")
            if value or spec.type == "var_spec":
                declared = spec.children_by_field_name("type")
                values = value.named_children if value else []
            names = name_nodes(spec)
            yield spec, names, declared, values


@lru_cache(maxsize=1024)
def receiver(text: bytes) -> Receiver | None:
    """Parse a method's receiver, or return None if it is not valid."""
    root = parse(b"func _" + text)
    if root.has_error:
        return None
    declared = root.named_children[0].named_children[1].named_children
    if len(declared) != 1:
        return None
    *variables, node = declared[0].named_children
    node = unparenthesized(node)
    if node.type == "pointer_type":
        node = unparenthesized(node.named_children[0])
    arguments = []
    if node.type == "generic_type":
        node, argument_list = node.named_children
        arguments = argument_list.named_children
    if node.type != "type_identifier":
        return None
    variable = text_of(variables[0]) if variables else "_"
    return Receiver(text_of(node), tuple(map(text_of, arguments)), variable, node.start_point[0])


@lru_cache(maxsize=8192)  # Signatures repeat, in generated code above all.
def signature(text: bytes, type_parameters: tuple[str, ...]) -> tuple[Mention, ...] | Problem:
    """Return a method signature's mentions, with no member and with lines counted from 0."""
    # It is parsed as a function, since the grammar lacks generic methods.
    root = parse(b"func _" + text)
    if root.has_error or root.named_child_count != 1:
        return syntax_problem(root, 0)
    function = root.named_children[0]
    own, constraints = type_parameters_of(function)
    finder = MentionFinder(0, (*type_parameters, *own))
    parts = function.named_children[2 if own else 1 :]
    return (*finder.find(constraints, "constraint"), *finder.find(parts, "method"))


def type_spec(spec: Node, first_line: int) -> TypeSpec:
    body = unparenthesized(spec.children_by_field_name("type")[0])
    parameters, constraints = type_parameters_of(spec)
    finder = MentionFinder(first_line, parameters)
    mentions = finder.find(constraints, "constraint")
    terms = []
    is_alias = spec.type == "type_alias"
    if is_alias or body.type not in ("struct_type", "interface_type"):
        if not spec.has_error:
            mentions += finder.find([body], "alias" if is_alias else "underlying")
    elif body.type == "struct_type":
        for field in _error_free(body.named_children[-1].named_children):
            mentions += _field_mentions(field, finder)
    else:
        for element in _error_free(body.named_children):
            parts = element.named_children
            if element.type == "method_elem":
                mentions += finder.find(parts[1:], "method", text_of(parts[0]))
            elif (
                len(parts) == 1
                and (name := _named(parts[0]))
                and (name[0] or name[1] not in parameters)
            ):
                terms.append(tuple(finder.find(parts, "embed")))
            else:
                is_literal = len(parts) == 1 and unparenthesized(parts[0]).type == "interface_type"
                mentions += finder.find(parts, "embed" if is_literal else "constraint")
    name_node = spec.named_children[0]
    return TypeSpec(
        name=text_of(name_node),
        line=first_line + name_node.start_point[0],
        is_alias=is_alias,
        type_kind=_TYPE_KINDS.get(body.type, "named"),
        base=_named(body.named_children[0] if body.type == "pointer_type" else body),
        mentions=join_mentions(mentions),
        terms=tuple(terms),
    )


def _field_mentions(field: Node, finder: MentionFinder) -> list[Mention]:
    if (field_type := field.child_by_field_name("type")) is None:
        return []
    if (first := field.named_child(0)) and first.type == "field_identifier":
        return finder.find([field_type], "field", text_of(first))
    name = _named(field_type)
    return finder.find([field_type], "embed", name[1] if name else None)


def type_parameters_of(declaration: Node) -> tuple[list[str], list[Node]]:
    """Return the names of a declaration's type parameters, and their constraints."""
    names: list[str] = []
    constraints = []
    if parameters := declaration.child_by_field_name("type_parameters"):
        for group in _error_free(parameters.named_children):
            *identifiers, constraint = group.named_children
            names += map(text_of, identifiers)
            constraints.append(constraint)
    return names, constraints


def _named(node: Node) -> Name | None:
    """Return the name of a named type without its type arguments, or None for any other type."""
    node = unparenthesized(node)
    if node.type == "generic_type":
        node = node.named_children[0]
    if node.type == "qualified_type":
        return text_of(node.named_children[0]), text_of(node.named_children[-1])
    return ("", text_of(node)) if node.type == "type_identifier" else None


def _error_free(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if not node.has_error]


def _unquote(literal: str) -> str:
    text = literal[1:-1]
    if literal[0] == '"' and "\\" in text:
        # The escapes that can spell an import path are the same in Python.
        text = text.encode().decode("unicode_escape", errors="replace")
        return text.encode(errors="replace").decode()  # Go has no escape for a surrogate.
    return text
