"""Lists what a file declares, and parses as little as that takes."""

import codecs
import hashlib
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from godeps.golang.facts import Problem
from godeps.golang.scan import declarations, fast_path
from godeps.golang.scan.declarations import Receiver
from godeps.golang.scan.lexical import without_comments
from godeps.golang.scan.skim import Function, Piece, SkimmedDeclaration, skim
from godeps.golang.syntax.trees import Node, SyntaxTree

# Names that share or repeat an expression each get all its uses, so the total needs a limit.
MAX_REPEATED_BYTES = 1 << 20
TOO_MUCH_REPEATED = "the names of this declaration repeat more than 1 MB of types and values"
# This finds a declaration of one name that is no alias, without parsing the rest.
_LONE_NAME = re.compile(rb"type (\w+) (?=[\w*]|\[\])|(?:var|const) (\w+) [^,/\s]")
_FUNCTION = b"func _"
"""A method is parsed as a function, since the grammar lacks generic methods."""


class Spec(NamedTuple):
    """The syntax that declares one type, variable or constant."""

    tree: SyntaxTree
    node: Node
    name: Node
    type: Node | None = None
    values: list[Node] = []  # noqa: RUF012 (it is never changed)
    """A constant without a value has the type and values of the one before."""
    position: int = 0
    """This is its index among the names of the spec."""
    names: int = 1
    iota: int = 0

    def own_values(self) -> list[Node]:
        """Return its value, or the one call whose results the names share."""
        is_paired = len(self.values) == self.names
        return self.values[self.position : self.position + 1] if is_paired else self.values


class Declared:
    """One package-level name, or one method."""

    is_alias = False
    receiver: Receiver | None = None
    has_pointer_receiver = False
    _spec: Spec | None = None

    def __init__(
        self, keyword: str, name: str, line: int, offset: int, piece: SkimmedDeclaration | Function
    ) -> None:
        self.keyword = keyword
        self.name = name
        self.line = line
        self.offset = offset
        """This is where the name starts in the file."""
        self.piece = piece
        self.start = piece.start
        self.end = piece.end
        self.first_line = piece.line
        """`start`, `end` and this are those of the function, or in a group those of the spec."""

    def function(self, with_body: bool) -> SyntaxTree:
        piece = self.piece
        assert isinstance(piece, Function)
        text = piece.rest if with_body else piece.signature
        return SyntaxTree(text, piece.end - len(piece.rest), piece.rest_line, _FUNCTION)

    def spec(self, problems: list[Problem] | None = None) -> Spec | None:
        """Return the syntax of what is no function, or None if it is too broken."""
        if self._spec:
            return self._spec
        assert isinstance(self.piece, SkimmedDeclaration)
        return next(_specs(self.piece, [] if problems is None else problems), None)


class Outline(NamedTuple):
    declared: list[Declared]
    problems: list[Problem]
    """These are the problems in the groups that were parsed. The file's facts have the skim's."""


@lru_cache(maxsize=4096)  # The revisions and the builds of a run have most files in common.
def outline(source: bytes, without_values: bool = False) -> Outline:
    """Return the declarations of a file in order, the first name of `var a, b` before the next.

    `without_values` leaves out the variables and constants, whose groups take parsing.
    """
    found = Outline([], [])
    for piece in _pieces(source, without_values):
        if isinstance(piece, Function):
            if function := _function(piece, source):
                found.declared.append(function)
        elif isinstance(piece, SkimmedDeclaration) and piece.keyword in (b"type", b"var", b"const"):
            keyword = piece.keyword.decode()
            if lone := _LONE_NAME.match(piece.text):
                name, offset = lone[lone.lastindex or 0], piece.start + len(keyword) + 1
                found.declared.append(Declared(keyword, name.decode(), piece.line, offset, piece))
            else:
                found.declared.extend(_in_group(piece, s) for s in _specs(piece, found.problems))
    return found


def outline_digest(source: bytes) -> bytes:
    """Hash all in a file that other files can depend on, which is not the bodies of functions."""
    texts: list[bytes] = []
    for piece in _pieces(source):
        if isinstance(piece, Function):
            texts += piece.receiver, piece.name, piece.signature
        elif isinstance(piece, SkimmedDeclaration):
            texts.append(piece.text)
    return hashlib.sha1(b"\0".join(texts), usedforsecurity=False).digest()


def _pieces(source: bytes, without_values: bool = False) -> Iterator[Piece]:
    if source.startswith(codecs.BOM_UTF8):
        source = b"   " + source[3:]
    return skim(source, (b"func",) if without_values else (b"func", b"var", b"const"))


def _function(piece: Function, source: bytes) -> Declared | None:
    offset = source.rfind(piece.name, piece.start, piece.end - len(piece.rest))
    found = Declared("func", piece.name.decode(errors="replace"), piece.rest_line, offset, piece)
    if piece.receiver:
        found.receiver = fast_path.receiver(piece.receiver)
        found.has_pointer_receiver = b"*" in without_comments(piece.receiver)
    return found if found.receiver or not piece.receiver else None


def _in_group(piece: SkimmedDeclaration, spec: Spec) -> Declared:
    tree = spec.tree
    line, offset = tree.line_of(spec.name), tree.offset(spec.name.start_byte)
    found = Declared(piece.keyword.decode(), tree.text_of(spec.name), line, offset, piece)
    found._spec = spec
    found.is_alias = spec.node.type == "type_alias"
    found.start, found.end = tree.offset(spec.node.start_byte), tree.offset(spec.node.end_byte)
    found.first_line = tree.line_of(spec.node)
    return found


def _specs(piece: SkimmedDeclaration, problems: list[Problem]) -> Iterator[Spec]:
    tree = SyntaxTree(piece.text, piece.start, piece.line)
    if problem := tree.problem():
        problems.append(problem)
    if piece.keyword == b"type":
        for node in declarations.type_spec_nodes(tree.root):
            yield Spec(tree, node, node.named_children[0], node.child_by_field_name("type"))
        return
    allowance = len(piece.text) + MAX_REPEATED_BYTES
    for iota, (node, names, declared, values) in enumerate(declarations.value_specs(tree.root)):
        written = declared[0] if declared else None
        for position, name in enumerate(names):
            spec = Spec(tree, node, name, written, values, position, len(names), iota)
            for part in (*declared, *spec.own_values()):
                allowance -= part.end_byte - part.start_byte
            if allowance < 0:
                problems.append(Problem(tree.line_of(name), TOO_MUCH_REPEATED, "limit"))
                return
            yield spec
