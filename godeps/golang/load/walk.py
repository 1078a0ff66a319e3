"""Finds the folders that the go command would look into."""

from collections.abc import Iterator

from godeps.golang.build.selection import Selection, is_go_file
from godeps.golang.facts import unreadable
from godeps.golang.load.diagnostics import DiagnosticLog
from godeps.golang.load.modules import ModFiles, Module
from godeps.sources.project import Project
from godeps.sources.tree import below, join


def go_folders(
    project: Project, selection: Selection, files: ModFiles, log: DiagnosticLog
) -> Iterator[str]:
    """Yield each folder at or below the PATHs that holds Go files, once."""
    stack = [folder for folder in project.folders if not selection.excludes(folder)]
    seen = set()
    while stack:
        if (folder := stack.pop()) in seen:
            continue
        seen.add(folder)
        try:
            listing = project.list(folder)
        except OSError as error:
            # A commit may simply lack a PATH that the work tree has.
            if not (isinstance(error, FileNotFoundError) and folder in project.folders):
                log.unread(folder, unreadable(error))
            continue
        if any(map(is_go_file, listing.files)):
            yield folder
        # A package may be called vendor, but the folders below it hold vendored code.
        if folder.endswith("/vendor") and folder not in project.folders:
            continue
        module = files.enclosing(folder)
        for name in listing.folders:
            child = join(folder, name)
            if not (_is_skipped(child, name, module, project) or selection.excludes(child)):
                stack.append(child)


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
