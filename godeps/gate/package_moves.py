"""Tells which packages moved, so that what is accepted for them can follow."""

from collections.abc import Collection

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.renames.correspondence import Strictness, correspondence
from godeps.analysis.renames.side import Side
from godeps.gate.snapshot import LevelGraphs


def package_moves(
    before: LevelGraphs | None, now: LevelGraphs, gone: Collection[str], pairs: Collection[Pair]
) -> dict[str, str]:
    """Map each of the import paths in `gone` that moved to its new path.

    `before` is the merge base, whose source then decides. Without it, only the paths in `pairs`
    are known, which are the accepted imports. The level of the graphs does not matter.
    """
    if not gone:
        return {}
    today = now.member_index
    if before:
        old = before.member_index.package_side(today.packages)
        new = today.package_side(before.member_index.packages)
    else:
        imports = {
            (package.path, path)
            for program in now.programs
            for package, paths in program.imports.items()
            for path in paths
        }
        old = Side(pairs, gone)
        new = today.package_side({path for pair in pairs for path in pair}, imports)
    found = correspondence(old, new, "package", Strictness.RULE)
    return {was: path for path, was in found.items() if was in gone}
