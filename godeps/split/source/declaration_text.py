"""Scans the text of each declaration, without parsing it, for what its facts leave out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from godeps.golang.facts import Decl
from godeps.golang.graphs.nodes import named_decls
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.parse.lexical import KEYWORDS, code_only

_KEYWORDS = frozenset(KEYWORDS.split("|"))
_UNSELECTED_WORD = re.compile(r"(?<![\w.])[^\W\d]\w*")
_CALLEE = re.compile(r"(\b\w++|\})(?:\[[^()\n]*\])?[ \t]*\(")
_INTERFACE = re.compile(r"\binterface\s*\{")
_BRACKET_OR_METHOD = re.compile(r"(\b\w++)[ \t]*\(|[(){}]")


class DeclarationText(NamedTuple):
    """The source text of one declaration or method."""

    name: str
    """The name of its node, which for a method is the name of its type."""
    decl: Decl
    file: SourceFile
    code: str
    """Its lines, without literals and comments."""

    def identifiers(self) -> frozenset[str]:
        """Return the identifiers that do not follow a dot."""
        return frozenset(_UNSELECTED_WORD.findall(self.code))

    def callees(self) -> set[str]:
        """Return the unqualified name of all that is called or converted to; `}` for a literal."""
        return set(_CALLEE.findall(self.code)) - _KEYWORDS

    def interfaces(self) -> Iterator[frozenset[str]]:
        """Yield the names of the methods that each interface type lists, named or anonymous."""
        for opening in _INTERFACE.finditer(self.code):
            methods, depth = set(), 0
            for token in _BRACKET_OR_METHOD.finditer(self.code, opening.end()):
                if token[1] and not depth:
                    methods.add(token[1])
                if (depth := depth + (-1 if token[0] in ")}" else 1)) < 0:
                    break
            yield frozenset(methods - _KEYWORDS)


def declaration_texts(program: Program, package: Package) -> Iterator[DeclarationText]:
    """Yield the text of each declaration. The program must have been read with `Detail.BODIES`."""
    for file in (file for file in package.files if file.selected):
        code = code_only(program.project.tree.read(file.path))
        lines = code.decode(errors="replace").split("\n")
        for name, decl in named_decls(program, package, file):
            own = lines[decl.line - 1 : decl.line - 1 + max(decl.lines, 1)]
            yield DeclarationText(name, decl, file, "\n".join(own))
