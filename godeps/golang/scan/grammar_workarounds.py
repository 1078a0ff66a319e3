"""Rewrites valid Go that tree-sitter's grammar rejects into an equivalent that it accepts."""

import re
from collections.abc import Iterator

from tree_sitter import Parser

from godeps.golang.scan.lexical import IDENTIFIER_MARK, LITERAL, NO_CALL, WORD

_Edit = tuple[int, int, bytes]
"""An edit has the start and end of a span, and the text that replaces it."""

_MARK = IDENTIFIER_MARK.encode()
_WORD_START = rb"(?<![\w\x80-\xff])"
_WORD_END = rb"(?![\w\x80-\xff])"
_REWRITES = [
    # The grammar takes these predeclared names for keywords, though any of them may be redefined.
    (rb"%b(nil|true|false|iota|(?:new|make)(?!\s*\())%b" % (_WORD_START, _WORD_END), _MARK),
    # The grammar has no empty statement before a condition,
    (rb"%b((?:if|switch)\s*+);" % _WORD_START, b" "),
    # and wants one after a label that ends a block.
    (rb"(:)(?=\s*+(?:\}|(?:case|default)%b))" % _WORD_END, b";"),
]
_BRACKET = re.compile(
    rb"%b|%b(?:(new|make|var|const)\s*\(|(struct|interface)\s*\{)|[(){}]" % (LITERAL, _WORD_START)
)
_LIKE_A_TYPE_LITERAL = re.compile(
    rb"[\s*(]*+(?:\[|<-\s*chan\b|(?:map|chan|func|struct|interface)\b)"
)
_SELECTED = re.compile(rb"[ \t]*(\)[ \t]*)?\.(?!\.)")
_OPENS_AN_OPERAND = re.compile(rb"(?:[^\w\s.)\]]|\n|\b(?:return|go|defer))[ \t]*\([\s*]*\Z")
_NEARBY = 200
_INDEX_BRACKET = re.compile(
    rb"%b|((?:(?<=[)\]}])|(?<!\.)\.\s*+%b)\.\s*+%b)?\[|\]" % (LITERAL, WORD, WORD)
)
_CALLED = re.compile(rb"[ \t]*\(")
_LONGEST_TYPE_ARGUMENTS = 1000


def repaired(source: bytes, parser: Parser) -> bytes:
    """Return the source with the known gaps of the grammar avoided. No line number changes."""
    for pattern, suffix in _REWRITES:
        source = _appended(source, pattern, suffix)
    edits: list[_Edit] = []
    # These edits are for trial parses. They replace each tried call, so that none is read twice.
    trial: list[_Edit] = []

    def insert(offset: int, text: bytes) -> None:
        edits.append((offset, offset, text))
        trial.append(edits[-1])

    for opener, end, inner in _keyword_brackets(source, trial):
        start = opener.start()
        if opener[2]:
            # The grammar takes no type literal as an operand, as in `interface{ M() }.M`.
            if _is_selected_from(source, start, end):
                insert(start, b"[]")
                insert(end + 1, b"{}")
        elif opener[1] in (b"var", b"const"):
            # The grammar wants a terminator after the last spec of a group.
            if _lacks_terminator(source, end):
                insert(end, b";")
        # The grammar wants a type after `new(` and `make(`, but Go 1.26, and any function that
        # shadows them, takes an expression. Marking the name makes it an ordinary call, which
        # cannot take a type such as `[]T`, so such a call is first tried as it is.
        elif _LIKE_A_TYPE_LITERAL.match(source, opener.end(), opener.end() + _NEARBY):
            call = _edited(source, start, end + 1, trial[inner:])
            if parser.parse(b"var _ = %b\n" % call).root_node.has_error:
                insert(opener.end(1), _MARK)
            trial[inner:] = [(start, end + 1, b"f()")]
        else:
            insert(opener.end(1), _MARK)
    source = _edited(source, 0, len(source), edits)
    return _edited(source, 0, len(source), list(_method_instances(source, parser)))


def _method_instances(source: bytes, parser: Parser) -> Iterator[_Edit]:
    """The grammar takes the types of `a.b.M[A, B]` only before a call, so each gets a false one."""
    opened: list[int | None] = []
    for match in _INDEX_BRACKET.finditer(source):
        if match[0].endswith(b"["):
            opened.append(match.end() if match[1] else None)
        elif match[0] == b"]" and opened and (start := opened.pop()):
            end = match.end()
            if end - start < _LONGEST_TYPE_ARGUMENTS and not _CALLED.match(source, end):
                value = b"var _ = a.b.c[%b" % source[start:end]
                as_written, as_call = (parser.parse(value + rest) for rest in (b"\n", b"()\n"))
                if as_written.root_node.has_error and not as_call.root_node.has_error:
                    yield end, end, NO_CALL


def _appended(source: bytes, pattern: bytes, suffix: bytes) -> bytes:
    """Outside literals, replace each match with its group and the suffix."""
    either = b"%b|%b" % (LITERAL, pattern)
    return re.sub(either, lambda match: match[1] + suffix if match[1] else match[0], source)


def _keyword_brackets(
    source: bytes, edits: list[_Edit]
) -> Iterator[tuple[re.Match[bytes], int, int]]:
    """Yield the brackets that follow a keyword, innermost first.

    Each comes as the match of its opening, the offset of its closer, and the index of the first
    edit inside it.
    """
    opened = []
    for match in _BRACKET.finditer(source):
        if match[0].endswith((b"(", b"{")):
            opened.append((match, len(edits)))
        elif match[0] in (b")", b"}") and opened:
            opener, inner = opened.pop()
            if opener.lastindex:
                yield opener, match.start(), inner


def _is_selected_from(source: bytes, start: int, end: int) -> bool:
    """Tell whether the type literal is followed by a selector, as in `interface{ M() }.M`.

    Parentheses may enclose the type, unless they belong to a call or a type assertion.
    """
    if not (selected := _SELECTED.match(source, end + 1)):
        return False
    return not selected[1] or bool(_OPENS_AN_OPERAND.search(source, max(0, start - _NEARBY), start))


def _lacks_terminator(source: bytes, end: int) -> bool:
    while source[end - 1] in b" \t\r":
        end -= 1
    return source[end - 1] not in b"(;\n"


def _edited(source: bytes, start: int, end: int, edits: list[_Edit]) -> bytes:
    pieces = []
    for first, last, text in sorted(edits):
        pieces += [source[start:first], text]
        start = last
    return b"".join([*pieces, source[start:end]])
