"""Decides whether a submodule that was never cloned is an error or only a warning.

CI checkouts leave submodules out by default, and many hold no Go code, such as the theme of a
manual. So one is an error only if something shows that the project needs Go code from it.
"""

from collections.abc import Iterable, Iterator, Mapping

from godeps.golang.facts import Problem
from godeps.golang.load.diagnostics import DiagnosticLog
from godeps.golang.load.modules import Modules
from godeps.golang.load.packages import Package
from godeps.sources.project import Project
from godeps.sources.tree import AbsentSubmoduleError, ancestors


def log_absent_submodules(
    absent: Mapping[str, AbsentSubmoduleError],
    project: Project,
    modules: Modules,
    packages: Iterable[Package],
    log: DiagnosticLog,
) -> None:
    """Log one diagnostic for each of these submodules. `packages` are the selected ones."""
    reasons: dict[str, str] = {}
    for folder, reason in _needed_folders(project, modules, packages):
        for submodule in absent.keys() & ancestors(folder):
            reasons.setdefault(submodule, reason)
    for folder, error in absent.items():
        if folder in reasons:
            cause = f"{reasons[folder]}, but {error.strerror}"
            log.unread(folder, Problem(None, cause, "unreadable"))
        else:
            message = f"any Go code here was not read, as {error.strerror}"
            log.warn("absent-submodule", f"{message}, or leave it out with --exclude", folder)


def _needed_folders(
    project: Project, modules: Modules, packages: Iterable[Package]
) -> Iterator[tuple[str, str]]:
    """Yield the folders in which Go code is expected, each with the reason."""
    for folder in project.folders:
        yield folder, "it is given as PATH"
    for folder, file in modules.linked_folders():
        yield folder, f"{project.shown(file)} points here"
    for package in packages:
        files = (file for file in package.files if file.selected)
        importers = {found.path: file.path for file in files for found in file.facts.imports}
        for path, file in importers.items():
            if modules.folder_of(path, package.folder) is None:
                for folder in filter(None, modules.possible_folders(path, package.folder)):
                    yield folder, f"{project.shown(file)} imports {path}"
