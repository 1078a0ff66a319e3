"""The names that a package uses through each of its imports."""

from godeps.golang.usage.imported_names import ImportedNames


def names_by_import(program, package):
    imports = {}
    for file in package.files:
        for found in file.facts.imports if file.selected else ():
            imports.setdefault(found.path, []).append((file, found.path))
    imports.pop("C", None)
    names = ImportedNames(program)
    return {path: names.of(package, imports[path]) for path in imports}
