"""Finds the files that some build compiles, when a program holds those of every build."""

import re
from collections.abc import Callable, Iterator, Mapping

from godeps.golang.build.conditions import ALWAYS, Condition, is_met
from godeps.golang.build.every_build import EveryBuild, needs_custom_tag
from godeps.golang.build.selection import uses_cgo
from godeps.golang.facts import FileFacts
from godeps.graph import is_test_file

_TAG_OF_TOOLS = re.compile(r"(?<![a-z])(tools?|tidy)(?![a-z])", re.IGNORECASE)

IsProgram = Callable[[str], bool | None]
"""This tells by an import path whether the package is `main`, and gives None if it is absent."""


def buildable_files(
    files: Mapping[str, FileFacts], target: EveryBuild, is_program: IsProgram
) -> Iterator[tuple[str, Condition, bool]]:
    """Yield each such file of a folder, with its builds and whether the usual build is one.

    Go refuses a file that imports a program, or that has another package's name. A file of the
    usual build counts all the same, since the project is then plainly broken.
    """
    conditions = {
        path: target.condition(path.rpartition("/")[2], facts.constraint, uses_cgo(facts))
        for path, facts in files.items()
        if facts.package != "documentation"  # go/build leaves such a file out.
    }
    usual = target.usual
    always = (path for path, condition in conditions.items() if condition == ALWAYS)
    names = {files[path].package for path in always if not is_test_file(path)}
    for path, condition in conditions.items():
        facts = files[path]
        if condition is ALWAYS or is_met(condition, usual):
            yield path, condition, True
        elif condition and _fits(path, facts, names) and not _pins(facts, condition, is_program):
            yield path, condition, False


def _fits(path: str, facts: FileFacts, names: set[str]) -> bool:
    """`names` are those in the package clauses that every build has."""
    name = facts.package.removesuffix("_test") if is_test_file(path) else facts.package
    return not names or not name or name in names


def _pins(facts: FileFacts, condition: Condition, is_program: IsProgram) -> bool:
    """Tell whether a file imports a program, as tools.go does to pin its version in go.mod.

    Such an import is blank, since nothing in a program can be used.

    An absent package is taken for a program only in a file of that very kind.
    """
    paths = [found.path for found in facts.imports if found.alias == "_"]
    if not paths:
        return False
    only_pins = all(found.alias == "_" for found in facts.imports) and needs_custom_tag(condition)
    is_for_tools = all(any(map(_TAG_OF_TOOLS.search, term.on)) for term in condition)
    for path in paths:
        if (known := is_program(path)) is None:
            known = only_pins and ("/cmd/" in path or is_for_tools)
        if known:
            return True
    return False
