"""Gives the declarations that importers can name, and reports what is wrong with their source."""

from collections.abc import Iterable

from godeps.golang.check.loading import LoadedFile
from godeps.golang.check.results import Note
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sources import is_in_tree
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.types.model import Object


def path_of(found: Object) -> str:
    """Return the import path of an object's package, or "" if it is predeclared."""
    return found.package.path if found.package else ""


def id_of(found: Object) -> str:
    """Return the node id of a package-level object."""
    return f"{path_of(found)}.{found.name}"


def has_source(found: Object) -> bool:
    """Tell whether the tree holds its declaration. The standard library's stubs do not count."""
    return bool(found.place and found.package and is_in_tree(found.package.key))


def exported(checked: CheckedProgram, package: Package, only_selected: bool) -> list[Object]:
    """Return the declarations that importers can name. Package main has none."""
    if package.name == "main":
        return []
    files = {file.path for file in package.files if file.selected or not only_selected}
    objects = checked.scope(package).objects.values()
    return [
        found
        for found in objects
        if found.is_exported and found.place and found.place.file in files
    ]


def notes_of(checked: CheckedProgram, keys: Iterable[str]) -> list[tuple[str, Note]]:
    """Return the path and the note of each flaw that typing has met in these packages so far."""
    excludes = checked.program.selection.excludes
    return [
        (path, note)
        for key in keys
        if is_in_tree(key)
        for path, file in checked.checker.files(key).items()
        if (file.problems or file.scope.notes) and not excludes(path)
        for note in _notes(file)
    ]


def _notes(file: LoadedFile) -> list[Note]:
    errors = [Note("error", code, cause, line) for line, cause, code in file.problems]
    return [*errors, *sorted(set(file.scope.notes), key=lambda note: (note.line or 0, note))]


def log_notes(program: Program, notes: Iterable[tuple[str, Note]]) -> None:
    for path, note in notes:
        program.log.add_notes(path, [note])


def log_errors(checked: CheckedProgram) -> bool:
    """Log the source that typing could not read so far, and tell whether there is any."""
    notes = notes_of(checked, checked.checker.loaded())
    log_notes(checked.program, errors := [pair for pair in notes if pair[1].severity == "error"])
    return bool(errors)
