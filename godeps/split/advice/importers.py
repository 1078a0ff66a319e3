"""Works out which importers a plan would break, if one part stays at the old import path."""

from collections.abc import Iterable, Mapping

from godeps.split.model.package import ImportOfPackage, PackageModel
from godeps.split.plan import Importer, Part


def staying_part(model: PackageModel, parts: Iterable[Part], part_of: Mapping[str, str]) -> str:
    """Return the part that keeps the package's folder: that of `func main`, or the largest."""
    if model.entry_point:
        return part_of[model.entry_point]
    return max(parts, key=lambda part: part.lines).name


def judge_importers(
    model: PackageModel, found: Iterable[ImportOfPackage], part_of: Mapping[str, str], stays: str
) -> list[Importer]:
    """Return the importers, with those first that have the most to change."""
    importers = []
    for path, files, names, is_blank, is_complete in found:
        # A name that the plan lacks is in a file that it does not place, and so stays.
        moved = sorted(name for name in names if part_of.get(name, stays) != stays)
        needed = {part_of[name] for name in (*moved, *(model.initialisers if is_blank else ()))}
        parts = tuple(sorted(needed - {stays}))
        importers.append(Importer(path, files, tuple(moved), parts, bool(parts), is_complete))
    return sorted(importers, key=lambda it: (not it.breaks, -len(it.moved), it.package))
