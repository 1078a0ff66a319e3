"""Finds the boxes that only tests or other builds import, which could pass for entry points."""

from collections.abc import Iterator, Mapping, Sequence

from godeps.architecture.components.gathering import FOR_TESTS
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.graph import is_test_file
from godeps.sources.tree import below, parent


def unimported_boxes(members: Mapping[str, Sequence[Package]], program: Program) -> dict[str, str]:
    """Say what imports each box that no other imports in this build, if anything does.

    A program or the top package of a module is an entry point, whoever tests it. A run on part of
    a module finds none, as it has not read all that might import them.
    """
    modules = filter(None, (program.modules.own_module(p.folder) for p in program.packages))
    tops, paths = {module.folder for module in modules}, program.project.folders
    if program.selection.packages or any(all(below(t, p) is None for p in paths) for t in tops):
        return {}
    box_of = {package.folder: box for box, packages in members.items() for package in packages}
    unused = {
        box
        for box, packages in members.items()
        if not any(package.name == "main" or package.folder in tops for package in packages)
    }
    for package, imported in program.dependencies.items():
        unused -= {box_of.get(p.folder) for p in imported.values()} - {box_of.get(package.folder)}
    if not unused:  # Then no more files have to be read.
        return {}

    def is_helped(tests: str, target: str) -> bool:
        """Tests that lie beside a library, or in a folder of their own, may be testing it."""
        names = program.project.shown(target).split("/")
        if any(map(FOR_TESTS.fullmatch, names)):
            return tests != target
        return box_of.get(tests) != box_of[target] and (tests in box_of or "internal" in names)

    notes = {}
    for file, target in _imports_of_every_build(program):
        if (box := box_of.get(target, "")) not in unused:
            continue
        if not is_test_file(file):
            if box_of.get(parent(file)) != box:
                notes[box] = "Only other builds import it."
        elif is_helped(parent(file), target):
            notes.setdefault(box, "Only tests import it.")
    return notes


def _imports_of_every_build(program: Program) -> Iterator[tuple[str, str]]:
    """Yield the file and the imported folder of each import, those of tests included."""
    folder_of = {package.path: package.folder for package in program.packages}
    for file, facts in program.heads_of_every_build().items():
        yield from ((file, folder_of[i.path]) for i in facts.imports if i.path in folder_of)
