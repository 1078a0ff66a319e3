"""Lists what a file declares, and parses as little as that takes."""

import codecs
import hashlib
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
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
_KEYWORDS = b"type", b"var", b"const"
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

    @property
    def span(self) -> tuple[int, int]:
        """Return where its text lies. A constant may repeat a value from elsewhere in its group."""
        whole = self.piece if self.keyword == "const" else self
        return whole.start, whole.end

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


def methods_key(receiver: str) -> str:
    """Return the key of `Outline.positions` for the methods that are written with this receiver."""
    return f"{receiver}."


class Outline:
    """The declarations of a file in order, the first name of `var a, b` before the next.

    Most are never asked for, so each stays a piece of the skim until it is.
    """

    def __init__(self, source: bytes, without_values: bool = False) -> None:
        self._source = source
        self.problems: list[Problem] = []
        """These are the problems in the groups that were parsed. The facts have the skim's."""
        self.positions: dict[str, list[int]] = defaultdict(list)
        """This has the indexes by name or `methods_key`. An `init` function counts as `_`."""
        self._entries: list[Declared | Function | SkimmedDeclaration] = []
        self.aliases: list[str] = []
        self.pieces = list(_pieces(source, without_values))
        for piece in self.pieces:
            if isinstance(piece, Function):
                if not piece.receiver:
                    name = piece.name.decode(errors="replace")
                    self._add("_" if name == "init" else name, piece)
                elif receiver := fast_path.receiver(piece.receiver):
                    self._add(methods_key(receiver.type_name), piece)
            elif isinstance(piece, SkimmedDeclaration) and piece.keyword in _KEYWORDS:
                if lone := _LONE_NAME.match(piece.text):
                    self._add(lone[lone.lastindex or 0].decode(), piece)
                    continue
                for spec in _specs(piece, self.problems):
                    self._add((declared := _in_group(piece, spec)).name, declared)
                    self.aliases += [declared.name] if declared.is_alias else []

    def _add(self, key: str, entry: Declared | Function | SkimmedDeclaration) -> None:
        self.positions[key].append(len(self._entries))
        self._entries.append(entry)

    def __len__(self) -> int:
        return len(self._entries)

    def at(self, index: int) -> Declared:
        if not isinstance(entry := self._entries[index], Declared):
            entry = _function(entry, self._source) if isinstance(entry, Function) else _lone(entry)
            self._entries[index] = entry
        return entry

    @cached_property
    def declared(self) -> list[Declared]:
        return [*map(self.at, range(len(self)))]

    def holding(self, offsets: Sequence[int]) -> Iterator[int]:
        """Yield the indexes of the declarations that hold any of some ascending offsets."""
        for index, entry in enumerate(self._entries if offsets else ()):
            start, end = entry.span if isinstance(entry, Declared) else (entry.start, entry.end)
            if (at := bisect_left(offsets, start)) == len(offsets):
                return
            if offsets[at] < end:
                yield index


@lru_cache(maxsize=4096)  # The revisions and the builds of a run have most files in common.
def outline(source: bytes, without_values: bool = False) -> Outline:
    """`without_values` leaves out the variables and constants, whose groups take parsing."""
    return Outline(source, without_values)


def outline_keys(source: bytes) -> bytes:
    """Return three lines: the keys of `Outline.positions`, the aliases and the `outline_digest`."""
    found = outline(source)
    lines = " ".join(found.positions), " ".join(found.aliases), _digest(found.pieces).hex()
    return "\n".join(lines).encode()


def outline_digest(source: bytes) -> bytes:
    """Hash all in a file that other files can depend on, which is not the bodies of functions."""
    return _digest(_pieces(source))


def _digest(pieces: Iterable[Piece]) -> bytes:
    texts: list[bytes] = []
    for piece in pieces:
        if isinstance(piece, Function):
            texts += piece.receiver, piece.name, piece.signature
        elif isinstance(piece, SkimmedDeclaration):
            texts.append(piece.text)
    return hashlib.sha1(b"\0".join(texts), usedforsecurity=False).digest()


def _pieces(source: bytes, without_values: bool = False) -> Iterator[Piece]:
    if source.startswith(codecs.BOM_UTF8):
        source = b"   " + source[3:]
    return skim(source, (b"func",) if without_values else (b"func", b"var", b"const"))


def _function(piece: Function, source: bytes) -> Declared:
    offset = source.rfind(piece.name, piece.start, piece.end - len(piece.rest))
    found = Declared("func", piece.name.decode(errors="replace"), piece.rest_line, offset, piece)
    if piece.receiver:
        found.receiver = fast_path.receiver(piece.receiver)
        found.has_pointer_receiver = b"*" in without_comments(piece.receiver)
    return found


def _lone(piece: SkimmedDeclaration) -> Declared:
    keyword, name, _ = piece.text.split(b" ", 2)
    offset = piece.start + len(keyword) + 1
    return Declared(keyword.decode(), name.decode(), piece.line, offset, piece)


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
