"""Compares the API and the implementations of two revisions, in the builds that differ."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from godeps.analysis.diff.api_changes import ApiChange
from godeps.analysis.diff.difference import EdgeChanges
from godeps.analysis.diff.review import Review, Unlinked
from godeps.commands.diff.links import unlinked_packages
from godeps.golang.api.changes import ApiDiff, Imports, changed_outside
from godeps.golang.build.target import Target
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.implements.builds import builds_concerned
from godeps.golang.implements.changes import (
    Implementations,
    compare_implementations,
    may_change_a_length,
)
from godeps.golang.load.build_search import BuildSearch
from godeps.golang.load.changed_packages import changed_files, changed_packages
from godeps.golang.load.program import Program
from godeps.graph import Edge, is_test_file

Programs = tuple[Program | None, Program | None]


def with_api_changes(found: Review, sides: Programs, external: str) -> Review:
    """Add what changed in any build. A change that the usual build lacks names one that has it."""
    api: dict[object, ApiChange] = {}
    compared: dict[Target, Implementations] = {}
    edited: dict[str, set[str]] = {}
    imports = Imports(sides[0]), Imports(sides[1])
    files = (file for a, b in (sides, sides[::-1]) if a for _, file in changed_files(a, b))
    has_tests = any(is_test_file(file.path) for file in files)
    outside = changed_outside(*imports)
    for build, (old, new), changed in _builds(sides):
        diff = ApiDiff((old, new), imports, changed | outside, found.moves)
        # The API knows nothing of tests, whose types may implement interfaces too.
        edited |= {} if has_tests else {p: edited.get(p, set()) | n for p, n in diff.edited.items()}
        has_length = new and may_change_a_length(new, diff.edited)
        if has_tests or has_length or diff.may_change_implementations():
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
        api=sorted(api.values(), key=lambda change: (change.id, change.member or "")),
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


def _builds(sides: Programs) -> Iterator[tuple[str, Programs, set[str]]]:
    """Yield the name, the programs and the changed packages of the usual build and of some others.

    Each changed file is in one of these builds and, unless all builds have it, missing from one.
    """
    search = BuildSearch(next(filter(None, sides)))
    needed_for: dict[Target, set[str]] = {search.usual: set()}
    for program, other in (sides, sides[::-1]):
        if program:
            files = changed_files(program, other)
            needed_for = BuildSearch(program).covering(files, needed_for, also_without=True)
    for build, packages in needed_for.items():
        old, new = (program.in_build(build) if program else None for program in sides)
        if build == search.usual:
            yield "", (old, new), changed_packages(old, new)
        else:
            yield str(search.name(build)), (old, new), changed_packages(old, new) & packages


def _further_builds(sides: Programs, compared: dict[Target, Implementations]) -> list[Target]:
    """Return the builds whose unchanged files may be concerned by what changed in the usual one."""
    old, new = sides
    if not (old and new and (usual := compared.get(BuildSearch(new).usual))):
        return []
    return [build for build in builds_concerned(new, usual.methods) if build not in compared]


def _distinct(edges: list[Edge]) -> tuple[Edge, ...]:
    first = {(edge.source, edge.target): edge for edge in reversed(edges)}
    return tuple(first[pair] for pair in sorted(first))
