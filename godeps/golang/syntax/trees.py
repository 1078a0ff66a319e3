"""Parses a span of a file, so that each node can be traced to its bytes."""

import re
from collections import defaultdict
from typing import Protocol

from tree_sitter import Node as Node

from godeps.golang.facts import Problem
from godeps.golang.scan.grammar import GO, parse_code, syntax_problem
from godeps.golang.scan.lexical import (
    COMMENT,
    IDENTIFIER_MARK,
    LITERAL,
    WORD,
    any_byte_but,
    any_number_of,
)

KIND_COUNT = 1 << 16
"""A node's `kind_id` is below this. That of an error is the highest."""

_KIND_IDS: dict[str | None, list[int]] = defaultdict(list)
for _id in range(GO.node_kind_count):
    if GO.node_kind_is_named(_id):
        _KIND_IDS[GO.node_kind_for_id(_id)].append(_id)

_CODE = any_number_of(any_byte_but(b"\"'`/") + b"++", LITERAL, b"/(?![/*])")
_CODE_AND_COMMENTS = re.compile(b"(%b)(%b)" % (_CODE, any_number_of(COMMENT + rb"[ \t\n]*+")))
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_WORD = re.compile(WORD)


def kinds(*names: str) -> frozenset[int]:
    """Return the values of `kind_id` that nodes of these types have. It is faster than `type`."""
    assert all(name in _KIND_IDS for name in names)
    return frozenset(kind for name in names for kind in _KIND_IDS[name])


class Text(Protocol):
    """Gives the text between two of a tree's byte offsets."""

    def __getitem__(self, span: slice, /) -> str: ...


class _Utf8Text:
    def __init__(self, code: bytes) -> None:
        self._code = code

    def __getitem__(self, span: slice) -> str:
        return self._code[span].decode(errors="replace").removesuffix(IDENTIFIER_MARK)


class SyntaxTree:
    """The syntax of one declaration. It has no nodes for comments."""

    def __init__(self, source: bytes, start: int, line: int, prefix: bytes = b"") -> None:
        """`source` lies at this offset and line of its file. `prefix` is parsed before it."""
        if b"//" in source or b"/*" in source:
            source = _with_comments_blanked(source)
        written = b"%b%b\n" % (prefix, source)
        self.root, self.code = parse_code(written)
        self.text: Text = self.code.decode() if self.code.isascii() else _Utf8Text(self.code)
        self.line = line
        self.shift = start - len(prefix)
        self.moved: dict[int, int] = {}
        """This has the written offset of each word, if the grammar needed the code changed."""
        if self.code != written:  # A repair adds no word and takes none away.
            words = zip(_WORD.finditer(self.code), _WORD.finditer(written), strict=False)
            for parsed, original in words:
                self.moved[parsed.start()] = original.start()
                self.moved[parsed.end()] = original.end()
        self._size = len(written)

    def offset(self, position: int) -> int:
        """Return where a position of the tree lies in the file."""
        if not self.moved or position < 0:  # A receiver lies before the tree.
            return position + self.shift
        word = position
        while word and word not in self.moved:
            word -= 1
        return min(self.moved.get(word, 0) + position - word, self._size - 1) + self.shift

    def line_of(self, node: Node) -> int:
        return self.line + node.start_point[0]

    def text_of(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    def problem(self) -> Problem | None:
        is_sound = not self.root.has_error and self.root.named_child_count == 1
        return None if is_sound else syntax_problem(self.root, self.line)


def _with_comments_blanked(source: bytes) -> bytes:
    parts = _CODE_AND_COMMENTS.split(source)
    parts[2::3] = [comments.translate(_BLANKS) for comments in parts[2::3]]
    return b"".join(parts)
