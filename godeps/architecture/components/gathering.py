"""Lets the small parts of a project share boxes, so that its map has room for the main ones.

The most prominent parts keep a box each. A small part goes just below the lowest of those that use
it, and shares its box with the others that end up there. So the helpers of one part stay together,
and no import comes to point up. Sizes only decide which parts are small, and so a change in the
code regroups few of them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from godeps.architecture.components.folders import GoFolder, Stack

MORE = "+more"
"""It ends the name of a box that holds more folders than the name has room for."""

FOR_TESTS = re.compile(r"e2e|integration|\w*(test|mock|fake|fixture)\w*")
"""The usual names of folders that exist for tests."""

_LONGEST_NAME = 30


def gather(
    stack: Stack, folders: Mapping[str, GoFolder], apart: Collection[str], most: int
) -> dict[str, list[str]]:
    """Return the parts in each of at most `most` groups, by the group's name.

    The parts in `apart` are the first to get a box of their own.
    """
    if len(stack.position) <= most:
        return {part: [part] for part in stack.position}
    parts = _Parts(stack, folders)
    # Programs share a box only by their role, and so never with what they import.
    apart = {*apart, *(parts.programs - parts.roles.keys())}
    ranked = sorted(parts.top_down, key=lambda p: (p not in apart, -parts.prominence[p], p))
    tries = (parts.grouped(set(ranked[:count])) for count in reversed(range(most)))
    named: dict[str, list[str]] = {}
    for members in next(groups for groups in tries if len(groups) <= most):
        name = _name(sorted(members, key=lambda part: (-parts.prominence[part], part)))
        while name in named or (members[1:] and name in stack.position):
            name += "+"
        named[name] = members
    return named


class _Parts:
    def __init__(self, stack: Stack, folders: Mapping[str, GoFolder]) -> None:
        self.top_down = list(stack.position)
        importers = {source for source, _ in stack.imports}
        self._users_above = defaultdict(list)
        sizes, links, mains = Counter[str](), Counter[str](), Counter[str]()
        for (source, target), count in stack.imports.items():
            links.update({source: count, target: count})
            if not stack.points_up((source, target)):
                self._users_above[target].append(source)
        for folder, found in folders.items():
            sizes[stack.part_of[folder]] += found.size
            mains[stack.part_of[folder]] += found.is_program
        # Counts matter only as they double, so that one more file or import seldom changes a rank.
        self.prominence = {p: sizes[p].bit_length() + links[p].bit_length() for p in sizes}
        packages = Counter(stack.part_of.values())
        self.programs = {p for p in packages if 2 * mains[p] >= packages[p] or p == "cmd"}
        imported = {target for _, target in stack.imports}
        self.roles = {}
        """The parts of one role can share a box wherever they lie, as all imports go one way."""
        for part in self.top_down:
            if part not in imported:
                is_for_tests = FOR_TESTS.fullmatch(part.rpartition("/")[2])
                self.roles[part] = (
                    "program" if mains[part] else "test" if is_for_tests else "unused"
                )
            elif part not in importers and part not in self.programs:
                self.roles[part] = "basic"

    def grouped(self, alone: Collection[str]) -> Collection[list[str]]:
        """Group the other parts by their role, or else by how many of `alone` lie above them."""
        depths: dict[str, int] = {}
        groups: dict[tuple[str, str | int], list[str]] = defaultdict(list)
        for part in self.top_down:
            users = self._users_above[part]
            depths[part] = max((depths[user] + (user in alone) for user in users), default=0)
            key = (part, 0) if part in alone else ("", self.roles.get(part, depths[part]))
            groups[key].append(part)
        return groups.values()


def _name(members: Sequence[str]) -> str:
    """Name all of the members if that is short, or else the first two."""
    whole = "+".join(sorted(members))
    if len(members) <= 2 or len(whole) <= _LONGEST_NAME:
        return whole
    return "+".join(sorted(members[:2])) + MORE
