"""Finds what the project's other packages, and their tests, use of the package to divide."""

from collections.abc import Iterator

from godeps.golang.load.program import Program
from godeps.golang.usage.imported_names import UNTOLD, ImportedNames
from godeps.split.model.package import ImportOfPackage


def find_importers(program: Program, folder: str) -> Iterator[ImportOfPackage]:
    """Yield each importer of the package in a folder. `program` has the whole project."""
    names = ImportedNames(program)
    for package, targets in program.dependencies.items():
        spellings = {written for written, target in targets.items() if target.folder == folder}
        specs = [
            (file, spec)
            for file in (package.files if spellings else ())
            for spec in file.facts.imports
            if file.selected and spec.path in spellings
        ]
        if specs:
            named = [(file, spec.path) for file, spec in specs if spec.alias != "_"]
            used = {name.rpartition(".")[2] for name, _ in names.of(package, named)}
            files = sorted({program.project.shown(file.path) for file, _ in specs})
            yield ImportOfPackage(
                package.path,
                tuple(files),
                frozenset(used - {UNTOLD}),
                is_blank=len(named) < len(specs),
                is_complete=UNTOLD not in used,
            )
