"""Finds the fields that have another tag because they moved into or out of an embedded struct."""

from collections.abc import Iterator, Mapping
from itertools import islice

from godeps.analysis.diff.review import TagChange
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.load.program import Program
from godeps.golang.syntax.struct_tags import tag_parts
from godeps.golang.types.lookup import embeddings, lookup
from godeps.golang.types.model import Field, Struct, Type, TypeName, deep_recursion

_DEEPEST = 32
"""The API stops at this depth too."""


@deep_recursion()
def promoted_tag_changes(old: Program, new: Program, old_ids: Mapping[str, str]) -> list[TagChange]:
    """Compare the fields that another struct now provides. `old_ids` has each type's, by its id."""
    found, before, after = [], _Structs(old), _Structs(new)
    for key, old_id in old_ids.items():
        had, has = before.fields(old_id), after.fields(key)
        for name, now in has.items():
            was = had.get(name, now)
            is_moved = was.symbol != now.symbol
            if is_moved and now.place and tag_parts(was.tag) != tag_parts(now.tag):
                file = new.project.shown(now.place.file)
                found.append(TagChange(key, name, was.tag, now.tag, file, now.place.line))
    return found


class _Structs:
    def __init__(self, program: Program) -> None:
        self._checked = CheckedProgram(program)
        self._packages = {package.path: package for package in program.packages}

    def fields(self, type_id: str) -> dict[str, Field]:
        """Return the fields that a selector finds, by name."""
        path, _, name = type_id.rpartition(".")
        found = self._checked.scope(self._packages[path]).objects.get(name)
        fields = _selectable(found.type()) if isinstance(found, TypeName) else ()
        return {field.name: field for field in fields}


def _selectable(start: Type) -> Iterator[Field]:
    for level in islice(embeddings(start), _DEEPEST + 1):
        for under in (at.owner.type.underlying() for at in level):
            for field in under.fields if isinstance(under, Struct) else ():
                if (selected := lookup(start, field.key)) and selected.member is field:
                    yield field
