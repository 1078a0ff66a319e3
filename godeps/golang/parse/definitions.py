"""Reads the facts of `Detail.DEFINITIONS`: the members, signatures and types of declarations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tree_sitter import Node

from godeps.golang.facts import Definition, FileFacts, MemberSpec, Problem, TypeText, TypeUse
from godeps.golang.parse import declarations, fast_path
from godeps.golang.parse.doc_comments import doc_sentences
from godeps.golang.parse.grammar import name_nodes, parse, syntax_problem, text_of, unparenthesized
from godeps.golang.parse.lexical import without_comments
from godeps.golang.parse.printer import go_text
from godeps.golang.parse.skim import Declaration, Function, skim
from godeps.golang.parse.type_encoding import embedded_name
from godeps.golang.parse.type_texts import is_name, type_text, with_prefix
from godeps.golang.parse.value_types import value_type, without_bodies

_MAX_VALUE_BYTES = 200
# Names that share or repeat a type or a value each get all of it, so the total needs a limit.
_MAX_REPEATED_BYTES = 1 << 20


def read_definitions(source: bytes) -> FileFacts:
    """Return facts that hold only a file's definitions, and the problems in reading them."""
    reader = _Reader()
    for piece in skim(source, (b"func", b"var", b"const")):
        if isinstance(piece, Problem):
            reader.problems.append(piece)
        elif isinstance(piece, Function):
            reader.add_function(piece)
        elif isinstance(piece, Declaration) and piece.keyword == b"type":
            reader.add_types(piece)
        elif isinstance(piece, Declaration) and piece.keyword in (b"var", b"const"):
            reader.add_values(piece)
    return FileFacts(problems=tuple(reader.problems), definitions=tuple(reader.finished(source)))


class _Reader:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._types: list[tuple[Definition, int, int]] = []
        """Each type has the line that its own doc comment would stand above, and its group's."""
        self._values: list[Definition] = []
        self._methods: dict[str, list[MemberSpec]] = defaultdict(list)
        self._allowance = 0

    def finished(self, source: bytes) -> Iterator[Definition]:
        lines = {line for _, *both in self._types for line in both}
        docs = doc_sentences(source, lines) if lines else {}
        for found, own_line, group_line in self._types:
            yield found._replace(doc=docs.get(own_line, docs.get(group_line, "")))
        yield from self._values
        for receiver, methods in self._methods.items():
            yield Definition("methods", receiver, methods[0].line, members=tuple(methods))

    def add_function(self, function: Function) -> None:
        name, line = function.name.decode(errors="replace"), function.rest_line
        receiver = fast_path.receiver(function.receiver) if function.receiver else None
        if function.receiver and not receiver:
            self.problems.append(Problem(line, "the receiver of this method is not valid"))
            return
        signature_text = function.rest[: function.signature_size]
        found = _signature(signature_text, receiver.type_parameters if receiver else ())
        if isinstance(found, Problem):
            self.problems.append(found._replace(line=line + (found.line or 0)))
            return
        signature, own = (_moved_to(line, text) for text in found)
        if not receiver:
            self._values.append(Definition("func", name, line, signature, own))
        elif name != "_":
            if own.text:
                text = signature.text.replace("func", f"func{own.text}", 1)
                canonical = signature.canonical.replace("func", f"func{own.canonical}", 1)
                signature = TypeText(text, canonical, own.uses + signature.uses)
            is_pointer = b"*" in without_comments(function.receiver)
            method = MemberSpec(name, "method", line, signature, is_pointer)
            self._methods[receiver.type_name].append(method)

    def add_types(self, declaration: Declaration) -> None:
        line = declaration.line
        root = self._parse(declaration.text, line)
        for spec in declarations.type_spec_nodes(root) if root else ():
            name, *_, right_side = spec.named_children
            parameters, _ = declarations.type_parameters_of(spec)
            found = Definition(
                "type",
                text_of(name),
                line + name.start_point[0],
                type_parameters=_type_parameters(spec, line, parameters),
            )
            body = unparenthesized(right_side)
            if body.type == "struct_type":
                found = found._replace(members=tuple(self._fields(body, line, parameters)))
            elif body.type == "interface_type":
                found = found._replace(members=tuple(_elements(body, line, parameters)))
            else:
                found = found._replace(type=type_text(right_side, line, parameters))
            is_grouped = spec.parent and spec.parent.children[-1].type == ")"
            self._types.append((found, found.line if is_grouped else line, line))

    def add_values(self, declaration: Declaration) -> None:
        keyword, line = declaration.keyword.decode(), declaration.line
        root = self._parse(without_bodies(declaration.text), line)
        specs = declarations.value_specs(root) if root else ()
        for iota, (_, names, declared, values) in enumerate(specs):
            is_paired = len(values) == len(names)
            for index, name in enumerate(names):
                own = values[index : index + 1] if is_paired else values[:1]
                found = Definition(keyword, text_of(name), line + name.start_point[0], iota=iota)
                if not self._may_repeat([*declared, *own], found.line):
                    return
                if declared:
                    found = found._replace(type=type_text(declared[0], line))
                elif own:
                    spelled, origins = value_type(own[0], line, 0 if is_paired else index)
                    found = found._replace(type=spelled, origins=origins)
                if own and (keyword == "const" or not found.type.text):
                    is_short = own[0].end_byte - own[0].start_byte <= _MAX_VALUE_BYTES
                    found = found._replace(value=go_text(own[0]) if is_short else "…")
                self._values.append(found)

    def _parse(self, text: bytes, line: int) -> Node | None:
        root = parse(text)
        if root.has_error or root.named_child_count != 1:
            self.problems.append(syntax_problem(root, line))
            return None
        self._allowance = len(text) + _MAX_REPEATED_BYTES
        return root

    def _may_repeat(self, nodes: list[Node], line: int) -> bool:
        """Count these nodes against the declaration's limit, and report it when first passed."""
        was_allowed = self._allowance >= 0
        self._allowance -= sum(node.end_byte - node.start_byte for node in nodes)
        if was_allowed and self._allowance < 0:
            cause = "the names of this declaration repeat more than 1 MB of types and values"
            self.problems.append(Problem(line, cause, "limit"))
        return self._allowance >= 0

    def _fields(self, struct: Node, line: int, parameters: Sequence[str]) -> Iterator[MemberSpec]:
        for field in struct.named_children[-1].named_children:
            declared = field.children_by_field_name("type")[0]
            text = type_text(declared, line, parameters)
            names = name_nodes(field)
            for name in names:
                if self._may_repeat([declared], own_line := line + name.start_point[0]):
                    yield MemberSpec(text_of(name), "field", own_line, text)
            if not names:
                text = with_prefix("*" * (field.children[0].type == "*"), text)
                yield MemberSpec(
                    embedded_name(declared), "embed", line + field.start_point[0], text
                )


def _elements(interface: Node, first_line: int, parameters: Sequence[str]) -> Iterator[MemberSpec]:
    for element in interface.named_children:
        first, line = element.named_children[0], first_line + element.start_point[0]
        if element.type == "method_elem":
            text = type_text(element, first_line, parameters)
            yield MemberSpec(text_of(first), "method", line, text)
        elif element.named_child_count == 1 and is_name(named := unparenthesized(first)):
            text = type_text(first, first_line, parameters)
            yield MemberSpec(embedded_name(named), "embed", line, text)
        else:
            yield MemberSpec("", "embed", line, type_text(element, first_line, parameters))


def _type_parameters(declaration: Node, line: int, names: Sequence[str]) -> TypeText:
    declared = declaration.child_by_field_name("type_parameters")
    return type_text(declared, line, names) if declared else TypeText()


@lru_cache(maxsize=8192)  # Signatures repeat, in generated code above all.
def _signature(text: bytes, of_receiver: tuple[str, ...]) -> tuple[TypeText, TypeText] | Problem:
    """Return a function's type and its own type parameters, with lines counted from 0."""
    root = parse(b"func _" + text)
    if root.has_error or root.named_child_count != 1:
        return syntax_problem(root, 0)
    function = root.named_children[0]
    names = (*of_receiver, *declarations.type_parameters_of(function)[0])
    return type_text(function, 0, names), _type_parameters(function, 0, names)


def _moved_to(line: int, described: TypeText) -> TypeText:
    uses = tuple(TypeUse(q, n, line + at, place, part) for q, n, at, place, part in described.uses)
    return TypeText(described.text, described.canonical, uses)
