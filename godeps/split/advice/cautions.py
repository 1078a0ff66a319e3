"""Warns of what could compile and still be wrong after a split, and of what was not planned."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from godeps.graph import is_test_file
from godeps.split.model.package import PackageModel, is_exported
from godeps.split.model.unrelated_groups import unrelated_groups
from godeps.split.plan import LARGEST_SHARE, Caution, Part

_MESSAGES = {
    "too-large": f"Knots, bonds, pins, tests or --parts leave over {LARGEST_SHARE:.0%} of the "
    "declarations in",
    "leftovers": "These parts hold unrelated groups that sizes, cycles or pins keep out of the "
    "others",
    "init": "These run only in programs that import their part, and in the order of the imports",
    "blank-import": 'Add `import _ "..."` to the old package or to each program, or what these '
    "parts register or set up on import is silently lost",
    "bodyless": "Functions without a body need their assembly files or linknames moved with them",
    "cgo": "The users of cgo need their C preambles and files moved with them",
    "embed": "These variables need the files that they embed moved with them",
    "linkname": "A //go:linkname elsewhere may name these by the old import path",
    "api": "Importers must change, unless the old package stays on top and forwards to the parts. "
    "Go has no alias for a variable, so an assignment to one of these would be lost",
    "embedded": "These types are embedded, so exporting one also renames a field",
    "promoted": "These embed a type whose source is absent. Check that no field or method, once "
    "exported, hides one of that type's",
    "other-files": "These files are outside this build or selection. They are not placed, and "
    "their references may close a cycle; see --platform, --tags, --exclude and --generated",
    "tests": "Test files are not placed; --tests places those inside the package",
}


def find_cautions(
    model: PackageModel, parts: Sequence[Part], part_of: Mapping[str, str], wanted: int | None
) -> Iterator[Caution]:
    """Yield the cautions that apply to these parts. `wanted` is the number of parts asked for."""
    if wanted and len(parts) != wanted:
        message = f"Knots, bonds and pins led to {len(parts)} in place of {wanted} parts"
        yield Caution("parts", message, ())
    names: dict[str, Sequence[str]] = {
        "too-large": [p.name for p in parts if len(p.members) > LARGEST_SHARE * len(model.decls)],
        "leftovers": [part.name for part in parts if unrelated_groups(model, part.members)],
        "init": [name for name in model.initialisers if part_of[name] != "main"],
        "blank-import": _unimported(parts, {part_of[name] for name in model.initialisers}),
        **{reason: ids for reason, ids in model.must_links if reason in _MESSAGES},
        "api": _exported_variables(model),
        "embedded": _renamed_fields(model, parts),
        "promoted": _owners_with_unknown_members(model, parts),
        "other-files": [file for file in model.unplanned if not is_test_file(file)],
        "tests": [file for file in model.unplanned if is_test_file(file)],
    }
    yield from (Caution(code, _MESSAGES[code], tuple(names[code])) for code in names if names[code])


def _unimported(parts: Sequence[Part], initialising: Collection[str]) -> list[str]:
    """Return the parts with initialisers that a program may never import.

    A command imports what `main` reaches. The user of a library may import any single part.
    """
    reach: dict[str, set[str]] = {}
    for part in parts:
        reach[part.name] = {part.name}.union(*(reach[name] for name in part.imports))
    always = reach.get("main") or set.intersection(*reach.values())
    return [name for name in reach if name in initialising and name not in always]


def _owners_with_unknown_members(model: PackageModel, parts: Sequence[Part]) -> list[str]:
    owners = {found.owner for part in parts for found in part.member_exports}
    return sorted(name for name in owners if not model.selectors.is_complete(name))


def _exported_variables(model: PackageModel) -> list[str]:
    variables = (name for name, node in model.decls.items() if node.kind == "var")
    return [] if model.entry_point else sorted(filter(is_exported, variables))


def _renamed_fields(model: PackageModel, parts: Sequence[Part]) -> list[str]:
    embedded = {
        edge.target
        for edge in model.references
        if "embed" in edge.kinds and model.decls[edge.source].kind == "struct"
    }
    return sorted(found.name for part in parts for found in part.exports if found.name in embedded)
