"""Tells what a run on part of a project can know about a node that a baseline names."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from godeps.baseline.format import Build, Entry
from godeps.errors import GodepsError
from godeps.golang.build.selection import is_go_file
from godeps.golang.facts import FileFacts
from godeps.golang.load.program import Program
from godeps.sources.tree import ancestors, below, join, parent


class RunScope:
    """The part of the project that a run reads, by its PATHs, its selection and its builds."""

    def __init__(
        self,
        programs: Sequence[Program],
        home: str,
        unread_builds: Sequence[Build],
        components: Mapping[str, str] | None = None,
        flags_exclude: bool = False,
    ) -> None:
        """`home` is the folder that the baseline covers.

        `flags_exclude` says that files are left out by flags, which another run may lack.
        """
        self._flags_exclude = flags_exclude
        self.unread_builds = unread_builds
        """The baseline's builds that this run lacks."""
        self._programs, self._home = programs, home
        self._components = components or {}
        self._program = programs[0]
        self._absent_paths = cache(self._find_absent_paths)
        self._left_out: dict[str, dict[str, FileFacts]] = {}
        selection, paths = self._program.selection, self._program.project.folders
        self.has_all_paths = any(below(home, path) is not None for path in paths)
        self._has_all_folders = self.has_all_paths and not selection.packages
        has_all_files = selection.generated and not selection.exclude and not unread_builds
        has_all_files = has_all_files and not any(program.unparsed for program in programs)
        has_all_trees = any(below(self._program.project.outermost, p) is not None for p in paths)
        self._is_whole = has_all_trees and self._has_all_folders and has_all_files

    def over(self, programs: Sequence[Program]) -> "RunScope":
        """Return the scope of the same run for other programs, such as those with tests."""
        if programs is self._programs:
            return self
        return RunScope(
            programs, self._home, self.unread_builds, self._components, self._flags_exclude
        )

    @property
    def is_narrowed(self) -> bool:
        """Tell whether another run with the same config may read more code than this one."""
        is_partial = not self._has_all_folders or self._flags_exclude or self.unread_builds
        return bool(is_partial or self.lacks_code)

    @property
    def lacks_code(self) -> bool:
        """Tell whether code of the project is not to be had, or does not parse."""
        has_gaps = self._program.project.tree.has_gaps() or self._absent_paths(False)
        return bool(has_gaps or any(program.unparsed for program in self._programs))

    def has_read(self, level: str, node_id: str) -> bool:
        """Tell whether the run read all the source that could declare this node."""
        if self.unread_builds or self.is_left_out(level, node_id):
            return False
        path = _path_and_name(level, node_id)[0]
        if path in self._absent_paths(level in ("dir", "module")):
            return False
        has_gaps = self._program.project.tree.has_gaps()
        if self._is_whole and not has_gaps:
            return True
        folders = self._folders_of(level, path)
        if has_gaps and (not folders or level in ("dir", "module", "component")):
            return False  # It may lie, at least in part, in a submodule that is not checked out.
        is_selected = bool(folders) and all(folder in self._program.folders for folder in folders)
        return is_selected or self._is_below_a_path(level, path)

    def is_left_out(self, level: str, node_id: str) -> bool:
        """Tell whether the node exists, at least in part, in source that the run left out."""
        path, name = _path_and_name(level, node_id)
        return not self._is_whole and any(
            self._program.project.shown(file) == node_id
            if level == "file"
            else not name or self._may_declare(level, file, facts, name)
            for folder in self._folders_of(level, path)
            for file, facts in self._left_out_of(folder).items()
        )

    def refuse_entries_in_absent_submodules(
        self, entries: Iterable[Entry], levels: Mapping[str, str]
    ) -> None:
        """Raise GodepsError if the baseline shows that a submodule which was not read holds Go.

        `levels` has the level of each check whose nodes are named by their paths.
        """
        program = self._program
        for folder, error in program.absent_submodules.items():
            for check, source, *_ in entries:
                if check in levels and self._may_lie_in(folder, levels[check], source):
                    raise GodepsError(
                        f"{program.project.shown(folder)}: the baseline names {source}, "
                        f"which may lie here, but {error.strerror}, or leave it out with --exclude"
                    )

    def _may_lie_in(self, submodule: str, level: str, node_id: str) -> bool:
        program, path = self._program, _path_and_name(level, node_id)[0]
        if level == "file":
            return below(path, program.project.shown(submodule)) is not None
        if below(path, program.modules.import_path(submodule)) is not None:
            return True
        # The submodule's own go.mod may declare any path.
        return not (program.modules.is_own_path(path) or self._folders_of(level, path))

    def _find_absent_paths(self, with_ancestors: bool) -> set[str]:
        """Return the own packages that are imported but have no files, as before generation."""
        from godeps.architecture.selectors.package_index import PackageIndex

        index, program = PackageIndex.of_programs(self._programs), self._program
        unknown = ((path, index.folder_of(path)) for path in index.paths - index.folders.keys())
        absent = {
            path
            for path, folder in unknown
            if folder is not None and not any(map(is_go_file, program.project.files_in(folder)))
        }
        return {above for path in absent for above in ancestors(path)} if with_ancestors else absent

    def _folders_of(self, level: str, path: str) -> list[str]:
        """Return the project's folders that hold a node, whether or not the run selects them."""
        folders = self._program.project_folders
        if level == "file":
            folder = parent(join(self._program.project.base, path))
            return [folder] if folder in folders.values() else []
        if level == "component":
            return [f for known, f in folders.items() if self._components.get(known) == path]
        if level in ("dir", "module"):
            return [f for known, f in folders.items() if below(known, path) is not None]
        known = path if path in folders else path.removesuffix("_test")
        if known in folders:
            return [folders[known]]
        # Go skips some folders unless they are imported, perhaps by code that this run left out.
        skipped = self._program.modules.folder_of(known, self._home)
        return [] if skipped is None or self._is_whole else [skipped]

    def _is_below_a_path(self, level: str, path: str) -> bool:
        program = self._program
        if self._has_all_folders or program.selection.packages or level == "component":
            return self._has_all_folders
        name = program.project.shown if level == "file" else program.modules.import_path
        return any(below(path, name(folder)) is not None for folder in program.project.folders)

    def _left_out_of(self, folder: str) -> dict[str, FileFacts]:
        """Return the folder's unselected files, with those of the baseline's other builds."""
        if folder not in self._left_out:
            packages = (package for p in self._programs for package in p.packages_in(folder))
            files = [file for package in packages for file in package.files]
            facts = {file.path: file.facts for file in files}
            if self.unread_builds:
                facts = self._program.facts_of_every_build(folder)
            for program in self._programs:
                facts |= {p: found for p, found in program.unparsed.items() if parent(p) == folder}
            left_out = facts.keys() - {file.path for file in files if file.selected}
            self._left_out[folder] = {path: facts[path] for path in left_out}
        return self._left_out[folder]

    def _may_declare(self, level: str, file: str, facts: FileFacts, name: str) -> bool:
        declared = (spec.name for spec in facts.types)
        receivers = (methods.receiver for methods in facts.methods)
        if name in declared or name in receivers or facts.problems:
            return True
        # These facts list no functions, variables or constants, so any use of the word counts.
        text = self._program.project.tree.read(file) if level == "decl" else b""
        return bool(re.search(rb"(?<!\w)%s(?!\w)" % re.escape(name.encode()), text))


def _path_and_name(level: str, node_id: str) -> tuple[str, str]:
    path, _, name = node_id.rpartition(".") if level in ("type", "decl") else (node_id, "", "")
    return path, name
