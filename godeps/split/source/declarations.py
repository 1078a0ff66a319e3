"""Lists the declarations of a package, each with its syntax, its text and what it uses."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from godeps.golang.check.results import Use
from godeps.golang.check.sources import key_of
from godeps.golang.graphs.symbol_table import SymbolTable
from godeps.golang.liveness.effects import runs_at_start
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.scan.lexical import code_only
from godeps.golang.syntax.outline import Declared
from godeps.golang.types.model import Object
from godeps.split.model.package import is_exported

_UNSELECTED_WORD = re.compile(r"(?<![\w.])[^\W\d]\w*")
_TEST_TYPES = ("T", "B", "F", "M", "TB")


class Declaration(NamedTuple):
    """One declaration or method."""

    name: str
    """The name of its node, which for a method is the name of its type."""
    declared: Declared
    object: Object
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
        syntax = {id(checked): both for checked, both in pairs}
        span, code = None, ""
        for name, checked in table.named(own):
            lines = 0
            if (checked.start, checked.end) != span:
                span, lines = (checked.start, checked.end), checked.line_count
                code = code_only(scope.content[span[0] : span[1]]).decode(errors="replace")
            uses = [*own.checked.uses(checked)]
            yield Declaration(name, *syntax[id(checked)], own.file, code, lines, uses)


def initialisers(
    table: SymbolTable, package: Package, declared: Iterable[Declaration], used: Container[str]
) -> Iterator[str]:
    """Yield each `init`, and each unused, unexported variable whose value may have effects."""
    checker = table.checked.checker
    files = checker.files(key_of(package))
    for found in declared:
        is_idle = found.name not in used and not is_exported(found.name)
        if is_idle and runs_at_start(checker, files[found.file.path], found.declared, found.object):
            yield found.name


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
