"""Finds the code that a change leaves unused, where that is worth typing every body."""

from dataclasses import replace

from godeps.analysis.diff.review import Review, Unused
from godeps.commands.diff.source import Source
from godeps.config import options
from godeps.errors import GodepsError
from godeps.golang.build.selection import is_go_file
from godeps.golang.load.changed_packages import changed_files
from godeps.golang.load.program import Program
from godeps.golang.syntax.additions import only_adds_statements
from godeps.golang.types.model import deep_recursion
from godeps.sources.tree import Excerpt, join

MOST_MEGABYTES = 20
"""Typing more source than this takes long enough that the user has to ask for it."""


def with_unused(found: Review, old: Source, new: Source) -> Review:
    """Add what `check --unused --against` would flag."""
    is_asked = new.settings.is_given(options.DIFF_UNUSED)
    if not new.settings[options.DIFF_UNUSED]:
        return found
    if not is_asked and _is_large(new.program):
        why = f"past {MOST_MEGABYTES} MB of source, that needs --unused"
        is_needed = not _only_adds_statements(old.program, new.program)
        return replace(found, skips_unused=why) if is_needed else found
    if _only_adds_statements(_with_tests(old.program), _with_tests(new.program)):
        return found
    try:
        return replace(found, unused=_unused(old, new))
    except GodepsError as error:  # The config need not fit the commits that are compared.
        return replace(found, skips_unused=str(error))


def _unused(old: Source, new: Source) -> list[Unused]:
    from godeps.reports.unused import row_kind
    from godeps.unused_code import UnusedCode, newly_unused

    before, after = old.program.project, new.program.project
    rows = newly_unused(before, after, new.settings, new.extractor)
    if rows and before.top != after.top:
        # The selectors of NEW's `public` do not reach into another folder.
        known = {one.id for one in UnusedCode(before, old.settings, old.extractor).unused_by_hand()}
        rows = [pair for pair in rows if any(one.id not in known for one in pair[0].declarations)]
    return [
        Unused(
            row.id,
            row_kind(row),
            after.shown(first.file.path),
            first.line,
            lost[0].source if lost else "",
        )
        for row, lost in rows
        for first in row.declarations[:1]
    ]


def _with_tests(program: Program) -> Program:
    return program if program.selection.tests else program.with_tests()


def _is_large(program: Program) -> bool:
    """All of the project counts, since a user may lie outside the PATHs."""
    project, room = program.project, MOST_MEGABYTES << 20
    for folder in program.project_folders.values():
        paths = (join(folder, name) for name in project.files_in(folder) if is_go_file(name))
        room -= sum(map(len, Excerpt.of(project.tree, paths).values()))
        if room < 0:
            return True
    return False


@deep_recursion()
def _only_adds_statements(old: Program, new: Program) -> bool:
    before, after = _changed_contents(old, new), _changed_contents(new, old)
    return before.keys() == after.keys() and all(
        _keeps_lines(text, after[path])  # A comment may be a directive.
        and only_adds_statements(text, after[path])
        for path, text in before.items()
    )


def _keeps_lines(old: bytes, new: bytes) -> bool:
    """Tell whether the new text has each line of the old, in order and however it is indented."""
    rest = map(bytes.strip, new.splitlines())
    return all(line in rest for line in map(bytes.strip, old.splitlines()) if line)


def _changed_contents(program: Program, other: Program) -> dict[tuple[str, str], bytes]:
    packages = {file.path: package.path for package, file in changed_files(program, other)}
    contents = Excerpt.of(program.project.tree, packages)
    return {(packages[path], path.rpartition("/")[2]): text for path, text in contents.items()}
