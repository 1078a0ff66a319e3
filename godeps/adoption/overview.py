"""Gathers what the suggested rules are made from: folders, their imports, and their components."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from godeps.architecture.components import go_folders
from godeps.architecture.inference import infer_components
from godeps.architecture.package_index import PackageIndex
from godeps.golang.load.program import Program
from godeps.sources.tree import ancestors, below


class ProjectOverview:
    """A project as its folders. They are relative to the folder that will hold the config."""

    def __init__(self, program: Program, home: str) -> None:
        self.folders = go_folders([program], home)
        self.components = infer_components(self.folders)
        self.component_of = {f: found.name for found in self.components for f in found.folders}
        self.index = PackageIndex.of_programs([program])
        self.outside: dict[str, set[str]] = defaultdict(set)
        """The import paths of each folder that lead to none of the folders."""
        for package, paths in program.imports.items():
            folder = below(package.folder, home) or ""
            self.outside[folder] |= paths - program.dependencies[package].keys()

    def imported_by(self, folders: Collection[str]) -> set[str]:
        """Return the other folders that these import."""
        return {target for f in folders for target in self.folders[f].imports}.difference(folders)

    def trees_named(self, names: Collection[str]) -> dict[str, set[str]]:
        """Map each outermost folder with one of these names to the Go folders in it."""
        trees = defaultdict(set)
        for folder in self.folders:
            if tops := [top for top in ancestors(folder) if top.rpartition("/")[2] in names]:
                trees[tops[-1]].add(folder)
        return trees

    def selectors(self, folders: Iterable[str]) -> list[str]:
        """Name exactly these folders: by component if it can, and else by few patterns."""
        left = set(folders)
        whole = [found for found in self.components if left.issuperset(found.folders)]
        left.difference_update(*(found.folders for found in whole))
        mixed = {top for f in self.folders.keys() - left for top in ancestors(f)}
        patterns = set()
        for folder in left:
            tops = [top for top in ancestors(folder) if top not in mixed]
            patterns.add(f"./{tops[-1]}/..." if tops else f"./{folder}".rstrip("/"))
        return [*(found.name for found in whole), *sorted(patterns)]

    def module_pattern(self, path: str) -> str:
        """Return the pattern for all packages of the module that an outside path is in."""
        modules = (above for above in ancestors(path) if above in self.index.modules)
        module = None if self.index.is_own(path) else next(modules, None)
        return f"{module}/..." if module else path
