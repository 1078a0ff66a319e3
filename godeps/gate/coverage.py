"""What a run can say about a baseline's node, when it may have read only part of the project."""

import posixpath
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property

from godeps.golang.log import Log
from godeps.golang.modules import ModFiles
from godeps.golang.packages import SourceFile
from godeps.golang.program import Program
from godeps.golang.selection import Selection
from godeps.golang.walk import go_folders
from godeps.sources.tree import below, join, parent


class Reach(Enum):
    READ = auto()
    """The run read all that could declare it."""
    ELSEWHERE = auto()
    """It exists, at least in part, in source that the run left out."""
    UNSEEN = auto()
    """It does not exist, but it is for a run on another part to say so."""


class Coverage:
    def __init__(self, programs: Sequence[Program], home: str) -> None:
        """`home` is the folder that the baseline speaks for."""
        self._programs = programs
        self._program = programs[0]
        self._home = home
        selection, paths = self._program.selection, self._program.project.folders
        self._has_all_folders = not selection.packages and any(
            below(home, path) is not None for path in paths
        )
        self._is_whole = self._has_all_folders and selection.generated and not selection.exclude

    def reach(self, level: str, node_id: str) -> Reach:
        if self._is_whole:
            return Reach.READ
        path, _, name = node_id.rpartition(".") if level == "type" else (node_id, "", "")
        if level == "file":
            file = posixpath.normpath(join(self._program.project.base, node_id))
            folders = [parent(file)] if parent(file) in self._folders.values() else []
        elif level == "module" or path.endswith("/..."):
            top = path.removesuffix("/...")
            folders = [f for known, f in self._folders.items() if below(known, top) is not None]
        else:
            known = path if path in self._folders else path.removesuffix("_test")
            folders = [self._folders[known]] if known in self._folders else []
        left_out = [other for folder in folders for other in self._left_out(folder)]
        if level == "file":
            left_out = [other for other in left_out if other.path == file]
        if any(level != "type" or _speaks_for(other, name) for other in left_out):
            return Reach.ELSEWHERE
        is_ours = all(f in self._program.folders for f in folders) and bool(folders)
        return Reach.READ if is_ours or self._is_below_a_path(level, path) else Reach.UNSEEN

    def _is_below_a_path(self, level: str, path: str) -> bool:
        program = self._program
        if self._has_all_folders or program.selection.packages:
            return self._has_all_folders
        name = program.project.shown if level == "file" else program.modules.import_path
        return any(below(path, name(folder)) is not None for folder in program.project.folders)

    def _left_out(self, folder: str) -> list[SourceFile]:
        packages = (package for p in self._programs for package in p.packages_in(folder))
        return [file for package in packages for file in package.files if not file.selected]

    @cached_property
    def _folders(self) -> dict[str, str]:
        """Every folder of the project, by import path."""
        project = self._program.project
        whole = replace(project, folders=(self._home, *project.folders))
        log = Log(whole)
        folders = go_folders(whole, Selection(), ModFiles(whole, log), log)
        return {self._program.modules.import_path(folder): folder for folder in folders}


def _speaks_for(file: SourceFile, name: str) -> bool:
    declared = (spec.name for spec in file.facts.types)
    receivers = (methods.receiver for methods in file.facts.methods)
    return name in declared or name in receivers or bool(file.facts.problems)
