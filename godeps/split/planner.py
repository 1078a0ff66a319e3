"""A package in, a plan out."""

from collections import Counter
from collections.abc import Sequence

from godeps.errors import GodepsError
from godeps.split.advice.cautions import find_cautions
from godeps.split.advice.exports import Boundary
from godeps.split.advice.knot_cuts import find_knots
from godeps.split.advice.part_names import name_parts
from godeps.split.model.package import PackageModel
from godeps.split.partition.affinity import affinities
from godeps.split.partition.condensation import find_units
from godeps.split.partition.search import divide
from godeps.split.plan import Part, Plan


def plan_split(
    model: PackageModel,
    wanted: int | None = None,
    together: Sequence[str] = (),
    apart: Sequence[str] = (),
) -> Plan:
    """`wanted` is a number of parts. Each pin is a list of names, joined by commas."""
    if not model.decls:
        raise GodepsError(f"{model.path} declares nothing, so there is nothing to divide")
    units = find_units(model, together, apart)
    groups = divide(model, units, affinities(model), wanted)
    names = name_parts(model, groups)
    part_of = {member: name for name, group in zip(names, groups, strict=True) for member in group}
    boundary = Boundary(model, part_of)
    parts = tuple(
        Part(
            name=name,
            members=model.by_standing(group),
            lines=model.lines_of(group),
            files=_files(model, group),
            imports=tuple(sorted(boundary.imports(name), key=names.index)),
            exports=tuple(boundary.exports(group)),
            member_exports=tuple(boundary.member_exports(name)),
            seals=tuple(boundary.seals(name)),
        )
        for name, group in zip(names, groups, strict=True)
    )
    return Plan(
        package=model.path,
        declarations=len(model.decls),
        lines=model.total_lines,
        references=len(model.references),
        crossing=len(boundary.crossing),
        parts=parts,
        knots=tuple(find_knots(model, units, part_of)),
        cautions=tuple(find_cautions(model, parts, part_of, wanted)),
    )


def _files(model: PackageModel, members: Sequence[str]) -> tuple[str, ...]:
    lines: Counter[str] = Counter()
    for name in members:
        lines[model.decls[name].file or ""] += model.lines[name]
    return tuple(sorted(lines, key=lambda file: (-lines[file], file)))
