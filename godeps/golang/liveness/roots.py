"""Adds the implications that no single file shows: rules 1, 4, 5 and 7."""

from collections.abc import Collection, Container

from godeps.golang.check.sources import key_of
from godeps.golang.liveness.facts import (
    API,
    KEPT,
    MAYBE,
    PRODUCTION,
    TESTS,
    Implications,
    short_hash,
)
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.graph import is_test_file


def package_roots(
    program: Program, packages: Collection[Package], public: Container[str]
) -> Implications:
    """`public` has the import paths of the packages that other projects import."""
    follows, modules = Implications(), program.modules
    by_folder = {package.folder: short_hash(key_of(package)) for package in reversed([*packages])}
    hosts = {package for package in packages if "plugin" in package.all_imports}
    for package in packages:
        own = short_hash(key_of(package))
        imports: dict[bool, set[str]] = {}
        for file in package.files:
            is_test = is_test_file(file.path)
            imports.setdefault(is_test, set()).update(spec.path for spec in file.facts.imports)
            if not file.selected:
                follows[TESTS if is_test else PRODUCTION] += own, KEPT + short_hash(file.path)
        for is_test, paths in imports.items():
            folders = modules.folders_of(sorted(paths), package.folder).values()
            imported = [by_folder[folder] for folder in folders if folder in by_folder]
            follows[TESTS if is_test else own] += own, *imported
        if package.path in public:
            follows[PRODUCTION] += own, API + own
        elif package.name == "main" and False in imports:
            follows[PRODUCTION].append(own)
            if hosts and package not in hosts:  # Rule 5: a plugin may have a `main` too.
                follows[own].append(MAYBE + API + own)
    return follows


def plugin_roots(packages: Collection[Package], declared: Container[str]) -> Implications:
    """A program without `func main` is a plugin. `declared` has the facts of functions."""
    follows = Implications()
    for own in (short_hash(key_of(package)) for package in packages if package.name == "main"):
        if f"{own}.main" not in declared:
            follows[own].append(API + own)
    return follows
