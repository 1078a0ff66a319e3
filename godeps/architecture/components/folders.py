"""The folders that components are inferred from, and the imports between sets of them."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.layering import order_of


class GoFolder(NamedTuple):
    """What inference needs to know about a folder that holds a package."""

    import_path: str
    size: int
    """The amount of its code, in any unit."""
    imports: Mapping[str, int]
    """How often it imports each other folder."""
    is_program: bool = False


class Stack(NamedTuple):
    """Parts of a project, in the order in which few imports point up."""

    part_of: Mapping[str, str]
    """The part that each folder is in."""
    imports: Counter[Pair]
    """How many pairs of folders join each two parts."""
    position: Mapping[str, int]
    """It is 0 for the part on top."""

    @classmethod
    def of(cls, part_of: Mapping[str, str], folders: Mapping[str, GoFolder]) -> "Stack":
        pairs = ((part_of[a], part_of[b]) for a, found in folders.items() for b in found.imports)
        imports = Counter(pair for pair in pairs if pair[0] != pair[1])
        order = order_of(part_of.values(), imports)
        return cls(part_of, imports, {part: index for index, part in enumerate(order)})

    def points_up(self, pair: Pair) -> bool:
        return self.position[pair[0]] > self.position[pair[1]]

    @property
    def upward(self) -> int:
        return sum(count for pair, count in self.imports.items() if self.points_up(pair))
