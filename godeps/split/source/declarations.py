"""Lists the declarations of a package, each with its syntax, its text and what it uses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from godeps.golang.check.results import AS_TYPE, MAY_BE_TYPE, Use
from godeps.golang.check.sources import key_of
from godeps.golang.graphs.symbol_table import SymbolTable
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.scan.lexical import KEYWORDS, code_only
from godeps.golang.syntax.outline import Declared
from godeps.golang.types.predeclared import UNIVERSE

_KEYWORDS = frozenset(KEYWORDS.split("|"))
_UNSELECTED_WORD = re.compile(r"(?<![\w.])[^\W\d]\w*")
_CALLEE = re.compile(r"(\b\w++|\})(?:\[[^()\n]*\])?[ \t]*\(")
_TEST_TYPES = ("T", "B", "F", "M", "TB")


class Declaration(NamedTuple):
    """One declaration or method."""

    name: str
    """The name of its node, which for a method is the name of its type."""
    declared: Declared
    file: SourceFile
    code: str
    """Its text, without literals and comments."""
    lines: int
    """This does not count the comment above. In `var a, b int`, the first name gets them."""
    uses: list[Use]

    def identifiers(self) -> frozenset[str]:
        """Return the identifiers that do not follow a dot."""
        return frozenset(_UNSELECTED_WORD.findall(self.code))


def declarations(table: SymbolTable, package: Package) -> Iterator[Declaration]:
    """Yield the declarations of the selected files, in the order of the source."""
    loaded = table.checked.checker.files(key_of(package))
    for own in (own for own in table.files if own.package is package):
        scope, outline = loaded[own.file.path].scope, loaded[own.file.path].declarations
        pairs = zip(own.checked.declarations, outline, strict=False)
        syntax = {id(checked): declared for checked, (declared, _) in pairs}
        span, code = None, ""
        for name, checked in table.named(own):
            lines = 0
            if (checked.start, checked.end) != span:
                span, lines = (checked.start, checked.end), checked.line_count
                code = code_only(scope.content[span[0] : span[1]]).decode(errors="replace")
            uses = [*own.checked.uses(checked)]
            yield Declaration(name, syntax[id(checked)], own.file, code, lines, uses)


def runs_at_start(table: SymbolTable, found: Declaration, is_used: bool) -> bool:
    """Tell whether it is an `init`, or an unused, unexported variable that is set by a call."""
    declared = found.declared
    if declared.keyword == "func":
        return declared.name == "init" and not declared.receiver
    if declared.keyword != "var" or is_used or found.name[:1].isupper():
        return False
    types = {
        use.target.name
        for use in found.uses
        if use.role == AS_TYPE or (use.role & MAY_BE_TYPE and use.target in table.used_as_types)
    }
    return any(n not in UNIVERSE for n in set(_CALLEE.findall(found.code)) - _KEYWORDS - types)


def takes_a_test(table: SymbolTable, found: Declaration) -> bool:
    """Tell whether a declaration mentions `testing.T` or the like outside its body.

    A method does not count, since one such method does not make its type a test helper.
    """
    return not found.declared.receiver and any(
        target.name in _TEST_TYPES
        and holder.kind != "body"
        and table.checked.sources.identify(target.package)[0] == "testing"
        for target, _, holder, _, _ in found.uses
    )
