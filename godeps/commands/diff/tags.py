"""Finds the fields whose tags changed. It parses only declarations that are written anew."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from godeps.analysis.diff.review import TagChange
from godeps.commands.diff.promoted_tags import promoted_tag_changes
from godeps.golang.facts import split_mentions
from godeps.golang.load.changed_packages import changed_files
from godeps.golang.load.program import Program
from godeps.golang.syntax.outline import Declared, outline
from godeps.golang.syntax.struct_tags import TaggedField, fields_in, tag_parts
from godeps.graph import is_test_file
from godeps.sources.tree import Excerpt


class _Declaration(NamedTuple):
    declared: Declared
    text: bytes
    file: str
    id: str
    """This is the id in its own revision."""


class _Field(NamedTuple):
    field: TaggedField
    file: str

    @property
    def meaning(self) -> frozenset[str]:
        """The order of a tag's keys and the spaces between them do not matter."""
        return frozenset(tag_parts(self.field.tag).values())


_Fields = dict[str, list[_Field]]


def tag_changes(
    old: Program, new: Program, moves: Mapping[str, str], renames: Mapping[str, str]
) -> list[TagChange]:
    """Compare the fields that both revisions have, under any name and in all builds.

    `moves` has the new paths of packages, and `renames` the new ids of types.
    """
    before, after = _with_structs(old, new, moves, renames), _with_structs(new, old, {}, {})
    found, reshaped = [], {}
    for key in sorted(before.keys() & after.keys()):
        if [one.text for one in before[key]] == [one.text for one in after[key]]:
            continue
        had, has = _fields(before[key]), _fields(after[key])
        if had.keys() != has.keys() and after[key][0].declared.keyword == "type":
            reshaped[key] = before[key][0].id
        had |= {now: had[was] for was, now in _renamed(had, has)}
        for path in (path for path in has if path in had):
            # Several ports may declare a type, and a function may hold several structs.
            went, came = _unmatched(had[path], has[path]), _unmatched(has[path], had[path])
            for was, (now, file) in zip(went, came, strict=False):
                found.append(TagChange(key, path, was.field.tag, now.tag, file, now.line))
    told = {change[1:] for change in found}
    promoted = promoted_tag_changes(old, new, _with_embedders(reshaped, old, new))
    return found + [change for change in promoted if change[1:] not in told]


def _with_embedders(old_ids: dict[str, str], old: Program, new: Program) -> dict[str, str]:
    """Return those of the types that embed others, and the embedders in their packages.

    A field may move between two structs that an unchanged one embeds.
    """
    homes = {was.rpartition(".")[0]: key.rpartition(".")[0] for key, was in old_ids.items()}
    had, has = _embedders(old, homes), _embedders(new, {*homes.values()})
    beside = {f"{homes[path]}.{name}": f"{path}.{name}" for path, name in had.values()}
    found = {key: was for key, was in beside.items() if key in has}
    return found | {key: was for key, was in old_ids.items() if key in has or was in had}


def _embedders(program: Program, paths: Container[str]) -> dict[str, tuple[str, str]]:
    return {
        f"{package.path}.{name}": (package.path, name)
        for package in program.packages
        if package.path in paths
        for name, (spec, file) in package.types.items()
        if spec.type_kind == "struct" and not is_test_file(file.path)
        if any(kind == "embed" for *_, kind, _, _ in split_mentions(spec.mentions))
    }


def _with_structs(
    program: Program, other: Program, moves: Mapping[str, str], renames: Mapping[str, str]
) -> dict[str, list[_Declaration]]:
    """Return what may hold a struct type in the changed files, by its id in the newer revision."""
    files = changed_files(program, other)
    packages = {file.path: package.path for package, file in files if not is_test_file(file.path)}
    found = defaultdict(list)
    for path, content in Excerpt.of(program.project.tree, sorted(packages)).items():
        for declared in outline(content).declared if b"struct" in content else ():
            if b"struct" in (text := content[declared.start : declared.end]):
                package, name = packages[path], declared.name
                name = f"{declared.receiver.type_name}.{name}" if declared.receiver else name
                own = f"{package}.{name}"
                key = renames.get(own, f"{moves.get(package, package)}.{name}")
                found[key].append(_Declaration(declared, text, program.project.shown(path), own))
    return found


def _fields(declarations: Iterable[_Declaration]) -> _Fields:
    found = defaultdict(list)
    for declared, _, file, _ in declarations:
        for field in fields_in(declared):
            found[field.path].append(_Field(field, file))
    return found


def _renamed(had: _Fields, has: _Fields) -> Iterator[tuple[str, str]]:
    """Yield the paths of a field that has taken the place of one with its type."""
    old, new = list(had), list(has)
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        if end - start == new_end - new_start:
            for was, now in zip(old[start:end], new[new_start:new_end], strict=True):
                is_alike = had[was][0].field.type == has[now][0].field.type
                if is_alike and was not in has and now not in had:
                    yield was, now


def _unmatched(fields: list[_Field], others: list[_Field]) -> Iterator[_Field]:
    left = Counter(other.meaning for other in others)
    for field in fields:
        left[field.meaning] -= 1
        if left[field.meaning] < 0:
            yield field
