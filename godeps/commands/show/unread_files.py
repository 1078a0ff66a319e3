"""Tells what `show` did not read, so that a short list of users is not taken for all."""

from godeps.golang.check.spots import whole_word
from godeps.golang.search.symbols import SymbolSearch
from godeps.graph import is_test_file
from godeps.reports.show.data import DeclarationProfile, UnreadFiles


def unread_files(search: SymbolSearch, found: DeclarationProfile) -> UnreadFiles:
    """Where no user was found, look for the name in the files that the options leave out."""
    program = search.program
    project, selection = program.project, program.selection
    name = found.member.name if found.member else found.id.rpartition(".")[2]
    home = [package.folder for package in program.packages if package.path == found.package]
    if any((found.used_by, found.used_in_code, found.through_interfaces)):
        return UnreadFiles(not selection.tests)
    folders = program.project_folders.values() if name[:1].isupper() else home
    tests: list[str] = []
    others: list[str] = []
    for path in search.files.left_out(whole_word(name.encode()), folders):
        (tests if is_test_file(path) and not selection.tests else others).append(
            project.shown(path)
        )
    return UnreadFiles(not selection.tests, True, tests, others)
