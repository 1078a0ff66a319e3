"""Tells which packages and files differ between two programs that one extractor loaded."""

from itertools import starmap

from godeps.golang.build.every_build import EveryBuild
from godeps.golang.build.selection import is_go_file
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.graph import is_test_file
from godeps.sources.content_ids import content_ids
from godeps.sources.tree import join


def changed_packages(old: Program | None, new: Program | None) -> set[str]:
    """Return the paths of the packages that are on one side only, or whose files may differ."""
    before, after = _contents(old), _contents(new)
    return {path for path in {*before, *after} if before.get(path) != after.get(path)}


def changed_files(program: Program, other: Program | None) -> list[tuple[Package, SourceFile]]:
    """Return the files that the other side lacks, or has for other builds or in another package."""

    def key(package: Package, file: SourceFile) -> object:
        return package.path, id(file.facts), file.condition, is_test_file(file.path)

    same = set(starmap(key, other.selected_files())) if other else set()
    return [both for both in program.selected_files() if key(*both) not in same]


def changed_unbuilt_files(old: Program | None, new: Program | None) -> list[str]:
    """Return the changed files that are for another platform or other tags. Tests do not count."""
    before, after = _unbuilt(old), _unbuilt(new)
    same = {*before.values()} & {*after.values()}
    return sorted({path for side in (before, after) for path in side if side[path] not in same})


def _contents(program: Program | None) -> dict[str, set[int]]:
    """Facts are kept by content, so files with the very same facts need not be hashed again."""
    return {
        package.path: {id(file.facts) for file in package.files if file.selected}
        for package in (program.packages if program else ())
    }


def _unbuilt(program: Program | None) -> dict[str, tuple[str, str]]:
    """Return each file's name and content id, which stay the same if only its folder moves."""
    if not program or isinstance(program.selection.target, EveryBuild):
        return {}
    project, paths = program.project, []
    for folder in program.folders:
        built = {file.path for package in program.packages_in(folder) for file in package.files}
        names = (n for n in project.files_in(folder) if is_go_file(n) and not is_test_file(n))
        paths += [path for name in names if (path := join(folder, name)) not in built]
    paths = [path for path in paths if not program.selection.excludes(path)]
    return {
        project.shown(path): (path.rpartition("/")[2], content)
        for path, content in content_ids(project.tree, paths).items()
    }
