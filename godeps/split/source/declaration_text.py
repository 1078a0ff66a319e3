"""What the text of each declaration shows and its facts leave out, found without parsing it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from godeps.golang.facts import Decl
from godeps.golang.graphs.declarations import named_decls
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.parse.lexical import COMMENT, LITERAL
from godeps.golang.parse.templates import KEYWORDS

_KEYWORDS = frozenset(KEYWORDS.split("|"))
_NO_CODE = re.compile(rb"%b|%b" % (LITERAL, COMMENT))
_UNSELECTED_WORD = re.compile(r"(?<![\w.])[^\W\d]\w*")
_CALLEE = re.compile(r"(\b\w++|\})(?:\[[^()\n]*\])?[ \t]*\(")
_INTERFACE = re.compile(r"\binterface\s*\{")
_BRACKET_OR_METHOD = re.compile(r"(\b\w++)[ \t]*\(|[(){}]")


class Spelling(NamedTuple):
    name: str
    """That of its node. A method has that of its type."""
    decl: Decl
    file: SourceFile
    code: str
    """Its lines, without literals and comments."""

    def words(self) -> frozenset[str]:
        """The identifiers that follow no dot."""
        return frozenset(_UNSELECTED_WORD.findall(self.code))

    def callees(self) -> set[str]:
        """The last name of each function called or type converted to; `}` for a literal."""
        return set(_CALLEE.findall(self.code)) - _KEYWORDS

    def interfaces(self) -> Iterator[frozenset[str]]:
        """The methods written in each interface type, named or not."""
        for opening in _INTERFACE.finditer(self.code):
            methods, depth = set(), 0
            for token in _BRACKET_OR_METHOD.finditer(self.code, opening.end()):
                if token[1] and not depth:
                    methods.add(token[1])
                if (depth := depth + (-1 if token[0] in ")}" else 1)) < 0:
                    break
            yield frozenset(methods - _KEYWORDS)


def spellings(program: Program, package: Package) -> Iterator[Spelling]:
    """The program must have been read with `Detail.BODIES`."""
    for file in (file for file in package.files if file.selected):
        source = program.project.tree.read(file.path)
        code = _NO_CODE.sub(lambda text: b" " + b"\n" * text[0].count(b"\n"), source)
        lines = code.decode(errors="replace").split("\n")
        for name, decl in named_decls(program, package, file):
            own = lines[decl.line - 1 : decl.line - 1 + max(decl.lines, 1)]
            yield Spelling(name, decl, file, "\n".join(own))
