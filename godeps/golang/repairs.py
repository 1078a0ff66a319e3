"""Rewrite valid Go that the grammar refuses into what it reads rightly, with the same lines."""

import re
from collections.abc import Iterator

from tree_sitter import Parser

from godeps.golang.grammar import DISGUISE
from godeps.golang.lexical import LITERAL

_MARK = DISGUISE.encode()
# The grammar takes these predeclared names for keywords, though Go lets any of them be redefined.
_NOT_KEYWORDS = re.compile(
    rb"%b|(?<![\w\x80-\xff])(nil|true|false|iota|(?:new|make)(?!\s*\())(?![\w\x80-\xff])" % LITERAL
)
_PARENTHESIS = re.compile(rb"%b|(?<![\w\x80-\xff])(new|make|var|const)\s*\(|[()]" % LITERAL)
_LIKE_A_TYPE_LITERAL = re.compile(
    rb"[\s*(]*+(?:\[|<-\s*chan\b|(?:map|chan|func|struct|interface)\b)"
)
# Calls that hold one another are tried again and again, so long ones are taken for expressions.
_MAX_TRIED = 10_000
_MAX_TRIALS = 2_000


def repaired(source: bytes, parser: Parser) -> bytes:
    source = _NOT_KEYWORDS.sub(lambda match: match[0] + _MARK if match[1] else match[0], source)
    insertions: list[tuple[int, bytes]] = []
    trials = 0
    for opener, end, inner in _keyword_groups(source, insertions):
        if opener[1] in (b"var", b"const"):
            # The grammar wants a terminator after the last spec of a group.
            if _lacks_terminator(source, end):
                insertions.append((end, b";"))
            continue
        # It wants a type after `new(` and `make(`; Go 1.26, and any function that shadows them,
        # takes an expression. A disguised call takes expressions only, and `[]T` is none.
        start = opener.start()
        if _LIKE_A_TYPE_LITERAL.match(source, opener.end(), opener.end() + 200):
            if (trials := trials + 1) > _MAX_TRIALS:
                continue
            if end - start < _MAX_TRIED:
                call = _inserted(source, start, end + 1, insertions[inner:])
                if not parser.parse(b"var _ = %b\n" % call).root_node.has_error:
                    continue
        insertions.append((opener.end(1), _MARK))
    return _inserted(source, 0, len(source), insertions)


def _keyword_groups(
    source: bytes, insertions: list[tuple[int, bytes]]
) -> Iterator[tuple[re.Match[bytes], int, int]]:
    """Innermost first: the opening, the offset of the `)`, and the first insertion inside."""
    opened = []
    for match in _PARENTHESIS.finditer(source):
        if match[0].endswith(b"("):
            opened.append((match, len(insertions)))
        elif match[0] == b")" and opened:
            opener, inner = opened.pop()
            if opener[1]:
                yield opener, match.start(), inner


def _lacks_terminator(source: bytes, end: int) -> bool:
    while source[end - 1] in b" \t\r":
        end -= 1
    return source[end - 1] not in b"(;\n"


def _inserted(source: bytes, start: int, end: int, insertions: list[tuple[int, bytes]]) -> bytes:
    pieces = []
    for offset, text in sorted(insertions):
        pieces += [source[start:offset], text]
        start = offset
    return b"".join([*pieces, source[start:end]])
