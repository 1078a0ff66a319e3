"""Finds the folders that a group of nodes can be named after, and their shortest names."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from godeps.graph import Node
from godeps.wording import is_version, path_tail, shared_folder

# By Go's conventions, these folders say who may import the code, and not what it does.
_CONTAINERS = ("internal", "pkg", "src")
_NEARLY_ALL = 0.8
_LEAST_OF_A_FOLDER = 1 / 3


class FolderShare(NamedTuple):
    """How a folder and a group overlap."""

    path: str
    members: frozenset[int]
    """The members of the group that lie in the folder."""
    of_group: float
    """The share of the group that they are, as the mean of their shares by number and by links."""
    of_folder: float
    """The share of the folder's links that they have."""
    is_home: bool
    """Whether the folder's main nodes are in this group, so that it may take the folder's name."""


class Folders:
    """The folders of a project, and how the groups divide each of them.

    A node weighs as much as it has links. A folder includes those below it, unless it would then be
    nearly the whole project and so tell no group from another.
    """

    def __init__(
        self, nodes: Sequence[Node], groups: Sequence[Collection[int]], weights: Sequence[int]
    ) -> None:
        self._nodes, self._weights = nodes, weights
        sizes = Counter(node.package for node in nodes if node.package and not node.external)
        below: dict[str, int] = defaultdict(int)
        for package, size in sizes.items():
            for path in folders_of(package):
                below[path] += size
        most = _NEARLY_ALL * sizes.total()
        too_wide = {
            path
            for path, size in below.items()
            if size > most or path.rpartition("/")[2] in _CONTAINERS
        }
        self._root = shared_folder(sizes)
        self._tail_uses = Counter(tail for path in below for tail in _endings(path))
        self._in_package: dict[str, dict[int, int]] = defaultdict(dict)
        self._foremost: dict[str, tuple[int, int]] = {}
        for rank, group in enumerate(groups):
            for i in group:
                if (weight := weights[i]) and not nodes[i].external:
                    package = nodes[i].package
                    held = self._in_package[package]
                    held[rank] = held.get(rank, 0) + weight
                    if (weight, -rank) > self._foremost.get(package, (0, 0)):
                        self._foremost[package] = weight, -rank
        self._folders_of = {
            package: [p for p in folders_of(package) if p == package or p not in too_wide]
            for package in (sizes if len(sizes) > 1 else ())
        }
        self._in_folder: dict[str, dict[int, int]] = defaultdict(dict)
        for package, held in self._in_package.items():
            for path in self._folders_of.get(package, ()):
                totals = self._in_folder[path]
                for rank, weight in held.items():
                    totals[rank] = totals.get(rank, 0) + weight
        self._totals = {path: sum(held.values()) for path, held in self._in_folder.items()}
        self._homes = {path: self._home(path) for path in self._in_folder}

    def _home(self, path: str) -> int | None:
        """Return the group that holds a folder's main nodes, if one does."""
        held = self._in_folder[path]
        rank = max(held, key=held.__getitem__)
        if package := self._in_package.get(path):
            has_foremost = -self._foremost[path][1] == rank
            if not has_foremost and 2 * package.get(rank, 0) <= sum(package.values()):
                return None
        return rank if held[rank] >= _LEAST_OF_A_FOLDER * self._totals[path] else None

    def shares(self, rank: int, members: Sequence[int]) -> list[FolderShare]:
        """List the folders that hold two or more of a group's own members, the best match first."""
        inside: dict[str, list[int]] = defaultdict(list)
        for i in members:
            for path in self._folders_of.get(self._nodes[i].package, ()):
                inside[path].append(i)
        total = sum(self._weights[i] for i in members)
        shares = []
        for path, held in inside.items():
            if held[1:] and (weight := sum(self._weights[i] for i in held)):
                of_group = (len(held) / len(members) + weight / total) / 2
                of_folder, is_home = weight / self._totals[path], self._homes[path] == rank
                shares.append(FolderShare(path, frozenset(held), of_group, of_folder, is_home))
        return sorted(shares, key=lambda s: (-s.of_group * s.of_folder, -len(s.path), s.path))

    def name(self, path: str) -> str:
        """Return the shortest end of a folder's path that tells it from the project's others."""
        tails = path_tails(path, 1 + (path.rpartition("/")[2] in _CONTAINERS))
        from_root = path.removeprefix(f"{self._root}/")
        return next((t for t in tails if self._tail_uses[t] <= 1 or t == from_root), path)


def _endings(path: str) -> Iterator[str]:
    while path:
        yield path
        path = path.partition("/")[2]


@lru_cache(maxsize=4096)
def folders_of(package: str) -> tuple[str, ...]:
    """Return the paths from the outermost folder above a package down to the package itself."""
    return tuple(accumulate(package.split("/"), lambda above, name: f"{above}/{name}"))


def names_for_package(node: Node) -> Iterator[str]:
    """Yield names for the node's package: its declared name, then ever longer tails of its path."""
    if node.package_name == "main":
        yield from path_tails(node.package, 1)
        return
    if node.package_name not in ("", "internal") and not is_version(node.package_name):
        yield node.package_name
    yield from path_tails(node.package, 2)


def path_tails(path: str, shortest: int) -> Iterator[str]:
    """Yield ever longer tails of a path, starting with `shortest` elements."""
    longest = path.count("/") + 1
    return (path_tail(path, n) for n in range(min(shortest, longest), longest + 1) if path)
