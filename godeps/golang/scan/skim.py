"""Cuts a file into its top-level declarations, so that tree-sitter sees only those that matter.

The skim follows Go's lexical rules, semicolon insertion included, and assumes no formatting. In
bodies, functions, variables and constants it checks only that brackets and literals close.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from godeps.golang.facts import Problem
from godeps.golang.scan.lexical import (
    COMMENT,
    LITERAL,
    WORD,
    LexicalError,
    any_byte_but,
    any_number_of,
    contents_of,
    end_of_brackets,
    line_at,
    optional,
    unexpected,
)

# Each problem may cost a scan to the end of the file.
_MAX_PROBLEMS = 10
# Both limits are far above real code, and keep a file within seconds and a gigabyte.
MAX_TOKENS = 2_000_000
"""This limits the tokens outside brackets in one file."""
MAX_DECLARATION_BYTES = 4 << 20
"""This limits one declaration that is parsed, not counting its comments and literals."""


class SkimmedDeclaration(NamedTuple):
    """A package clause, or an import, type, variable or constant declaration."""

    keyword: bytes
    line: int
    start: int
    text: bytes

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Method(NamedTuple):
    """The receiver, name and signature of a method, without its body."""

    line: int
    """This is the line where the signature starts."""
    receiver: bytes
    name: bytes
    signature: bytes


class Function(NamedTuple):
    """A whole function or method."""

    line: int
    start: int
    end: int
    receiver: bytes
    name: bytes
    rest_line: int
    signature_size: int
    rest: bytes
    """This is the signature and the body."""

    @property
    def signature(self) -> bytes:
        return self.rest[: self.signature_size]


Piece = SkimmedDeclaration | Method | Function | Problem
_new = tuple.__new__
"""This makes a piece in half the time of its class."""

_GAP = any_number_of(COMMENT, between=rb"[ \t\r\n]*+")
_SPACE = any_number_of(rb"/\*[^\n]*?\*/", between=rb"[ \t\r]*+")
_LEADING_GAP = re.compile(_GAP)
_TERMINATOR = re.compile(rb"(?:\n|%b(?:;|(?=\n|/[/*]|\Z)))%b" % (_SPACE, _GAP))
_TOKEN = re.compile(
    rb"%b(\d[\w.]*+|\.\d\w*+|%b|%b|[({\[]|[-+*%%&|^<>=!,.~]|/(?![/*]))?" % (_SPACE, WORD, LITERAL)
)
_FLAT = any_byte_but(b"{}()\"'`/;") + b"*+"
_PARENTHESES = rb"\(%b(?:\)|%b\))" % (_FLAT, any_number_of(rb"\(%b\)" % _FLAT, between=_FLAT))
_NO_KEYWORD = rb"(?!(?:package|import|type|var|const|struct|interface%b)\b)\w++"
_RESULT = any_number_of(
    rb" (?!\{)", rb"[.*]", rb"\[[\w.*, ]*+\]", _PARENTHESES, _NO_KEYWORD % b""
)  # fmt: skip
_BODY_OR_NONE = rb"(?: (?=\{)|(?<=[\w)])(?<!chan)(?<!func)(?<!map)(?=\r?\n))"
_FUNCTION_HEAD = rb"func %b(?P<name>%b)(?P<signature>%b%b)%b" % (
    optional(rb"(?P<receiver>\([\w *,\[\]]*+\)) "), _NO_KEYWORD % b"", _PARENTHESES, _RESULT,
    _BODY_OR_NONE,
)  # fmt: skip
_OTHER_HEAD = rb"(?P<keyword>package|import|type|var|const) %b" % any_number_of(
    _NO_KEYWORD % b"|func|map|chan", rb' (?=[\w"`\[*=&])', rb"[.*=&]", rb"\[[\w.]*+\]",
    rb'"[^"\\\n]*+"', rb"`[^`]*+`", rb"(?:struct|interface) ?(?=\{)", rb"map(?=\[)",
)  # fmt: skip
# Most declarations are a line of words and at most one pair of brackets: one match takes them.
_FAST_PATH = re.compile(
    rb'(?:%b|%b)(?:\{%b\}|\(%b\)|(?<=[\w"`)]))(?P<end>)%b'
    % (_FUNCTION_HEAD, _OTHER_HEAD, contents_of(b"{"), contents_of(b"("), _TERMINATOR.pattern)
)
_FAST_PATH_TOKENS = 4
_AFTER_IMPORTS = re.compile(rb"(?:func|type|var|const)\b")
_BEFORE_DECLARATIONS = re.compile(rb"(?:package|import)\b")
_LIKELY_DECLARATION = re.compile(rb"^(?:func|type|var|const|import)\b", re.MULTILINE)

_ONLY_FIRST = frozenset([b"package", b"import", b"type", b"var", b"const"])
_BRACED_TYPES = (b"struct", b"interface")
_OPENERS = frozenset([b"(", b"[", b"{"])
# No semicolon is inserted after these.
_CONTINUING = frozenset(
    [
        *_ONLY_FIRST,
        *_BRACED_TYPES,
        b"func",
        b"map",
        b"chan",
        *b"- + * / % & | ^ < > = ! , . ~".split(),
    ]
)


class _Token(NamedTuple):
    """A token, or a whole pair of brackets, whose text is then the opening bracket."""

    text: bytes
    start: int
    end: int


def header_end(source: bytes) -> int:
    """Return the offset where the comments above the package clause end."""
    return _past_gap(source, 0)


def skim(source: bytes, also: Collection[bytes] = ()) -> Iterator[Piece]:
    """Yield the package clause, imports, types and method signatures of a file.

    `also` adds the declarations with any of the keywords func, var and const. With func, a
    method comes as a whole Function. After a problem, the skim resumes at the next line that looks
    like a declaration.
    """
    pieces = _pieces(source, also)
    return pieces if len(source) <= MAX_DECLARATION_BYTES else map(_within_limit, pieces)


def skim_imports(source: bytes) -> Iterator[Piece]:
    """Yield the package clause and the imports, and stop at the first other declaration."""
    return map(_within_limit, _pieces(source, (), only_imports=True))


def _within_limit(piece: Piece) -> Piece:
    text = piece[-1]
    if isinstance(piece, Problem) or len(text) <= MAX_DECLARATION_BYTES:
        return piece
    assert isinstance(text, bytes)
    if len(re.sub(b"%b|%b" % (LITERAL, COMMENT), b"", text)) <= MAX_DECLARATION_BYTES:
        return piece
    cause = f"this declaration is over the limit of {MAX_DECLARATION_BYTES >> 20} MiB of code"
    return Problem(piece.line, cause, "limit")


def _pieces(source: bytes, also: Collection[bytes], only_imports: bool = False) -> Iterator[Piece]:
    functions = b"func" in also
    wanted = {b"package", b"import", b"type", *also}
    tokens_left = MAX_TOKENS
    offset, line, counted, problems = header_end(source), 1, 0, 0
    is_past_imports, size = False, len(source)
    while offset < size:
        if not is_past_imports:
            if is_past_imports := bool(_AFTER_IMPORTS.match(source, offset)):
                if only_imports:
                    return
                wanted.remove(b"package")
        elif source[offset] in b"ip" and (late := _BEFORE_DECLARATIONS.match(source, offset)):
            line, counted = line + source.count(b"\n", counted, offset), offset
            what = "imports" if late[0] == b"import" else "the package clause"
            yield Problem(line, f"{what} must come before other declarations")
        if tokens_left > 0 and (fast := _FAST_PATH.match(source, offset)):
            tokens_left -= _FAST_PATH_TOKENS
            receiver, name, signature, keyword, _ = fast.groups()
            if receiver or (keyword or b"func") in wanted:
                line, counted = line + source.count(b"\n", counted, offset), offset
                if keyword:
                    text = source[offset : fast.end("end")]
                    yield _new(SkimmedDeclaration, (keyword, line, offset, text))
                elif functions:
                    end = fast.end("end")
                    rest = source[fast.end("name") : end]
                    head = line, offset, end, receiver or b"", name
                    yield _new(Function, (*head, line, len(signature), rest))
                else:
                    yield _new(Method, (line, receiver, name, signature))
            offset = fast.end()
            continue
        try:
            tokens = _statement(source, offset, tokens_left)
            if (tokens_left := tokens_left - len(tokens)) < 0:
                cause = f"the file is over the limit of {MAX_TOKENS:,} tokens outside brackets"
                yield Problem(line_at(source, offset), cause, "limit")
                return
            keyword, end = tokens[0].text, tokens[-1].end
            line, counted = line + source.count(b"\n", counted, offset), offset
            if keyword == b"func":
                yield from _function(source, tokens, line, functions)
            elif keyword in wanted:
                yield SkimmedDeclaration(keyword, line, offset, source[offset:end])
            if not (terminator := _TERMINATOR.match(source, end)):
                raise unexpected(source, _past_gap(source, end))
            offset = terminator.end()
        except LexicalError as error:
            yield Problem(line_at(source, error.offset), error.cause)
            problems += 1
            resume = _LIKELY_DECLARATION.search(source, max(offset + 1, error.offset))
            if not resume or problems == _MAX_PROBLEMS:
                return
            offset = resume.start()


def _statement(source: bytes, offset: int, tokens_left: int) -> list[_Token]:
    """Return the tokens of the declaration at offset, stopping once they exceed `tokens_left`."""
    tokens: list[_Token] = []
    while len(tokens) <= max(tokens_left, 0):
        unfinished = not tokens or tokens[-1].text in _CONTINUING
        if unfinished:
            offset = _past_gap(source, offset)
        match = _TOKEN.match(source, offset)
        assert match is not None
        if not (text := match[1]):
            if unfinished:
                raise unexpected(source, offset)
            return tokens
        start = match.start(1)
        if text in _ONLY_FIRST if tokens else text not in _ONLY_FIRST and text != b"func":
            raise unexpected(source, start)
        offset = end_of_brackets(source, start) if text in _OPENERS else match.end()
        tokens.append(_Token(text, start, offset))
    return tokens


def _function(source: bytes, tokens: list[_Token], line: int, whole: bool) -> Iterator[Piece]:
    """Check the form of a function. Yield it in full if `whole`, or else only if a method."""
    keyword, *rest = tokens
    receiver = rest.pop(0) if rest[0].text == b"(" else None
    if len(rest) < 2 or not re.fullmatch(WORD, rest[0].text) or rest[1].text not in (b"(", b"["):
        raise LexicalError(keyword.start, "this function lacks a name or parameters")
    name, *signature = rest
    for index, token in enumerate(signature):
        if token.text == b"{" and signature[index - 1].text not in _BRACED_TYPES:
            if token is not signature[-1]:
                raise unexpected(source, signature[index + 1].start)
            signature.pop()
    if not receiver and not whole:
        return
    start = signature[0].start
    rest_line = line + source.count(b"\n", keyword.start, start)
    receiver_text = source[receiver.start : receiver.end] if receiver else b""
    if whole:
        size, end = signature[-1].end - start, tokens[-1].end
        text = source[start:end]
        yield Function(line, keyword.start, end, receiver_text, name.text, rest_line, size, text)
    else:
        yield Method(rest_line, receiver_text, name.text, source[start : signature[-1].end])


def _past_gap(source: bytes, offset: int) -> int:
    match = _LEADING_GAP.match(source, offset)
    assert match is not None
    return match.end()
