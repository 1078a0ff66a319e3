"""Maps each folder to its import path, and each import to its folder, by the module files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from godeps.golang.build.selection import is_go_file
from godeps.golang.load.mod_files import ModFiles, Module, Replacement, resolve_folder
from godeps.golang.load.module_paths import Prefixes, nearest_root
from godeps.golang.stdlib.packages import is_standard_package
from godeps.sources.tree import ancestors, below, join, parent, printable

_Claims = dict[str, list[str]]
"""The folders that may provide the import paths with each prefix."""


class Modules:
    """Resolves import paths among the project's own modules, which hold the given folders."""

    def __init__(self, files: ModFiles, folders: Iterable[str], prefixes: Prefixes) -> None:
        """`prefixes` name the folders that are in no module."""
        self._project = project = files.project
        self._files = files
        self._prefixes = dict(prefixes)
        if nearest_root(project.base, prefixes) is None:
            self._prefixes[project.base] = ""
        self._claims = cache(self._find_claims)
        self._build_claims = cache(self._find_build_claims)
        self._has_vendor = cache(lambda folder: "vendor" in project.peek(folder).folders)
        self._import_roots: dict[str, str] = {}
        self._folders: dict[tuple[str, str], str | None] = {}
        by_prefix = defaultdict(list)
        for module in dict.fromkeys(map(files.enclosing, sorted([project.top, *folders]))):
            if module:
                by_prefix[module.prefix].append(module)
        root = files.enclosing(project.top)
        modules = [module for duplicates in by_prefix.values() for module in duplicates]
        self._renamed: set[Module] = set()
        for duplicates in (duplicates for duplicates in by_prefix.values() if duplicates[1:]):
            kept = root if root in duplicates else self._the_one_in_use(duplicates, modules)
            self._renamed.update(module for module in duplicates if module is not kept)
        for module in modules:
            # This reports a broken go.work even if no import needs it.
            files.workspace(module.folder)
        self._own = [module for module in modules if module not in self._renamed]
        self._own_claims = _by_prefix((module.prefix, module.folder) for module in self._own)
        # Inside a module, a prefix that was stated or inferred counts, but not the default of none.
        self._prefix_claims = _by_prefix((p, root) for root, p in self._prefixes.items() if p)
        self._own_std = [module for module in self._own if module.file.module == "std"]
        for duplicates in by_prefix.values():
            if module := next((m for m in duplicates if m in self._renamed), None):
                message = (
                    f"{len(duplicates)} modules declare the path {module.file.module!r}, so they "
                    f"are named by their folders: this one is {self.import_path(module.folder)!r}"
                )
                files.log.warn("duplicate-module", message, join(module.folder, "go.mod"))

    def _the_one_in_use(self, duplicates: list[Module], modules: list[Module]) -> Module | None:
        """Of modules with one path, return the only one that go.work, or else a replace, names."""
        used = [m for m in duplicates if m.folder in self._files.used_folders(m.folder)]
        if not used:
            path = duplicates[0].prefix
            replacements = {r.folder for r in self._replacements(modules) if r.path == path}
            used = [module for module in duplicates if module.folder in replacements]
        return used[0] if len(used) == 1 else None

    def own_module(self, folder: str) -> Module | None:
        """Return the module that a folder is in, even if another module declares the same path."""
        return self._files.enclosing(folder)

    def _naming_module(self, folder: str) -> Module | None:
        """Return the module that gives a folder its import path."""
        module = self._files.enclosing(folder)
        while module and module in self._renamed:
            module = self._files.enclosing(parent(module.folder)) if module.folder else None
        return module

    def import_path(self, folder: str) -> str:
        """Return a folder's import path. It is "" for the base folder if no prefix is known."""
        module = self._naming_module(folder)
        if module:
            prefix, root = module.prefix, module.folder
        else:
            nearest = nearest_root(folder, self._prefixes)
            root = self._project.base if nearest is None else nearest
            prefix = self._prefixes[root]
        relative = printable(below(folder, root) or "")
        _, vendored, path = f"/{relative}".rpartition("/vendor/")
        if vendored:
            return path
        if not module and not prefix and is_standard_package(relative):
            prefix = "_"  # As the go command marks a folder that has no import path.
        return join(prefix, relative)

    def declared_path(self, folder: str) -> str | None:
        """Return the path by which a folder's module imports it, if that module was renamed."""
        module = self._files.enclosing(folder)
        if module and module in self._renamed:
            return join(module.prefix, below(folder, module.folder) or "")
        return None

    def unambiguous_path(self, path: str, importer: str) -> str:
        """Name what a renamed module imports of its own by its folder, even if that is absent."""
        module = self._files.enclosing(importer) if self._renamed else None
        rest = below(path, module.prefix) if module and module in self._renamed else None
        return self.import_path(join(module.folder, rest)) if module and rest else path

    def import_root(self, folder: str) -> str:
        """Return the nearest folder at or above this one with a go.mod or a vendor folder.

        Folders with the same import root resolve every non-relative import alike.
        """
        if folder not in self._import_roots:
            self._import_roots[folder] = next(
                above
                for above in ancestors(folder)
                if not above or "go.mod" in self._project.files_in(above) or self._has_vendor(above)
            )
        return self._import_roots[folder]

    def import_key(self, path: str, folder: str) -> tuple[str, str]:
        """Return the arguments of `folder_of` that all like imports in a project share."""
        return path, folder if path.startswith(".") else self.import_root(folder)

    def folder_of(self, path: str, importer: str) -> str | None:
        """Return the folder of an imported package, or None if it is absent or only vendored."""
        if (key := (path, importer)) not in self._folders:
            self._folders[key] = self._with_go_files(self.possible_folders(path, importer))
        return self._folders[key]

    def folders_of(self, paths: Iterable[str], importer: str) -> dict[str, str]:
        """Return, by path, the `folder_of` each of a folder's imports that has one."""
        root = self.import_root(importer)
        return {
            path: folder
            for path in paths
            if (folder := self.folder_of(path, importer if path[:1] == "." else root)) is not None
        }

    def possible_folders(self, path: str, importer: str) -> Iterable[str | None]:
        """Return the folders in which to look for an imported package, in order."""
        if path.partition("/")[0] in (".", ".."):
            return [resolve_folder(importer, path)]
        module = self._files.enclosing(importer)
        if is_standard_package(path):
            roots = [m.folder for m in (module, *self._own_std) if m and m.file.module == "std"]
            return (join(root, path) for root in roots if path != "unsafe")
        return (
            join(root, rest)
            for prefix, root in self._providers(path, module)
            if (rest := below(path, prefix)) is not None and self._reaches(root, join(root, rest))
        )

    def linked_folders(self) -> Iterator[tuple[str, str]]:
        """Yield each folder that a `use` or a `replace` names, with the path of that file."""
        for workspace in self._workspaces(self._own):
            for folder in self._files.used_folders(workspace.folder):
                yield folder, join(workspace.folder, "go.work")
        for replacement in self._replacements(self._own):
            yield replacement.folder, replacement.file

    def forks(self) -> dict[str, str]:
        """Map each path that is replaced by an own module with another path to that path."""
        replaced = sorted(self._replacements(self._own))
        return {old: new for old, folder, _ in replaced if (new := self.import_path(folder)) != old}

    def _workspaces(self, modules: list[Module]) -> Iterable[Module]:
        folders = [self._project.top, *(module.folder for module in modules)]
        return dict.fromkeys(filter(None, map(self._files.workspace, folders)))

    def _replacements(self, modules: list[Module]) -> Iterator[Replacement]:
        """Yield the replacements in the builds of these modules, and of the go.work above them."""
        roots = dict.fromkeys([*map(self._files.build_root, modules), *self._workspaces(modules)])
        for root in roots:
            yield from self._files.replacements(root)

    def is_own_path(self, path: str) -> bool:
        """Tell whether an import path starts with that of one of the project's modules."""
        prefixes = [module.prefix for module in self._own] or self._prefixes.values()
        return any(below(path, prefix) is not None for prefix in prefixes)

    def vendored(self, path: str, importer: str) -> str | None:
        """Return the folder of the nearest vendored copy of a package, or None."""
        return self._with_go_files(
            join(above, f"vendor/{path}")
            for above in ancestors(importer)
            if self._has_vendor(above)
        )

    def is_standard(self, path: str, importer: str) -> bool:
        """Go's rule is that the first element has no dot, and that no module claims the path."""
        if "." in path.partition("/")[0]:
            return False
        if is_standard_package(path):
            return True
        module = self._files.enclosing(importer)
        if module and module.file.module in ("std", "cmd"):
            return below(path, "cmd") is None
        claims = [prefix for prefix, _ in self._providers(path, module) if prefix]
        claims += module.file.requires if module else []
        in_tree = self.folder_of(path, importer) is not None
        return not in_tree and all(below(path, claim) is None for claim in claims)

    def _reaches(self, root: str, folder: str) -> bool:
        """Tell whether the module at `root` holds the folder, with no nested module in between."""
        inner = self._files.enclosing(folder)
        return inner is self._files.enclosing(root) or inner in self._renamed

    def _providers(self, path: str, module: Module | None) -> Iterator[tuple[str, str]]:
        """Yield the (path prefix, folder) pairs to try for an import, longest first."""
        all_claims = self._claims(module)
        for prefix in ancestors(path):
            for claims in all_claims:
                for folder in claims.get(prefix, ()):
                    yield prefix, folder

    def _find_claims(self, module: Module | None) -> list[_Claims]:
        """Return the claims that a module sees, the strongest first. Modules share most of them."""
        if module is None:
            return [self._own_claims, _by_prefix((p, root) for root, p in self._prefixes.items())]
        of_build = self._build_claims(self._files.build_root(module))
        return [{module.prefix: [module.folder]}, of_build, self._own_claims, self._prefix_claims]

    def _find_build_claims(self, root: Module) -> _Claims:
        """Return the claims of the modules that a go.work uses, and then of the replacements."""
        members = () if root.file.module else self._files.members(root)
        replaced = ((found.path, found.folder) for found in self._files.replacements(root))
        return _by_prefix([*((member.prefix, member.folder) for member in members), *replaced])

    def _with_go_files(self, folders: Iterable[str | None]) -> str | None:
        for folder in folders:
            if folder is not None and any(map(is_go_file, self._project.files_in(folder))):
                return folder
        return None


def _by_prefix(pairs: Iterable[tuple[str, str]]) -> _Claims:
    claims = defaultdict(list)
    for prefix, folder in dict.fromkeys(pairs):
        claims[prefix].append(folder)
    return claims
