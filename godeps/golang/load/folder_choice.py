"""Chooses the folders that a selection covers, and says why if it covers no file."""

from functools import cached_property
from typing import NoReturn

from godeps.errors import GodepsError
from godeps.golang.build.every_build import EveryBuild
from godeps.golang.build.selection import Selection, match_package
from godeps.golang.facts import FileFacts, Tier
from godeps.golang.load.diagnostics import DiagnosticLog
from godeps.golang.load.folder_reader import FolderReader, is_vendored
from godeps.golang.load.mod_files import ModFiles, Module
from godeps.golang.load.module_paths import Prefixes, find_prefixes
from godeps.golang.load.modules import Modules
from godeps.golang.load.walk import go_folders, is_in_paths
from godeps.sources.project import Project
from godeps.sources.tree import below, parent


class NothingSelectedError(GodepsError):
    """The selection holds no Go file."""


class FolderChoice:
    """The project's own folders in the PATHs, and the others that its code imports."""

    def __init__(
        self, project: Project, selection: Selection, reader: FolderReader, log: DiagnosticLog
    ) -> None:
        self._project, self._selection, self._reader, self._log = project, selection, reader, log
        mod_files = ModFiles(project, log)
        self.walked = walked = go_folders(project, selection, mod_files, log)
        folders = walked.own
        in_no_module = [folder for folder in folders if not mod_files.enclosing(folder)]
        configured = dict(selection.prefixes)
        prefixes = find_prefixes(project, in_no_module, configured, self._facts_by_folder, log)
        self.modules = Modules(mod_files, folders, prefixes)
        foreign = {*walked.foreign, *walked.in_foreign_modules}
        if self._could_select(foreign, prefixes) and (imported := self._imported_among(foreign)):
            folders = sorted([*folders, *imported])
            self.modules = Modules(mod_files, folders, prefixes)
        self.folders = dict.fromkeys(self._matching(folders))
        """These are the selected folders, in order."""
        self._before_patterns = folders
        self.skipped: set[str] = set()
        """These are selected only because they are imported, since `./...` skips them."""

    def add_skipped(self, imported: set[str]) -> list[str]:
        """Select the skipped folders of own modules that are among these."""
        modules, patterns = self.modules, self._selection.packages
        found = sorted(
            folder
            for folder in imported - self.folders.keys()
            if is_in_paths(folder, self._project, self._selection)
            and modules.own_module(folder) in self._own_modules
            and not is_vendored(folder)
            and (
                not patterns
                or any(match_package(p, folder, modules.import_path(folder)) for p in patterns)
            )
        )
        self.folders.update(dict.fromkeys(found))
        self.skipped.update(found)
        return found

    @cached_property
    def _own_modules(self) -> set[Module | None]:
        return set(map(self.modules.own_module, self.walked.own))

    def _matching(self, folders: list[str]) -> list[str]:
        matched: set[str] = set()
        for pattern in self._selection.packages:
            found = {f for f in folders if match_package(pattern, f, self.modules.import_path(f))}
            if not found:
                self._log.warn("no-match", f"the package pattern {pattern.text!r} matches nothing")
            matched |= found
        return sorted(matched) if self._selection.packages else folders

    def _could_select(self, folders: set[str], prefixes: Prefixes) -> bool:
        """Tell whether the package patterns keep any of these foreign folders."""
        if not (folders and self._selection.packages):
            return bool(folders)
        # What is wrong with their go.mod files goes to a log that nobody sees.
        modules = Modules(ModFiles(self._project, DiagnosticLog(self._project)), (), prefixes)
        patterns = self._selection.packages
        return any(match_package(p, f, modules.import_path(f)) for f in folders for p in patterns)

    def _imported_among(self, foreign: set[str]) -> set[str]:
        """Return the foreign folders that the project's own code imports, directly or not."""
        imported: set[str] = set()
        importers, folders_of = self.walked.own, self.modules.folders_of
        while importers and foreign - imported:
            reached = foreign & {
                folder
                for path, facts in self._reader.facts(importers).items()
                if self._selection.builds(facts) and not self._selection.excludes(path)
                for folder in folders_of((i.path for i in facts.imports), parent(path)).values()
            }
            importers = sorted(reached - imported)
            imported |= reached
        return imported

    def _facts_by_folder(self, folders: list[str]) -> dict[str, list[FileFacts]]:
        by_path = self._reader.by_path.at_tier(Tier.NAMES)
        facts = by_path.read(path for folder in folders for path in self._reader.paths(folder))
        return {folder: [facts[path] for path in self._reader.paths(folder)] for folder in folders}

    def refuse_empty(self) -> NoReturn:
        for found in self._log.diagnostics():
            if found.severity == "error" or found.code == "absent-submodule":
                raise GodepsError(f"no Go files were read: {found}")
        raise NothingSelectedError(self._why_nothing(self._before_patterns))

    def _why_nothing(self, folders: list[str]) -> str:
        selection = self._selection
        where = ", ".join(map(self._project.on_disk, self._project.folders))
        if not folders and (foreign := self.walked.foreign or self.walked.in_foreign_modules):
            return (
                f"all Go files in {where} are ignored by git or belong to another project, "
                f"as those in {self._project.shown(foreign[0])} do; "
                "add them to git, or give their folder as PATH"
            )
        if not folders:
            left = " are left after the exclusions" if selection.exclude else ""
            return f"no Go files in {where}{left}"
        if not self.folders:
            patterns = ", ".join(repr(pattern.text) for pattern in selection.packages)
            example = below(folders[-1], self._project.top)
            hint = f"./{example}" if example else "."
            return f"no Go files in {where} match the package pattern {patterns}; try {hint!r}"
        is_one = not isinstance(selection.target, EveryBuild)
        reasons = ["the build constraints" + f" for {selection.target.platform}" * is_one]
        reasons += ["--exclude"] * bool(selection.exclude)
        reasons += ["--no-generated"] * (not selection.generated)
        reasons += ["being tests (see --tests)"] * (not selection.tests)
        return f"no Go files are selected in {where}: all are left out by {' or '.join(reasons)}"
