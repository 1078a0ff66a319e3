"""Reads the files of a folder that are in a selection's build, or in any build."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import chain

from godeps.golang.build.conditions import ALWAYS, Condition
from godeps.golang.build.every_build import EveryBuild, needs_custom_tag
from godeps.golang.build.selection import Selection
from godeps.golang.cache.by_path import FactsByPath
from godeps.golang.facts import FileFacts
from godeps.golang.load.buildable_files import IsProgram, buildable_files
from godeps.golang.load.diagnostics import DiagnosticLog
from godeps.golang.load.packages import SourceFile, VendoredFile
from godeps.graph import is_test_file
from godeps.sources.project import Project
from godeps.sources.tree import join, parent


class FolderReader:
    """Reads the folders of the selection, and those that it imports."""

    def __init__(
        self, project: Project, selection: Selection, by_path: FactsByPath, log: DiagnosticLog
    ) -> None:
        self._project, self._selection, self._log = project, selection, log
        self.by_path = by_path
        self.paths = cache(self._find_paths)
        self._of_folder = cache(lambda folder: self.facts([folder]))
        self.holds_a_program = cache(self._holds_a_program)
        self.unparsed: dict[str, FileFacts] = {}
        """These files are behind custom tags and do not parse, so they are in no package."""

    def facts(self, folders: Iterable[str]) -> dict[str, FileFacts]:
        """Ask for many folders in one call, since their files can then be parsed in parallel."""
        paths = chain.from_iterable(map(self.paths, folders))
        return self.by_path.read(paths, self._selection.target)

    def as_parsed(self, folders: Iterable[str]) -> Iterator[str]:
        """Read folders as `facts` does. Yield each one that needs parsing as soon as it is done."""
        target = self._selection.target
        paths = self.by_path.unparsed(chain.from_iterable(map(self.paths, folders)), target)
        left = Counter(map(parent, paths))
        for batch in self.by_path.parsing(paths, target):
            left.subtract(parsed := Counter(map(parent, batch)))
            yield from (folder for folder in parsed if not left[folder])

    def heads(self, folders: Collection[str]) -> dict[str, FileFacts]:
        """Do as `facts` does, but read vendored files no further than their imports."""
        vendored = [path for f in folders if is_vendored(f) for path in self.paths(f)]
        others = self.facts(folder for folder in folders if not is_vendored(folder))
        return others | self.by_path.heads(vendored, self._selection.target)

    def files(self, folder: str, is_selected: bool, is_program: IsProgram) -> list[SourceFile]:
        """Return the files of the target, and log what is broken in the selected ones."""
        selection, files = self._selection, list[SourceFile]()
        is_partial = not is_selected and is_vendored(folder)
        read = self.heads([folder]) if is_partial else self.facts([folder])
        built: Iterable[tuple[str, Condition, bool]]
        if isinstance(selection.target, EveryBuild):
            built = buildable_files(read, selection.target, is_program)
        else:
            built = ((path, ALWAYS, True) for path in read if selection.builds(read[path]))
        for path, condition, is_usual in built:
            facts = read[path]
            selected = is_selected and selection.keeps(path, facts)
            if is_optional := not is_usual and needs_custom_tag(condition):
                self._log.behind_custom_tags.add(path)
                facts = self.by_path.read([path])[path]  # Whether it counts rests on all of it.
            for problem in facts.problems if selected else ():
                self._log.unread(path, problem)
            if is_partial and not is_optional:
                files.append(VendoredFile(path, facts, self._whole, condition, is_usual))
            elif not (is_optional and facts.problems):
                files.append(SourceFile(path, facts, selected, condition, is_usual))
            elif selected:
                self.unparsed[path] = facts
        return files

    def _whole(self, path: str) -> FileFacts:
        """Whatever needs one file of a package mostly needs the others, which are read with it."""
        return self._of_folder(parent(path))[path]

    def _find_paths(self, folder: str) -> list[str]:
        """Return the files of a folder whose names allow them into the build."""
        names = self._selection.wanted_files(self._project.files_in(folder))
        return [join(folder, name) for name in names]

    def _holds_a_program(self, folder: str) -> bool:
        files = self.heads([folder]).items()
        built = (f for path, f in files if self._selection.builds(f) and not is_test_file(path))
        return {facts.package for facts in built} == {"main"}


def is_vendored(folder: str) -> bool:
    return "/vendor/" in f"/{folder}"
