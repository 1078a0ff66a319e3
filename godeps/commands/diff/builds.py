"""Compares the API and the implementations of two revisions, in the builds that differ."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from godeps.analysis.diff.api_changes import ApiChange
from godeps.analysis.diff.difference import EdgeChanges
from godeps.analysis.diff.review import Review, Unlinked
from godeps.commands.diff.links import unlinked_packages
from godeps.golang.api.diff.changes import ApiDiff, Imports, changed_outside
from godeps.golang.api.diff.suspects import Reach, declares_with
from godeps.golang.build.target import Target
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.implements.builds import builds_concerned
from godeps.golang.implements.changes import (
    Implementations,
    compare_implementations,
    may_change_a_length,
)
from godeps.golang.implements.shapes import any_reshaped
from godeps.golang.load.build_search import BuildSearch
from godeps.golang.load.changed_packages import changed_files, changed_packages
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.graph import Edge, is_test_file
from godeps.sources.tree import Excerpt

Programs = tuple[Program | None, Program | None]
_File = tuple[Package, SourceFile]


def with_api_changes(found: Review, sides: Programs, external: str) -> Review:
    """Add what changed in any build. A change that the usual build lacks names one that has it."""
    api: dict[object, ApiChange] = {}
    compared: dict[Target, Implementations] = {}
    edited: dict[str, set[str]] = {}
    files = (file for a, b in (sides, sides[::-1]) if a for _, file in changed_files(a, b))
    has_tests = any(is_test_file(file.path) for file in files)
    for build, (old, new), diff in _api_diffs(sides, found.moves):
        # The API knows nothing of tests, whose types may implement interfaces too.
        edited |= {} if has_tests else {p: edited.get(p, set()) | n for p, n in diff.edited.items()}
        is_reshaped = has_tests or any_reshaped(diff.edited_declarations())
        if is_reshaped or (new and may_change_a_length(new, diff.edited)):
            target = next(filter(None, (old, new))).selection.target
            compared[target] = compare_implementations(diff.checked, external, found.moves, edited)
        for change in diff.changes():
            key = change.id, change.member, change.old_text, change.new_text
            if key not in api or change.is_compatible < api[key].is_compatible:
                api[key] = change._replace(build=build)
    for other in _further_builds(sides, compared):
        before, after = (CheckedProgram(side.in_build(other)) if side else None for side in sides)
        compared[other] = compare_implementations((before, after), external, found.moves, edited)
    gained = [edge for one in compared.values() for edge in one.changes.added]
    lost = [edge for one in compared.values() for edge in one.changes.removed]
    return replace(
        found,
        api=[*api.values()],
        implements=EdgeChanges(_distinct(gained), _distinct(lost)),
        broken=_distinct([edge for one in compared.values() for edge in one.broken]),
        renamed_types={was: now for one in compared.values() for was, now in one.renames.items()},
    )


def unlinked_in_any_build(old: Program, new: Program, moves: Mapping[str, str]) -> list[Unlinked]:
    """A loss that the usual build lacks names one that has it."""
    found: dict[tuple[str, str], Unlinked] = {}
    for build, (before, after), _ in _builds((old, new)):
        for one in unlinked_packages(before, after, moves) if before and after else ():
            found.setdefault((one.program, one.package), one._replace(build=build))
    return list(found.values())


def _api_diffs(
    sides: Programs, moves: Mapping[str, str]
) -> Iterator[tuple[str, Programs, ApiDiff]]:
    """Yield the name, the programs and the comparison of each build, the usual one first."""
    imports = Imports(sides[0]), Imports(sides[1])
    outside = changed_outside(*imports)
    programs = _in_build(sides, BuildSearch(next(filter(None, sides))).usual)
    usual = ApiDiff(programs, imports, changed_packages(*programs) | outside, moves)
    concerned = [*_unusual_users(sides[1], usual.edited)] if sides[1] else []
    for build, programs, changed in _builds(sides, concerned):
        diff = ApiDiff(programs, imports, changed | outside, moves) if build else usual
        yield build, programs, diff


def _unusual_users(program: Program, edited: Mapping[str, set[str]]) -> Iterator[_File]:
    """Yield the files of other builds that may be alone in showing an edited, unexported name."""
    for package in (package for package in program.packages if package.path in edited):
        words = [(name, Reach.FUNCTIONS) for name in edited[package.path] if not name[0].isupper()]
        files = {f.path: f for f in package.files if words and f.selected and not f.is_usual}
        for path, content in Excerpt.of(program.project.tree, files).items():
            if declares_with(words, content):
                yield package, files[path]


def _builds(
    sides: Programs, concerned: Sequence[_File] = ()
) -> Iterator[tuple[str, Programs, set[str]]]:
    """Yield the name, the programs and the changed packages of the usual build and of some others.

    Each changed file is in one of these builds and, unless all builds have it, missing from one.
    Each `concerned` file of the newer revision is in one too.
    """
    search = BuildSearch(next(filter(None, sides)))
    needed_for: dict[Target, set[str]] = {search.usual: set()}
    for program, other in (sides, sides[::-1]):
        if program:
            files = changed_files(program, other)
            needed_for = BuildSearch(program).covering(files, needed_for, also_without=True)
    if sides[1] and concerned:
        needed_for = BuildSearch(sides[1]).covering(concerned, needed_for)
    for build, packages in needed_for.items():
        old, new = _in_build(sides, build)
        if build == search.usual:
            yield "", (old, new), changed_packages(old, new)
        else:
            yield str(search.name(build)), (old, new), changed_packages(old, new) & packages


def _in_build(sides: Programs, build: Target) -> Programs:
    old, new = (program.in_build(build) if program else None for program in sides)
    return old, new


def _further_builds(sides: Programs, compared: dict[Target, Implementations]) -> list[Target]:
    """Return the builds whose unchanged files may be concerned by what changed in the usual one."""
    old, new = sides
    if not (old and new and (usual := compared.get(BuildSearch(new).usual))):
        return []
    return [build for build in builds_concerned(new, usual.methods) if build not in compared]


def _distinct(edges: list[Edge]) -> tuple[Edge, ...]:
    first = {(edge.source, edge.target): edge for edge in reversed(edges)}
    return tuple(first[pair] for pair in sorted(first))
