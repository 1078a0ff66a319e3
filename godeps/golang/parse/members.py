"""Reads the fields and methods that a file declares, and the places where it selects them.

They serve to count the uses of a member, when a report suggests how to break a cycle. That is rare,
so they are not among the cached facts of `definitions.py`, which has no bodies. A function is
parsed only if its text holds a name that is asked for, or if its result is.
"""

import codecs
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from tree_sitter import Node

from godeps.golang.parse import declarations, fast_path
from godeps.golang.parse.grammar import name_nodes, parse, text_of
from godeps.golang.parse.lexical import code_only
from godeps.golang.parse.operands import Operands, Path, declared_names
from godeps.golang.parse.skim import Declaration, Function, skim
from godeps.golang.parse.type_encoding import embedded_name

DEFINITION = "="
"""The name of a made-up member, whose type is the one that its owner is defined as."""

_WORD = rb"[\w\x80-\xff]++"
_SELECTED_OR_KEY = re.compile(rb"\.\s*+(%b)|[{,]\s*+(%b)[ \t]*+:" % (_WORD, _WORD))
_UNSELECTED = re.compile(rb"(?<![\w.\x80-\xff])%b" % _WORD)
_MOST_SEARCHES = 50
"""With more names than this, a file is split into words without first searching it for each."""

Place = tuple[str, int]
"""A file and a line."""


class Member(NamedTuple):
    """A field or a method or, if it has no owner, a package-level function or variable."""

    owner: str
    name: str
    place: Place
    types: Callable[[], tuple[Path, ...]]
    """Returns its type, or those of its results."""
    is_embedded: bool = False
    is_abstract: bool = False
    """Whether it is a method of an interface."""
    first_name: str = ""
    """The `a` of the fields `a, b T`. An edge's site gives only that name."""


class Selection(NamedTuple):
    """A selector `x.name`, or the key of a literal `T{name: 1}`."""

    operand: Path
    name: str
    place: Place


class MemberReader:
    """Reads one file. It leaves out what has a syntax error, which the facts already report."""

    def __init__(self, file: str, source: bytes) -> None:
        self._file = file
        self._source = source.removeprefix(codecs.BOM_UTF8)
        self._pieces = [
            piece
            for piece in skim(self._source, (b"func", b"var"))
            if isinstance(piece, Function | Declaration)
        ]

    def members(self) -> Iterator[Member]:
        """Yield all that the file declares through which a selector can reach a member."""
        for piece in self._pieces:
            if isinstance(piece, Function):
                name = piece.name.decode(errors="replace")
                types: Callable[[], tuple[Path, ...]] = cache(partial(_results, piece))
                yield Member(_receiver(piece)[1], name, (self._file, piece.rest_line), types)
            elif piece.keyword == b"type" and not (root := parse(piece.text)).has_error:
                for spec in declarations.type_spec_nodes(root):
                    yield from _type_members(spec, Operands(root), (self._file, piece.line))
            elif piece.keyword == b"var" and not (root := parse(piece.text)).has_error:
                operands = Operands(root)
                for spec, *_ in declarations.value_specs(root):
                    for name, node, steps in declared_names(spec):
                        types = _known(operands.path(node, *steps))
                        yield Member("", name, (self._file, piece.line), types)

    def selections(self, names: set[bytes]) -> Iterator[Selection]:
        """Yield the selectors and keys that have one of these names."""
        for piece in self._pieces:
            if names.isdisjoint(a or b for a, b in _SELECTED_OR_KEY.findall(piece[-1])):
                continue
            if isinstance(piece, Function):
                root, first_line = parse(b"func _" + piece.rest), piece.rest_line
                operands = Operands(root, *_receiver(piece))
            else:
                root, first_line = parse(piece.text), piece.line
                operands = Operands(root)
            for match in _SELECTED_OR_KEY.finditer(b"" if root.has_error else root.text or b""):
                if (word := match[1] or match[2]) not in names:
                    continue
                node = root.descendant_for_byte_range(*match.span(1 if match[1] else 2))
                if node and node.text == word and (operand := _operand(node)):
                    place = self._file, first_line + node.start_point[0]
                    yield Selection(operands.path(operand), text_of(node), place)

    def lines_naming(self, names: set[bytes]) -> Iterator[tuple[str, Place]]:
        """Yield each of these package-level names with each line of code that holds it."""
        if len(names) > _MOST_SEARCHES or any(name in self._source for name in names):
            for line, text in enumerate(code_only(self._source).split(b"\n"), 1):
                for word in names.intersection(_UNSELECTED.findall(text)):
                    yield word.decode(), (self._file, line)


def _receiver(function: Function) -> tuple[str, str]:
    """Return the receiver's variable and type, which are empty for a plain function."""
    found = fast_path.receiver(function.receiver) if function.receiver else None
    return (found.variable, found.type_name) if found else ("", "")


def _results(function: Function) -> tuple[Path, ...]:
    root = parse(b"func _" + function.rest)
    return () if root.has_error else Operands(root).results(root.named_children[0])


def _known(*types: Path) -> Callable[[], tuple[Path, ...]]:
    return lambda: types


def _type_members(spec: Node, operands: Operands, start: Place) -> Iterator[Member]:
    owner, body = text_of(spec.named_children[0]), spec.named_children[-1]
    if body.type not in ("struct_type", "interface_type"):
        yield Member(owner, DEFINITION, start, _known(operands.path(body)))
        return
    for node in (body.named_children[0] if body.type == "struct_type" else body).named_children:
        place, declared = (
            (start[0], start[1] + node.start_point[0]),
            node.child_by_field_name("type"),
        )
        names = [text_of(name) for name in name_nodes(node)]
        if node.type == "method_elem":
            yield Member(owner, names[0], place, _known(*operands.results(node)), is_abstract=True)
        elif names:
            types = _known(operands.path(declared))
            yield from (Member(owner, name, place, types, first_name=names[0]) for name in names)
        else:
            embedded = declared or node.named_children[0]
            types = _known(operands.path(embedded))
            yield Member(owner, embedded_name(embedded), place, types, is_embedded=True)


def _operand(name: Node) -> Node | None:
    """Return what a name selects from: the selector's operand, or the braces of the literal."""
    if not (parent := name.parent):
        return None
    if parent.type == "selector_expression" and name.type == "field_identifier":
        return parent.named_children[0]
    element = parent.parent
    return element.parent if element and element.type == "keyed_element" else None
