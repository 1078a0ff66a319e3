"""Finds the other builds in which a change to shared files may alter what implements what.

A type of one port stops implementing a shared interface that gains a method, though no file of
that port was edited. So does a shared type that drops a method of one port's interface.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from godeps.golang.build.target import Target
from godeps.golang.facts import mentions_of_kind
from godeps.golang.load.build_search import BuildSearch
from godeps.golang.load.declared_names import declared_names
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.syntax.descriptions import describe


class MethodChanges(NamedTuple):
    """What changed in the usual build, among the types that both revisions have."""

    interfaces: set[frozenset[str]]
    """These are the names of each changed interface's methods, before and after."""
    methods: set[str]
    """These are the names of the methods that some other type lost, gained or changed."""


def builds_concerned(program: Program, changes: MethodChanges) -> list[Target]:
    """Return builds that between them have each unusual file that the changes may concern."""
    unusual = [(package, file) for package, file in program.selected_files() if not file.is_usual]
    concerned = [
        *_with_implementers(program, unusual, changes.interfaces),
        *(pair for pair in unusual if _may_require(program, pair[1], changes.methods)),
    ]
    search = BuildSearch(program)
    return [build for build in search.covering(concerned) if build != search.usual]


def _with_implementers(
    program: Program, unusual: list[tuple[Package, SourceFile]], interfaces: set[frozenset[str]]
) -> Iterator[tuple[Package, SourceFile]]:
    """Yield the files that give a required method to a type which may have all the others."""
    required = frozenset().union(*interfaces)
    giving = _methods(program, [file for _, file in unusual if required and file.facts.methods])
    for package, file in unusual:
        for owner, names in giving.get(file, {}).items():
            if not (wanted := [methods for methods in interfaces if names & methods]):
                continue
            declarations = package.redeclared.get(owner) or filter(None, [package.types.get(owner)])
            may_inherit = any(
                spec.base or mentions_of_kind(spec.mentions, "embed") for spec, _ in declarations
            )
            files = [f for f in package.files if any(m.receiver == owner for m in f.facts.methods)]
            every = {name for found in _methods(program, files).values() for name in found[owner]}
            if may_inherit or any(methods <= every for methods in wanted):
                yield package, file
                break


def _methods(program: Program, files: list[SourceFile]) -> dict[SourceFile, dict[str, set[str]]]:
    """Return the names of the methods that each file declares, by receiver."""
    found: dict[SourceFile, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for file, names in declared_names(program, files).items():
        for receiver, _, name in (name.partition(".") for name in names if "." in name):
            found[file][receiver].add(name)
    return found


def _may_require(program: Program, file: SourceFile, methods: set[str]) -> bool:
    """Tell whether a file declares an interface that may list one of these methods."""
    if not methods or all(spec.type_kind != "interface" for spec in file.facts.types):
        return False
    with suppress(OSError):  # Loading the program has reported an unreadable file.
        types = describe(program.project.tree.read(file.path), only_types=True).declarations
        listed = (member for found in types for member in found.members or ())
        return any(member.kind == "method" and member.name in methods for member in listed)
    return False
