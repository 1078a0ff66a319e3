"""Reads the facts that `Detail` flags ask for. It is imported only when a flag is set."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from tree_sitter import Node

from godeps.golang.facts import FileFacts
from godeps.golang.parse import declarations
from godeps.golang.parse.grammar import parse, text_of
from godeps.golang.parse.skim import Declaration, Method, Piece, skim
from godeps.golang.parse.type_encoding import encode, type_parameter_names

# Longer constants are dropped: no array length needs them, and a `const` group may repeat them.
_MAX_CONSTANT = 1000


class DetailReader:
    """Collects one file's definitions, signatures and constants."""

    def __init__(self) -> None:
        self._definitions: dict[tuple[str, int], tuple[str, bool]] = {}
        self._methods: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._constants: list[tuple[str, str]] = []

    def read(self, source: bytes) -> Iterator[Piece]:
        """Collect the details of a file, and yield the pieces that its basic facts come from."""
        for piece in skim(source, (b"const",)):
            if isinstance(piece, Declaration) and piece.keyword == b"const":
                if not (root := parse(piece.text)).has_error:
                    self._constants += _constants(root)
                continue
            if isinstance(piece, Declaration) and piece.keyword == b"type":
                self._add_types(piece)
            elif isinstance(piece, Method):
                self._add_method(piece)
            yield piece

    def add_to(self, facts: FileFacts) -> FileFacts:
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
            constants=tuple(self._constants),
        )

    def _add_types(self, declaration: Declaration) -> None:
        root = parse(declaration.text)
        for node in declarations.type_spec_nodes(root):
            name, *_, right_side = node.named_children
            parameters, _ = declarations.type_parameters_of(node)
            local = type_parameter_names(parameters)
            definition = "?" if node.has_error else encode(right_side, local)
            line = declaration.line + name.start_point[0]
            self._definitions[text_of(name), line] = definition, bool(parameters)

    def _add_method(self, method: Method) -> None:
        if receiver := declarations.receiver(method.receiver):
            signature = _signature(method.signature, receiver.type_parameters)
            name = method.name.decode(errors="replace")
            self._methods[receiver.type_name].append((name, signature))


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
