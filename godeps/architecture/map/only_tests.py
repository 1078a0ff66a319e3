"""Finds the boxes that only tests import, which would otherwise pass for entry points."""

from collections.abc import Iterator, Mapping, Sequence

from godeps.analysis.cycles.tangles import Pair
from godeps.architecture.components.gathering import FOR_TESTS
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.graph import is_test_file


def used_only_by_tests(members: Mapping[str, Sequence[Package]], program: Program) -> set[str]:
    """Return the boxes that no other imports, though tests do.

    A program or the top package of a module is an entry point, whoever tests it.
    """
    box_of = {package.folder: box for box, packages in members.items() for package in packages}
    unused = {
        box
        for box, packages in members.items()
        if not any(package.name == "main" or _is_top(package, program) for package in packages)
    }
    for source, target in _imports(program, in_tests=False):
        if box_of.get(source) != box_of.get(target):
            unused.discard(box_of.get(target, ""))
    if not unused:  # Then no test file has to be read.
        return unused

    def is_helped(tests: str, target: str) -> bool:
        """Tests that lie beside a library, or in a folder of their own, may be testing it."""
        names = program.project.shown(target).split("/")
        if any(map(FOR_TESTS.fullmatch, names)):
            return tests != target
        return box_of.get(tests) != box_of[target] and (tests in box_of or "internal" in names)

    imports = _imports(program.with_tests(), in_tests=True)
    return {box_of[b] for a, b in imports if box_of.get(b) in unused and is_helped(a, b)}


def _is_top(package: Package, program: Program) -> bool:
    module = program.modules.own_module(package.folder)
    return module is not None and module.folder == package.folder


def _imports(program: Program, *, in_tests: bool) -> Iterator[Pair]:
    """Yield the two folders of each import."""
    for package, file in program.selected_files():
        if is_test_file(file.path) == in_tests:
            known = program.dependencies[package]
            paths = (found.path for found in file.facts.imports)
            yield from ((package.folder, known[path].folder) for path in paths if path in known)
