"""Tells where a package comes from: the project, the standard library, or a third party."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from godeps.golang.stdlib.packages import is_standard_package
from godeps.sources.tree import ancestors, below, join

if TYPE_CHECKING:
    from godeps.golang.load.program import Program


@dataclass(frozen=True)
class PackageIndex:
    """The packages of a whole project, in any build, even if a run reads only some of them."""

    folders: Mapping[str, str]
    """The folder in the tree of each own package, by its import path."""
    imported: Collection[str] = ()
    """The import paths that the code which was read names."""
    modules: Mapping[str, str | None] = field(default_factory=dict)
    """The folder of each own module by its path, and None for each module that is required."""
    absent_submodules: Collection[str] = ()
    """The folders of the submodules that were never cloned, which may hold any package."""
    forks: Mapping[str, str] = field(default_factory=dict)
    """The path of the own module that takes the place of each replaced path, if the two differ."""

    @classmethod
    def of_programs(cls, programs: "Sequence[Program]") -> "PackageIndex":
        """Index the project that these builds belong to."""
        first = programs[0]
        selected = {package.path: package.folder for p in programs for package in p.packages}
        folders = {**first.project_folders, **selected}
        own = {module for f in folders.values() if (module := first.modules.own_module(f))}
        modules: dict[str, str | None] = {path: None for m in own for path in m.file.requires}
        modules.update((m.prefix, m.folder) for m in sorted(own, key=lambda m: m.folder)[::-1])
        modules.update((first.modules.import_path(m.folder), m.folder) for m in own)
        imported = {path for p in programs for paths in p.imports.values() for path in paths}
        imported.update(
            p.modules.unambiguous_path(path, package.folder)
            for p in programs
            for package, paths in p.imports.items()
            if p.modules.declared_path(package.folder)
            for path in paths
        )
        absent = first.project_walk.absent_submodules.keys()
        return cls(folders, imported, modules, absent, first.modules.forks())

    @cached_property
    def paths(self) -> frozenset[str]:
        """All import paths that are known: the own ones, and those that are imported."""
        return frozenset((*self.folders, *self.imported))

    @cached_property
    def by_path(self) -> list[tuple[str, str]]:
        """Pairs of the path that selectors see and the real one, sorted for a prefix search."""
        return sorted((self.importable(path), path) for path in self.paths)

    @cached_property
    def by_folder(self) -> list[tuple[str, str]]:
        """Pairs of an own package's folder and its path, sorted for a prefix search."""
        return sorted((f, path) for path in self.paths if (f := self.folder_of(path)) is not None)

    def folder_of(self, path: str) -> str | None:
        """Return the folder of an own package. It may be missing, as generated code often is."""
        if (folder := self.folders.get(path)) is not None:
            return folder
        module = self._module_of(path)
        root = None if module is None else self.modules[module]
        return None if root is None else join(root, below(path, module or "") or "")

    def importable(self, path: str) -> str:
        """Return `x` for the package `x_test`, so that selectors treat the two as one."""
        folder = self.folders.get(path)
        return path if folder is None else self._paths[folder]

    def tested(self, path: str) -> str:
        """Return `x` for the package `x_test`, even if it was not read, or else the same path."""
        if not path.endswith("_test") or (path in self.folders and self.importable(path) == path):
            return path
        is_imported_folder = path not in self.folders and path in self.imported
        return path if is_imported_folder else path.removesuffix("_test")

    def is_own(self, path: str) -> bool:
        return self.folder_of(path) is not None

    def is_standard(self, path: str) -> bool:
        """Go's rule is that the first element has no dot, and that no module claims the path."""
        if "." in path.partition("/")[0]:
            return False
        return is_standard_package(path) or not (self.is_own(path) or self._module_of(path))

    def _module_of(self, path: str) -> str | None:
        return next((above for above in ancestors(path) if above and above in self.modules), None)

    @cached_property
    def _paths(self) -> dict[str, str]:
        return {self.folders[path]: path for path in sorted(self.folders, key=len, reverse=True)}
