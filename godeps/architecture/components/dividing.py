"""Divides a part whose packages lie at very different heights.

A folder may hold both a registry that all the project imports, and the plugins that import all the
project. Wherever one box for the two is put, many imports point up, and none of them is a debt.

For each part, the other parts keep their order, and each way to cut it at a height is tried with
both sides in their best places. The most promising cuts are then judged by ordering afresh.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from godeps.analysis.layering import order_of
from godeps.analysis.search import reached
from godeps.architecture.components.folders import GoFolder, Stack
from godeps.sources.tree import ancestors

# A misplaced package with a few users is a debt that the map should show, not a part of its own.
_LEAST_GAIN = 10
_LEAST_SHARE_GAINED = 1 / 4
# These keep the work linear in the size of the project.
_MOST_CUTS = 3
_PARTS_TRIED = 6
_HEIGHTS_TRIED = 24
_CUTS_JUDGED = 3


class Cut(NamedTuple):
    """The folders that leave a part."""

    part: str
    folders: frozenset[str]
    is_base: bool
    """They lie below the rest of the part, or else above it."""


def cuts_by_height(stack: Stack, folders: Mapping[str, GoFolder]) -> Iterator[Cut]:
    """Yield the cuts that each remove many upward imports. No part is cut twice."""
    whole = set(stack.position)
    if programs := _sunken_programs(stack, folders):
        yield programs
        stack = _after(programs, stack, folders)
        whole.remove(programs.part)
    if stack.upward < _LEAST_GAIN:
        return
    imports = _Imports(folders)
    for _ in range(_MOST_CUTS):
        involved = Counter[str]()
        for pair in sorted(filter(stack.points_up, stack.imports)):
            involved.update(dict.fromkeys(whole.intersection(pair), stack.imports[pair]))
        parts = sorted(involved, key=lambda part: (-involved[part], part))[:_PARTS_TRIED]
        found = (imports.best_cut(part, stack) for part in parts if involved[part] >= _LEAST_GAIN)
        promising = sorted(filter(None, found), key=lambda estimate: -estimate[0])[:_CUTS_JUDGED]
        results = [(_after(cut, stack, folders), cut) for _, cut in promising]
        if not results:
            return
        after, cut = min(results, key=lambda result: result[0].upward)
        if stack.upward - after.upward < max(_LEAST_GAIN, _LEAST_SHARE_GAINED * stack.upward):
            return
        yield cut
        stack = after
        whole.remove(cut.part)


def _sunken_programs(stack: Stack, folders: Mapping[str, GoFolder]) -> Cut | None:
    """Cut the entry points off `cmd`, if a library in it holds them below what they import."""
    members = {folder for folder, part in stack.part_of.items() if part == "cmd"}
    programs = {folder for folder in members if folders[folder].is_program}
    imported = (stack.part_of[target] for folder in programs for target in folders[folder].imports)
    if not any(stack.points_up(("cmd", part)) for part in imported):
        return None
    theirs = frozenset(folder for folder in members if not programs.isdisjoint(ancestors(folder)))
    cut = Cut("cmd", theirs, is_base=False)
    return cut if theirs < members and _after(cut, stack, folders).upward < stack.upward else None


def _after(cut: Cut, stack: Stack, folders: Mapping[str, GoFolder]) -> Stack:
    return Stack.of({**stack.part_of, **dict.fromkeys(cut.folders, f"{cut.part}\0")}, folders)


class _Imports:
    """The imports between folders, both ways, and the longest chain of them below each folder."""

    def __init__(self, folders: Mapping[str, GoFolder]) -> None:
        self._uses = {folder: list(found.imports) for folder, found in folders.items()}
        self._users: dict[str, list[str]] = {folder: [] for folder in folders}
        pairs = {(a, b): 1 for a, targets in self._uses.items() for b in targets if a != b}
        for source, target in pairs:
            self._users[target].append(source)
        self._height: dict[str, int] = {}
        for folder in reversed(order_of(folders, pairs)):
            below = (self._height.get(target, 0) for target in self._uses[folder])
            self._height[folder] = 1 + max(below, default=0)

    def best_cut(self, part: str, stack: Stack) -> tuple[int, Cut] | None:
        """Return the best cut of a part, with how many upward imports it is expected to remove."""
        members = {folder for folder, name in stack.part_of.items() if name == part}
        heights = sorted({self._height[folder] for folder in members})[:-1]
        now = self._best_place(members, stack)[0]
        cuts = []
        for height in heights[:: 1 + len(heights) // _HEIGHTS_TRIED]:
            lower = {folder for folder in members if self._height[folder] <= height}
            for cut in self._trimmed(part, lower, members - lower, stack):
                sides = cut.folders, members - cut.folders
                cuts.append((now - sum(self._best_place(side, stack)[0] for side in sides), cut))
        return max(cuts, key=lambda found: (found[0], -len(found[1].folders)), default=None)

    def _trimmed(self, part: str, lower: set[str], upper: set[str], stack: Stack) -> Iterator[Cut]:
        """Yield a cut for each side, of only those folders that the other's place does not suit."""
        for side, rest, is_base in (lower, upper, True), (upper, lower, False):
            place = self._best_place(rest, stack)[1]
            inward, onward = (self._users, self._uses) if is_base else (self._uses, self._users)
            misplaced = [
                folder
                for folder in side
                if any((at >= place) == is_base for at in _positions(folder, inward, stack))
            ]
            if misplaced:
                inside = {folder: side.intersection(onward[folder]) for folder in side}
                yield Cut(part, frozenset(reached(misplaced, inside.__getitem__)), is_base)

    def _best_place(self, members: Collection[str], stack: Stack) -> tuple[int, int]:
        """Return the fewest upward imports that these can have, and the position to go before."""
        changes = [0] * (len(stack.position) + 1)
        for folder in members:
            for at in _positions(folder, self._users, stack):
                changes[0] += 1
                changes[at + 1] -= 1
            for at in _positions(folder, self._uses, stack):
                changes[at + 1] += 1
        return min((cost, place) for place, cost in enumerate(accumulate(changes)))


def _positions(folder: str, neighbours: Mapping[str, list[str]], stack: Stack) -> Iterator[int]:
    """Yield the position of each of the folder's neighbours that is in another part."""
    parts = (stack.part_of[other] for other in neighbours[folder])
    return (stack.position[part] for part in parts if part != stack.part_of[folder])
