"""Runs the stages that turn the model of a package into a plan."""

from collections import Counter
from collections.abc import Iterable, Sequence

from godeps.errors import GodepsError
from godeps.split.advice.cautions import find_cautions
from godeps.split.advice.exports import PartBoundaries
from godeps.split.advice.importers import judge_importers, staying_part
from godeps.split.advice.knot_cuts import find_knots
from godeps.split.advice.large_type import find_large_types
from godeps.split.advice.part_names import name_parts
from godeps.split.model.helpers_of_tests import find_test_helpers
from godeps.split.model.package import ImportOfPackage, PackageModel
from godeps.split.partition.affinity import affinities
from godeps.split.partition.condensation import condense
from godeps.split.partition.helper_placement import with_helpers
from godeps.split.partition.search import find_partition
from godeps.split.plan import Part, Plan


def plan_split(
    model: PackageModel,
    wanted: int | None = None,
    together: Sequence[str] = (),
    apart: Sequence[str] = (),
    importers: Iterable[ImportOfPackage] = (),
) -> Plan:
    """Plan the division of a package into `wanted` parts, or into as many as suit it.

    `together` and `apart` hold the user's pins, each a list of names joined by commas.
    """
    if not model.decls:
        raise GodepsError(f"{model.path} declares nothing, so there is nothing to divide")
    sccs = condense(model, together, apart)
    product = model.without(find_test_helpers(model, sccs.pinned))
    product_sccs = condense(product, together, apart)
    planned = find_partition(product, product_sccs, affinities(product), wanted)
    groups = with_helpers(model, sccs, planned)
    names = name_parts(model, groups, product)
    part_of = {member: name for name, group in zip(names, groups, strict=True) for member in group}
    boundaries = PartBoundaries(model, part_of)
    parts = tuple(
        Part(
            name=name,
            members=model.by_importance(group),
            lines=model.lines_of(group),
            files=_files(model, group),
            imports=tuple(sorted(boundaries.imports(name), key=names.index)),
            exports=tuple(boundaries.exports(group)),
            member_exports=tuple(boundaries.member_exports(name)),
            seals=tuple(boundaries.seals(name)),
        )
        for name, group in zip(names, groups, strict=True)
    )
    stays = staying_part(model, parts, part_of)
    return Plan(
        package=model.path,
        declarations=len(model.decls),
        lines=model.total_lines,
        references=len(model.references),
        crossing=len(boundaries.crossing),
        parts=parts,
        knots=tuple(find_knots(model, sccs, part_of)),
        cautions=tuple(find_cautions(model, parts, part_of, wanted)),
        large_types=tuple(find_large_types(model, part_of)),
        stays=stays,
        importers=tuple(judge_importers(model, importers, part_of, stays)),
    )


def _files(model: PackageModel, members: Sequence[str]) -> tuple[str, ...]:
    lines: Counter[str] = Counter()
    for name in members:
        lines[model.decls[name].file or ""] += model.lines[name]
    return tuple(sorted(lines, key=lambda file: (-lines[file], file)))
