"""Finds the fields that have another tag because they moved into or out of an embedded struct."""

from collections.abc import Container, Mapping
from itertools import islice

from godeps.analysis.diff.review import TagChange
from godeps.golang.api.diff.member_changes import DEEPEST
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.load.program import Program
from godeps.golang.syntax.struct_tags import tag_parts
from godeps.golang.types.lookup import embeddings, lookup
from godeps.golang.types.model import UNKNOWN, Field, Struct, Type, TypeName, deep_recursion


@deep_recursion()
def promoted_tag_changes(old: Program, new: Program, old_ids: Mapping[str, str]) -> list[TagChange]:
    """Compare the fields that another struct now provides. `old_ids` has each type's, by its id."""
    found, before, after = [], _Structs(old), _Structs(new)
    for key, old_id in old_ids.items():
        sides = before.fields(old_id), after.fields(key)
        # A look-up is slow, and a name with no tag on either side cannot have changed it.
        tagged = {field.name for _, fields in sides for field in fields if field.tag}
        had, has = (_selectable(start, fields, tagged) for start, fields in sides)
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

    def fields(self, type_id: str) -> tuple[Type, list[Field]]:
        """Return a type with its fields and those of all that it embeds, even hidden ones."""
        path, _, name = type_id.rpartition(".")
        found = self._checked.scope(self._packages[path]).objects.get(name)
        if not isinstance(found, TypeName):
            return UNKNOWN, []
        levels = islice(embeddings(found.type()), DEEPEST + 1)
        held = (at.owner.type.underlying() for level in levels for at in level)
        return found.type(), [f for one in held if isinstance(one, Struct) for f in one.fields]


def _selectable(start: Type, fields: list[Field], names: Container[str]) -> dict[str, Field]:
    """Return those of the fields with these names that a selector finds."""
    return {
        field.name: field
        for field in fields
        if field.name in names and (found := lookup(start, field.key)) and found.member is field
    }
