"""Finds the layers that a project already has.

Each layer imports the next one, so no position in the order is arbitrary: an import that breaks it
would close a cycle among the layers. Parts that have no such place are left out, and stay free.
"""

from collections import Counter
from collections.abc import Collection, Mapping

from godeps.adoption.project_folders import ProjectFolders

_ORDERS_KEPT = 200
_SHARE_OF_A_STEP = 1 / 300
"""In a large project, a stray import or two does not make one part the layer above another."""


def likely_layers(project: ProjectFolders, ignored: Collection[str], most: int) -> list[str]:
    """Return the component of each layer, top first."""
    part_of = project.component_of
    imports: Counter[tuple[str, str]] = Counter()
    for folder, found in project.folders.items():
        for target, count in found.imports.items():
            if part_of[folder] != part_of[target]:
                imports[part_of[folder], part_of[target]] += count
    # What nothing imports is mostly a main package, which Go lets nothing import.
    parts = {target for _, target in imports}
    parts &= {part for folder, part in part_of.items() if folder not in ignored}
    members = {part: [folder for folder in part_of if part_of[folder] == part] for part in parts}
    # The rule follows chains through the parts that are left out.
    reached = {part: {part_of[f] for f in project.reached_from(members[part])} for part in parts}
    return _heaviest_order(reached, imports, most)


def _heaviest_order(
    reached: Mapping[str, set[str]], imports: Mapping[tuple[str, str], int], most: int
) -> list[str]:
    """Look, by beam search, for the order that has the most imports among its parts."""
    orders = [(0, [part]) for part in reached]
    fewest = max(1, sum(imports.values()) * _SHARE_OF_A_STEP)
    best: tuple[int, list[str]] = 0, []
    for _ in range(most - 1):
        longer = (
            (weight + sum(imports.get((above, part), 0) for above in order), [*order, part])
            for weight, order in orders
            for part in reached
            if imports.get((order[-1], part), 0) >= fewest
            and part not in order
            and reached[part].isdisjoint(order)
        )
        orders = sorted(longer, reverse=True)[:_ORDERS_KEPT]
        best = max([best, *orders])
    return best[1]
