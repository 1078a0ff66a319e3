"""Finds and reads the go.mod and go.work files of a tree."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from godeps.golang.build.gomod import ModFile, highest, parse_mod_file
from godeps.golang.facts import unreadable
from godeps.golang.load.diagnostics import DiagnosticLog
from godeps.sources.project import Project
from godeps.sources.tree import ancestors, join


@dataclass(frozen=True, eq=False)
class Module:
    """A folder with a go.mod or go.work, and the content of that file."""

    folder: str
    file: ModFile

    @property
    def prefix(self) -> str:
        """Return what the module's import paths start with, according to its go.mod."""
        return "" if self.file.module == "std" else self.file.module or ""


class Replacement(NamedTuple):
    """A `replace` that takes effect, and leads to a folder of the tree."""

    path: str
    folder: str
    file: str
    """This is the go.mod or go.work that has it."""


class ModFiles:
    """Reads each go.mod and go.work once."""

    def __init__(self, project: Project, log: DiagnosticLog) -> None:
        self.project = project
        self.log = log
        self._files: dict[str, ModFile] = {}
        self._enclosing: dict[str, Module | None] = {}
        self._workspaces: dict[str, Module] = {}
        self._members: dict[Module, dict[Module, None]] = {}
        self._used: dict[str, dict[str, None]] = {}

    def enclosing(self, folder: str) -> Module | None:
        """Return the module that a folder is in. A go.mod with no module directive is ignored."""
        if folder in self._enclosing:
            return self._enclosing[folder]
        unknown = []
        module = None
        for above in ancestors(folder):
            if above in self._enclosing:
                module = self._enclosing[above]
                break
            unknown.append(above)
            if "go.mod" in self.project.files_in(above):
                file = self._read(join(above, "go.mod"))
                if file.module:
                    module = Module(above, file)
                    break
        self._enclosing.update(dict.fromkeys(unknown, module))
        return module

    def workspace(self, folder: str) -> Module | None:
        """Return the nearest go.work, as a module with no path."""
        above = self.project.nearest_folder_with("go.work", folder)
        if above is None:
            return None
        file = self._read(join(above, "go.work"))
        return self._workspaces.setdefault(above, Module(above, file))

    def members(self, workspace: Module) -> Collection[Module]:
        """Return the modules that a go.work uses."""
        if workspace not in self._members:
            used = map(self.enclosing, self.used_folders(workspace.folder))
            self._members[workspace] = dict.fromkeys(filter(None, used))
        return self._members[workspace]

    def build_root(self, module: Module) -> Module:
        """Return the go.work that uses a module, or else the module itself."""
        workspace = self.workspace(module.folder)
        return workspace if workspace and module in self.members(workspace) else module

    def replacements(self, root: Module) -> Iterator[Replacement]:
        """Yield the replacements in the build of a go.work, or of a module by itself.

        As in Go, a module's version is the highest that is required, or else that is replaced. The
        first file that replaces this version, or any version, decides, and go.work comes first.
        """
        files = {join(root.folder, "go.mod" if root.file.module else "go.work"): root}
        if not root.file.module:
            files |= {join(member.folder, "go.mod"): member for member in self.members(root)}
        required, replacing = defaultdict(list), defaultdict(list)
        for file, module in files.items():
            for path, version in module.file.requires.items():
                required[path].append(version)
            for path, targets in module.file.replaces.items():
                replacing[path].append((file, module.folder, targets))
        for path, candidates in replacing.items():
            version = highest(required[path] or (v for *_, targets in candidates for v in targets))
            for file, home, targets in candidates:
                if version in targets or "" in targets:
                    relative = targets.get(version, targets.get(""))
                    if relative and (folder := resolve_folder(home, relative)) is not None:
                        yield Replacement(path, folder, file)
                    break

    def used_folders(self, folder: str) -> Collection[str]:
        """Return the folders of the tree that the nearest go.work uses."""
        if (workspace := self.workspace(folder)) is None:
            return []
        if workspace.folder not in self._used:
            folders = (resolve_folder(workspace.folder, use) for use in workspace.file.uses)
            self._used[workspace.folder] = {used: None for used in folders if used is not None}
        return self._used[workspace.folder]

    def _read(self, path: str) -> ModFile:
        if path not in self._files:
            try:
                self._files[path] = parse_mod_file(self.project.tree.read(path))
            except OSError as error:
                self._files[path] = ModFile(problems=[unreadable(error)])
            for problem in self._files[path].problems:
                self.log.unread(path, problem)
        return self._files[path]


def resolve_folder(folder: str, relative: str) -> str | None:
    """Join the paths, or return None outside the tree, which must not affect the result."""
    path = posixpath.normpath(posixpath.join(folder, relative))
    if path.partition("/")[0] in ("", ".."):
        return None
    return "" if path == "." else path
