"""Follows accepted imports through moves of their packages, but not out of their old tangle."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from godeps.analysis.cycles.tangles import Pair, tangles
from godeps.architecture.components.assignment import as_declared
from godeps.architecture.map.order import Grouping
from godeps.architecture.selectors.matcher import Matcher
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.gate.checks.upward.imports import GroupedImports
from godeps.sources.tree import ancestors, below


def followed(
    pairs: Collection[Pair],
    moves: Mapping[str, str],
    now: GroupedImports,
    before: GroupedImports | None,
) -> dict[Pair, Pair]:
    """Map each of these old imports that still exists to today's.

    `moves` has the new path of each package that moved. Without `before`, the old tangles are taken
    to be today's with those packages put back.
    """
    new_edge = _edges_by_pair(now)
    today = {(a, b): (moves.get(a, a), moves.get(b, b)) for a, b in pairs}
    today = {old: new for old, new in today.items() if new in new_edge}
    if all(old == new for old, new in today.items()):
        return today
    old_edge = _edges_by_pair(before) if before else _put_back(moves, now)
    tangle_of = {node: members for members in tangles(old_edge.values()) for node in members}
    nodes = {node for edge in new_edge.values() for node in edge}

    def stays(old: Pair, new: Pair, end: int) -> bool:
        was, node = old_edge[old][end], new_edge[new][end]
        return node in tangle_of.get(was, [was]) or (
            was not in nodes and _is_renamed_folder(old[end], new[end], node, now)
        )

    return {
        old: new
        for old, new in today.items()
        if old == new or (old in old_edge and stays(old, new, 0) and stays(old, new, 1))
    }


def _edges_by_pair(imports: GroupedImports) -> dict[Pair, Pair]:
    return {one.pair: edge for one, edge in imports.edge_of.items()}


def _is_renamed_folder(old: str, new: str, node: str, now: GroupedImports) -> bool:
    """Tell whether a node holds nothing but a folder that moved as a whole, with this package."""
    paths = {package.path for program in now.snapshot.programs for package in program.packages}
    components: Mapping[str, str] = now.snapshot.components or {}
    if now.level == "component":
        inside = {path for path in paths if components.get(path) == node}
    else:
        inside = {path for path in paths if below(path, node) is not None}
    for was, folder in zip(ancestors(old), ancestors(new), strict=False):
        is_gone = all(below(path, was) is None for path in paths)
        if is_gone and all(below(path, folder) is not None for path in inside):
            return True
        if was.rpartition("/")[2] != folder.rpartition("/")[2]:
            break
    return False


def _put_back(moves: Mapping[str, str], now: GroupedImports) -> dict[Pair, Pair]:
    """Return the edge of each import, as it would be with the moved packages where they were."""
    snapshot, old_path = now.snapshot, {new: old for old, new in moves.items()}
    index = PackageIndex.of_programs(snapshot.programs)
    # An old path that lies in no module has only lost its module's name, and not its folder.
    folders = {old: index.folder_of(old) for old in moves}
    moved = {old: folder for old, folder in folders.items() if folder is not None}
    places = {**index.folders, **moved}
    if now.level == "component":
        places = _components_with(moved, index, now)
    places |= {old: places[new] for old, new in moves.items() if old not in places}
    grouping = Grouping(now.level, snapshot.programs[0], places)
    pairs = (
        (old_path.get(source, source), old_path.get(target, target))
        for source, target in snapshot.at("package").pairs
    )
    return {pair: edge for pair in pairs if (edge := grouping.edge_of(*pair))}


def _components_with(
    moved: Mapping[str, str], index: PackageIndex, now: GroupedImports
) -> dict[str, str]:
    """Assign today's packages and the moved ones at their old folders.

    A selector may have moved with its package, which then counts to the package above it.
    """
    index = replace(index, folders={**index.folders, **moved})
    found = as_declared(Matcher(now.architecture, index, refuses_ties=False))
    declared = now.architecture.components
    for path in moved:
        above = (found.get(p) for p in ancestors(path) if p not in index.modules)
        if name := next((name for name in above if name in declared), None):
            found[path] = name
    return found
