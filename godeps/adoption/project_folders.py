"""Gathers what the suggested rules are made from: folders, their imports, and their components."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from godeps.analysis.search import reached
from godeps.architecture.components.assignment import go_folders
from godeps.architecture.components.inference import (
    InferredComponent,
    covering,
    infer_components,
    subtrees_of,
    unique,
)
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.golang.load.program import Program
from godeps.golang.stdlib.packages import standard_paths
from godeps.sources.tree import ancestors, below


class ProjectFolders:
    """A project as its folders. They are relative to the folder that will hold the config."""

    def __init__(self, programs: Sequence[Program], mapped: Program, home: str) -> None:
        """`programs` hold all that the gate judges, and `mapped` the one build of the map."""
        self.folders = go_folders([mapped, *programs], home)
        inferred = infer_components(go_folders([mapped], home))
        self.components = _unlike_standard_packages(covering(inferred, self.folders))
        self.component_of = {f: found.name for found in self.components for f in found.folders}
        self.index = PackageIndex.of_programs(programs)
        self.importable = {
            below(package.folder, home) or ""
            for program in programs
            for package in program.packages
            if package.name != "main"
        }
        roots = (folder for folder in self.index.modules.values() if folder is not None)
        self.module_folders = [below(root, home) or "" for root in roots]
        self.outside: dict[str, set[str]] = defaultdict(set)
        """The import paths of each folder that lead to none of the folders."""
        for program in programs:
            for package, paths in program.imports.items():
                folder = below(package.folder, home) or ""
                self.outside[folder] |= paths - program.dependencies[package].keys()

    def imported_by(self, folders: Collection[str]) -> set[str]:
        """Return the other folders that these import."""
        return {target for f in folders for target in self.folders[f].imports}.difference(folders)

    def reached_from(self, folders: Collection[str]) -> set[str]:
        """Return the other folders that these import, directly or through a chain."""
        return reached(folders, lambda folder: self.folders[folder].imports).difference(folders)

    def importing(self, trees: Collection[str]) -> set[str]:
        """Return the folders that import an outside package at or below one of these paths."""
        return {f for f, paths in self.outside.items() if any(is_in(p, trees) for p in paths)}

    def trees_named(self, names: Collection[str]) -> dict[str, set[str]]:
        """Map each outermost folder with one of these names to the Go folders in it."""
        trees = defaultdict(set)
        for folder in self.folders:
            if tops := [top for top in ancestors(folder) if top.rpartition("/")[2] in names]:
                trees[tops[-1]].add(folder)
        return trees

    def folders_in(self, names: Collection[str]) -> set[str]:
        """Return the Go folders at or below any folder with one of these names."""
        return set().union(*self.trees_named(names).values())

    def users_of(self, folders: Collection[str]) -> set[str]:
        """Return the components of the other folders that import these."""
        return {
            self.component_of[folder]
            for folder, found in self.folders.items()
            if folder not in folders and not found.imports.keys().isdisjoint(folders)
        }

    def selectors(self, folders: Iterable[str]) -> list[str]:
        """Name exactly these folders, in few words: by component if it can, else by pattern."""
        wanted = set(folders)
        whole = [found for found in self.components if wanted.issuperset(found.folders)]
        left = wanted.difference(*(found.folders for found in whole))
        named = [*(found.name for found in whole), *self._patterns(left)]
        return min(named, self._patterns(wanted), key=len)

    def _patterns(self, folders: set[str]) -> list[str]:
        return sorted(tree.selector for tree in subtrees_of(folders, self.folders.keys() - folders))

    def module_pattern(self, path: str) -> str:
        """Return the pattern for all packages of the module that an outside path is in.

        It covers the module's other major versions too, so that a rule outlasts an upgrade.
        """
        modules = (above for above in ancestors(path) if above in self.index.modules)
        module = None if self.index.is_own(path) else next(modules, None)
        return re.sub(r"(/v[0-9]+)?$", "/...", module, count=1) if module else path


def is_in(path: str, trees: Collection[str]) -> bool:
    """Tell whether an import path lies at or below one of these."""
    return any(above in trees for above in ancestors(path))


def _unlike_standard_packages(components: Sequence[InferredComponent]) -> list[InferredComponent]:
    """A component `log` would turn a later `deny = ["log"]` into a ban on the wrong package."""

    def name(found: InferredComponent) -> str:
        paths = (selector.removeprefix("./").removesuffix("/...") for selector in found.selectors)
        full = (path for path in paths if path.endswith(f"/{found.name}"))
        return next(full, found.name) if found.name in standard_paths() else found.name

    names = unique(map(name, components), standard_paths())
    return sorted(found._replace(name=new) for found, new in zip(components, names, strict=True))
