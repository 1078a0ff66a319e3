"""A package in, a plan out."""

from collections import Counter
from collections.abc import Sequence

from godeps.errors import GodepsError
from godeps.split.affinity import affinities
from godeps.split.boundary import Boundary
from godeps.split.cautions import find_cautions
from godeps.split.knots import find_knots
from godeps.split.naming import name_parts
from godeps.split.plan import Part, Plan
from godeps.split.search import divide
from godeps.split.subject import Subject
from godeps.split.units import find_units


def plan_split(
    subject: Subject,
    wanted: int | None = None,
    together: Sequence[str] = (),
    apart: Sequence[str] = (),
) -> Plan:
    """`wanted` is a number of parts. Each pin is a list of names, joined by commas."""
    if not subject.decls:
        raise GodepsError(f"{subject.path} declares nothing, so there is nothing to divide")
    units = find_units(subject, together, apart)
    groups = divide(subject, units, affinities(subject), wanted)
    names = name_parts(subject, groups)
    part_of = {member: name for name, group in zip(names, groups, strict=True) for member in group}
    boundary = Boundary(subject, part_of)
    parts = tuple(
        Part(
            name=name,
            members=subject.by_standing(group),
            lines=subject.lines_of(group),
            files=_files(subject, group),
            imports=tuple(sorted(boundary.imports(name), key=names.index)),
            exports=tuple(boundary.exports(group)),
            member_exports=tuple(boundary.member_exports(name)),
            seals=tuple(boundary.seals(name)),
        )
        for name, group in zip(names, groups, strict=True)
    )
    return Plan(
        package=subject.path,
        declarations=len(subject.decls),
        lines=subject.total_lines,
        references=len(subject.references),
        crossing=len(boundary.crossing),
        parts=parts,
        knots=tuple(find_knots(subject, units, part_of)),
        cautions=tuple(find_cautions(subject, parts, part_of, wanted)),
    )


def _files(subject: Subject, members: Sequence[str]) -> tuple[str, ...]:
    lines: Counter[str] = Counter()
    for name in members:
        lines[subject.decls[name].file or ""] += subject.lines[name]
    return tuple(sorted(lines, key=lambda file: (-lines[file], file)))
