"""Lets a command be run from a subfolder: what `./x` means there, and how much is read."""

import os
import posixpath
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from godeps.config import options
from godeps.config.invocation import Invocation
from godeps.golang.build.selection import is_relative
from godeps.progress_listener import Listener
from godeps.sources.folder import tree_name
from godeps.sources.project import Project
from godeps.sources.tree import below

if TYPE_CHECKING:
    from godeps.golang.load.program import Program


def from_here(name: str, program: "Program | None") -> str:
    """Turn a path from the current folder into an import path, or into a file's id.

    A path that leads to nothing from here may start at a PATH. Any other name stays as it is, and
    so a path that is not found counts from the git root.
    """
    if not (program and is_relative(name)):
        return name
    project = program.project
    start, tail = re.split(r"(?=/[^/]*(?:\*|\.\.\.)|$)", name.replace("\\", "/"), maxsplit=1)
    holding = []
    for origin in Path.cwd(), *(project.root / folder for folder in project.folders):
        if not (full := Path(os.path.abspath(origin / start))).is_relative_to(project.root):
            continue
        path = tree_name("/".join(full.relative_to(project.root).parts))
        is_from_root = origin == project.root / project.base
        if full.is_file():
            return name if is_from_root else project.shown(path)
        if any(below(folder, path) is not None for folder in program.folders):
            import_path = "" if is_from_root else program.modules.import_path(path)
            holding.append(import_path + tail if import_path else name)
            if tail or path in program.folders:
                return holding[-1]
    return holding[0] if holding else name


def whole_module(
    invocation: Invocation, paths: Sequence[str], listener: Listener
) -> Project | None:
    """Return the module around the current folder, since users and chains lie all over it.

    Return None if the question keeps the folders that it has.
    """
    project, settings = invocation.project, invocation.settings
    if paths or (module := _module_above(project)) is None:
        return None
    # These patterns count from the current folder, so they keep the question there.
    if settings[options.PACKAGE] or options.EXCLUDE in settings.flags.values:
        note_partial_module(project, listener)
        return None
    return project.with_folders((module,), project.folders)


def _module_above(project: Project) -> str | None:
    """Return the folder of the module, if the PATHs are only a part of it."""
    module = project.find_upward("go.mod")
    return None if module == project.top else module


def note_partial_module(project: Project, listener: Listener) -> None:
    """For a run with no PATH, say if users and chains in the rest of the module are not seen."""
    if (module := _module_above(project)) is not None:
        way = posixpath.relpath(f"/{module}", f"/{project.top}")
        listener.message(f"only this folder is read; for the whole module, add `{way}`", "note")
