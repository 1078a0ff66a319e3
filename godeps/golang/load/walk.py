"""Finds the folders that the go command would look into."""

from collections.abc import Iterable
from typing import NamedTuple

from godeps.golang.build.selection import Selection, is_go_file
from godeps.golang.facts import unreadable
from godeps.golang.load.diagnostics import DiagnosticLog
from godeps.golang.load.mod_files import ModFiles, Module
from godeps.sources.foreign import ForeignFiles
from godeps.sources.project import Project
from godeps.sources.tree import AbsentSubmoduleError, below, join


class GoFolders(NamedTuple):
    """The folders that hold Go files, in three sorted lists, and those that might."""

    own: list[str]
    foreign: list[str]
    """These have only foreign Go files, and so belong to the project only if it imports them."""
    in_foreign_modules: list[str]
    """These are foreign too, and so is their go.mod, which may repeat a path of the project."""
    absent_submodules: dict[str, AbsentSubmoduleError]


def go_folders(
    project: Project, selection: Selection, files: ModFiles, log: DiagnosticLog
) -> GoFolders:
    """Find the folders at or below the PATHs that hold Go files."""
    foreign = _foreign_files(project, files)
    found = GoFolders([], [], [], {})
    roots: set[str] = set()
    stack: list[tuple[str, bool]] = []

    def start_at(folders: Iterable[str]) -> None:
        new = {f for f in folders if is_in_paths(f, project, selection)} - roots
        roots.update(new)
        stack.extend((folder, False) for folder in sorted(new))

    start_at(project.folders)
    start_at(files.used_folders(project.top) if selection.skipped_folders else ())
    while stack:
        folder, in_foreign_module = stack.pop()
        try:
            listing = project.list(folder)
        except AbsentSubmoduleError as error:
            found.absent_submodules[folder] = error
            continue
        except OSError as error:
            # A commit may simply lack a PATH that the work tree has, or a module of go.work.
            is_absent = isinstance(error, FileNotFoundError) and folder in roots
            if not is_absent and foreign.may_hold_own_files(folder):
                log.unread(folder, unreadable(error))
            continue
        has_workspace = "go.work" in listing.files and join(folder, "go.work") not in foreign
        start_at(files.used_folders(folder) if has_workspace and selection.skipped_folders else ())
        if "go.mod" in listing.files:
            in_foreign_module = join(folder, "go.mod") in foreign
        if any(map(is_go_file, listing.files)):
            names = filter(is_go_file, listing.files)
            if any(join(folder, name) not in foreign for name in names):
                found.own.append(folder)
            else:
                (found.in_foreign_modules if in_foreign_module else found.foreign).append(folder)
        # A package may be called vendor, but the folders below it hold vendored code.
        if folder.endswith("/vendor") and folder not in project.folders:
            continue
        # A foreign go.mod is not read, since its faults are not the project's.
        is_unread = in_foreign_module and foreign.has_folder(folder)
        module = None if is_unread else files.enclosing(folder)
        for name in listing.folders:
            child = join(folder, name)
            is_dropped = _is_skipped(child, name, module, project) or selection.excludes(child)
            if not is_dropped and child not in roots:
                stack.append((child, in_foreign_module))
    for folders in (found.own, found.foreign, found.in_foreign_modules):
        folders[:] = sorted(set(folders))
    return found


def is_in_paths(folder: str, project: Project, selection: Selection) -> bool:
    """Tell whether a folder lies at or below a PATH, and is not excluded."""
    is_below = any(below(folder, path) is not None for path in project.folders)
    return is_below and not selection.excludes(folder)


def _foreign_files(project: Project, files: ModFiles) -> ForeignFiles:
    """Return the foreign files. A module that go.work uses is never foreign, even if ignored."""
    foreign = ForeignFiles(project, project.folders)
    if used := [f for f in files.used_folders(project.top) if join(f, "go.mod") in foreign]:
        return ForeignFiles(project, [*project.folders, *used])
    return foreign


def _is_skipped(folder: str, name: str, module: Module | None, project: Project) -> bool:
    if name == "testdata" or name.startswith(("_", ".")):
        return True
    relative = below(folder, module.folder if module else project.base)
    if relative == "vendor":
        return True
    if module is None:
        return False
    if module.file.module == "std" and relative in ("builtin", "unsafe"):
        return True
    # `ignore ./x` is anchored at the module's root, and `ignore x` matches at any depth.
    return any(f"./{relative}".endswith(_as_suffix(ignored)) for ignored in module.file.ignores)


def _as_suffix(ignored: str) -> str:
    return ignored.rstrip("/") if ignored.startswith("./") else "/" + ignored.strip("/")
