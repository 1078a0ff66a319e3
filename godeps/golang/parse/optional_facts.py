"""Reads the facts that `Detail` flags ask for. It is imported only when a flag is set."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tree_sitter import Node

from godeps.golang.facts import Decl, Detail, FileFacts, Problem
from godeps.golang.parse import bodies, declarations
from godeps.golang.parse.grammar import parse, syntax_problem, text_of
from godeps.golang.parse.skim import Declaration, Function, Method, Piece, skim
from godeps.golang.parse.type_encoding import encode, type_parameter_names

# Longer constants are dropped: no array length needs them, and a `const` group may repeat them.
_MAX_CONSTANT = 1000
# This finds the name of a single variable or constant without parsing its value, which may be huge.
_LONE_NAME = re.compile(rb"(?:var|const) (\w+) [^,/\s]")


class DetailReader:
    """Collects one file's definitions, signatures, constants and bodies."""

    def __init__(self, detail: Detail) -> None:
        self._bodies = Detail.BODIES in detail
        self._names = self._bodies or Detail.VALUE_NAMES in detail
        self._signatures = Detail.SIGNATURES in detail
        self._definitions: dict[tuple[str, int], tuple[str, bool]] = {}
        self._methods: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._constants: list[tuple[str, str]] = []
        self._decls: list[Decl] = []

    def read(self, source: bytes) -> Iterator[Piece]:
        """Collect the details of a file, and yield the pieces that its basic facts come from."""
        for piece in skim(source, (b"func", b"var", b"const") if self._names else (b"const",)):
            if isinstance(piece, Function) and not (piece.receiver or self._bodies):
                self._decls.append(bodies.name_only("func", piece.name, piece.rest_line))
            elif isinstance(piece, Function):
                yield from self._keep(bodies.read_function(piece) if self._bodies else ())
            elif isinstance(piece, Declaration) and piece.keyword in (b"var", b"const"):
                yield from self._add_values(piece)
            else:
                if isinstance(piece, Declaration) and piece.keyword == b"type":
                    self._add_types(piece)
                elif isinstance(piece, Method) and self._signatures:
                    self._add_method(piece)
                yield piece

    def add_to(self, facts: FileFacts, source: bytes) -> FileFacts:
        """Return the basic facts with the collected details added."""
        types = []
        for spec in facts.types:
            definition, is_generic = self._definitions[spec.name, spec.line]
            types.append(spec._replace(definition=definition, is_generic=is_generic))
        return facts._replace(
            types=tuple(types),
            methods=tuple(
                methods._replace(signatures=tuple(self._methods[methods.receiver]))
                for methods in facts.methods
            ),
            problems=tuple(dict.fromkeys(facts.problems)),  # A signature is parsed twice.
            constants=tuple(self._constants),
            decls=tuple(bodies.with_directives(self._decls, source)),
        )

    def _keep(self, found: Iterable[Decl | Problem]) -> Iterator[Problem]:
        for item in found:
            if isinstance(item, Problem):
                yield item
            else:
                self._decls.append(item)

    def _add_types(self, declaration: Declaration) -> None:
        root = parse(declaration.text)
        for node in declarations.type_spec_nodes(root):
            name, *_, right_side = node.named_children
            parameters, _ = declarations.type_parameters_of(node)
            local = type_parameter_names(parameters)
            definition = "?" if node.has_error else encode(right_side, local)
            line = declaration.line + name.start_point[0]
            self._definitions[text_of(name), line] = definition, bool(parameters)
        if self._bodies:
            self._decls += bodies.read_types(root, declaration.line)

    def _add_method(self, method: Method) -> None:
        if receiver := declarations.receiver(method.receiver):
            signature = _signature(method.signature, receiver.type_parameters)
            name = method.name.decode(errors="replace")
            self._methods[receiver.type_name].append((name, signature))

    def _add_values(self, declaration: Declaration) -> Iterator[Problem]:
        keyword, line, _, text = declaration
        has_constants = self._signatures and keyword == b"const"
        if not (self._bodies or has_constants) and (lone := _LONE_NAME.match(text)):
            self._decls.append(bodies.name_only(keyword.decode(), lone[1], line))
            return
        root = parse(text)
        if self._bodies:
            if root.has_error or root.named_child_count != 1:
                yield syntax_problem(root, line)
            yield from self._keep(bodies.read_values(root, keyword.decode(), line))
        elif self._names:
            self._decls += (
                bodies.name_only(keyword.decode(), text_of(n).encode(), line + n.start_point[0])
                for _, names, _, _ in declarations.value_specs(root)
                for n in names
            )
        if has_constants and not root.has_error:
            self._constants += _constants(root)


def _constants(root: Node) -> Iterator[tuple[str, str]]:
    for iota, (_, names, _, values) in enumerate(declarations.value_specs(root)):
        for name, value in zip(names, values, strict=False):
            if value.end_byte - value.start_byte < _MAX_CONSTANT:
                yield text_of(name), encode(value, {"iota": f"#{iota}"})


@lru_cache(maxsize=8192)
def _signature(text: bytes, type_parameters: tuple[str, ...]) -> str:
    root = parse(b"func _" + text)
    if root.has_error or root.named_child_count != 1:
        return "?"
    function = root.named_children[0]
    if function.child_by_field_name("type_parameters"):
        return "|"  # A generic method is identical to no method of an interface.
    return encode(function, type_parameter_names(type_parameters))
