"""Tells what `show` did not read, so that a short list of users is not taken for all."""

from contextlib import suppress

from godeps.golang.check.spots import word_spots
from godeps.golang.load.program import Program
from godeps.graph import is_test_file
from godeps.reports.show.data import DeclarationProfile, UnreadFiles
from godeps.sources.tree import join


def unread_files(program: Program, found: DeclarationProfile) -> UnreadFiles:
    """Where no user was found, look for the name in the files that the options leave out."""
    project, selection = program.project, program.selection
    name = found.member.name if found.member else found.id.rpartition(".")[2]
    home = [package.folder for package in program.packages if package.path == found.package]
    if any((found.used_by, found.used_in_code, found.through_interfaces)):
        return UnreadFiles(not selection.tests)
    folders = program.project_folders.values() if name[:1].isupper() else home
    read = {file.path for _, file in program.selected_files()}
    paths = (join(folder, file) for folder in folders for file in project.files_in(folder))
    tests: list[str] = []
    others: list[str] = []
    for path in (path for path in paths if path.endswith(".go") and path not in read):
        with suppress(OSError):
            if word_spots([name.encode()], project.tree.read(path)):
                is_test = is_test_file(path) and not selection.tests
                (tests if is_test else others).append(project.shown(path))
    return UnreadFiles(not selection.tests, True, tests, others)
