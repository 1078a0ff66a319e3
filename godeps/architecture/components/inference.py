"""Infers a project's main parts from its folders, for a project that declares no components."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from godeps.analysis.multimap import multimap
from godeps.architecture.components.dividing import Cut, cuts_by_height
from godeps.architecture.components.folders import GoFolder, Stack
from godeps.architecture.components.gathering import gather
from godeps.architecture.model import KEYWORDS
from godeps.sources.tree import ancestors, below, join
from godeps.wording import path_tail

HOLDERS = frozenset({"internal", "pkg", "pkgs", "packages", "src", "lib", "libs"})
"""A folder with one of these names merely holds the parts of a project."""

_SIDE_FOLDERS = {"cmd", "common", "shared", "util", "utils", "tools", "examples", "test", "tests"}
# However much code these hold, it is about the project and is not one of its parts.
_ILLUSTRATIONS = {"doc", "docs", "example", "examples", "sample", "samples"}
_FEWEST, _MOST = 6, 25
_MOST_BOXES = 30
_MOST_SUBFOLDERS = 100
_PACKAGES_OF_A_LARGE_PART = 25
_PACKAGES_WORTH_DIVIDING = 15


class InferredComponent(NamedTuple):
    """A component, with the selectors that would declare it."""

    name: str
    selectors: tuple[str, ...]
    folders: tuple[str, ...]


class Subtree(NamedTuple):
    """A folder with the packages below it, or only its own package once it has been opened."""

    top: str
    folders: tuple[str, ...]
    is_opened: bool = False

    @property
    def selector(self) -> str:
        path = f"./{self.top}".rstrip("/")
        return path if self.is_opened else f"{path}/..."

    def opened(self) -> list["Subtree"]:
        """Return the folder's own package and its subfolders."""
        children = multimap(((below(f, self.top) or "").partition("/")[0], f) for f in self.folders)
        return [
            Subtree(join(self.top, name).rstrip("/"), tuple(folders), is_opened=not name)
            for name, folders in sorted(children.items())
        ]

    @property
    def can_open(self) -> bool:
        return self.folders != (self.top,)


def infer_components(folders: Mapping[str, GoFolder], beside: int = 0) -> list[InferredComponent]:
    """Divide the folders into at most 30 components, sorted by name.

    The keys are relative to the folder that the selectors start from, which is itself "".
    `beside` is the number of other components that need room on the same map.
    """
    if not folders:
        return []
    root = posixpath.commonpath([f"/{folder}" for folder in folders])[1:]
    subtrees = _open_folders(Subtree(root, tuple(sorted(folders))), folders)
    parts = {
        name: InferredComponent(name, (subtree.selector,), subtree.folders)
        for name, subtree in zip(_names(subtrees, root, folders), subtrees, strict=True)
    }
    stack = _stack(parts.values(), folders)
    apart = {stack.part_of[root]} if root in folders and folders[root].imports else set()
    if cuts := list(cuts_by_height(stack, folders)):
        for cut in cuts:
            sides = {side.name: side for side in _sides(parts[cut.part], cut, parts)}
            parts |= sides
            apart |= sides.keys()
        stack = _stack(parts.values(), folders)
    groups = gather(stack, folders, apart, max(_FEWEST, _MOST_BOXES - beside))
    return [
        InferredComponent(
            name,
            tuple(sorted(selector for member in members for selector in parts[member].selectors)),
            tuple(sorted(folder for member in members for folder in parts[member].folders)),
        )
        for name, members in sorted(groups.items())
    ]


def _stack(parts: Iterable[InferredComponent], folders: Mapping[str, GoFolder]) -> Stack:
    return Stack.of({folder: part.name for part in parts for folder in part.folders}, folders)


def _sides(
    part: InferredComponent, cut: Cut, taken: Collection[str]
) -> tuple[InferredComponent, InferredComponent]:
    """Return what is left of a part, which gets its new folders too, and what is cut off."""
    rest = tuple(folder for folder in part.folders if folder not in cut.folders)
    trees = subtrees_of(cut.folders, rest)
    inner = below(trees[0].top, part.selectors[0].removeprefix("./").removesuffix("/..."))
    name = f"{part.name}-{'base' if cut.is_base else 'top'}"
    if inner and not trees[1:]:
        name = f"{part.name}/{inner}"
    selectors = tuple(tree.selector for tree in trees)
    piece = InferredComponent(unique([name], taken)[0], selectors, tuple(sorted(cut.folders)))
    return part._replace(folders=rest), piece


def subtrees_of(folders: Iterable[str], others: Iterable[str]) -> list[Subtree]:
    """Return the fewest subtrees that hold these folders, and none of the others."""
    mixed = {top for folder in others for top in ancestors(folder)}
    found = set()
    for folder in folders:
        tops = [top for top in ancestors(folder) if top not in mixed]
        found.add(Subtree(tops[-1], ()) if tops else Subtree(folder, (), is_opened=True))
    return sorted(found)


def covering(
    components: Sequence[InferredComponent], folders: Collection[str]
) -> list[InferredComponent]:
    """Extend the components to more folders, and add one for each tree that none of them covers."""
    owners = {selector: found.name for found in components for selector in found.selectors}
    known = {top for found in components for folder in found.folders for top in ancestors(folder)}
    members = defaultdict(list)
    for folder in sorted(folders):
        subtrees = [Subtree(folder, (), is_opened=True)]
        subtrees += (Subtree(top, ()) for top in ancestors(folder))
        selector = next((s.selector for s in subtrees if s.selector in owners), None)
        if selector is None:
            new = [subtrees[0], *(s for s in subtrees[1:] if s.top not in known)][-1]
            selector = new.selector
            owners[selector] = unique([*dict.fromkeys(owners.values()), new.top or "root"])[-1]
        members[owners[selector]].append(folder)
    return [
        InferredComponent(name, tuple(s for s in sorted(owners) if owners[s] == name), tuple(its))
        for name, its in sorted(members.items())
    ]


def top_folder(folder: str) -> str:
    """Return the first folder on the way to this one that does not merely hold others."""
    names = folder.split("/")
    depth = next((i for i, name in enumerate(names) if name not in HOLDERS), len(names))
    return "/".join(names[: depth + 1])


def without_holders(path: str) -> str:
    """Shorten `internal/auth` to `auth`."""
    *above, last = path.split("/")
    return "/".join([*(name for name in above if name not in HOLDERS), last])


def root_name(import_path: str) -> str:
    """Name the package at the top as people do: `etcd` for `go.etcd.io/etcd/v3`."""
    return path_tail(import_path).partition("/")[0].lstrip("._") or "root"


def _size(subtree: Subtree, folders: Mapping[str, GoFolder]) -> int:
    return sum(folders[folder].size for folder in subtree.folders)


def _open_folders(whole: Subtree, folders: Mapping[str, GoFolder]) -> list[Subtree]:
    """Open folders, the largest first, for as long as one of them hides the project's parts."""
    subtrees = whole.opened()
    aside = [
        s for s in subtrees if posixpath.basename(s.top) in _ILLUSTRATIONS and s.top != whole.top
    ]
    total = max(1, _size(whole, folders) - sum(_size(s, folders) for s in aside))

    def share(subtree: Subtree) -> float:
        return _size(subtree, folders) / total

    def hides_parts(subtree: Subtree, count: int) -> bool:
        inside = len(subtree.opened())
        fits = count + inside - 1 <= _MOST
        if posixpath.basename(subtree.top) in HOLDERS:
            # Dozens of small libraries are better known by their folder, such as `pkg`.
            return fits or share(subtree) > 1 / 5
        if len(subtree.folders) >= _PACKAGES_OF_A_LARGE_PART and fits:
            return share(subtree) > 1 / 3
        # Hundreds of folders side by side, as in a generated SDK, are all of one kind.
        return share(subtree) > 1 / 2 and len(subtree.folders) > 2 and inside <= _MOST_SUBFOLDERS

    while True:
        closed = sorted(
            (s for s in subtrees if s.can_open and s not in aside), key=share, reverse=True
        )
        chosen = next(([s] for s in closed if hides_parts(s, len(subtrees))), [])
        if not chosen and len(subtrees) < _FEWEST and len(folders) >= _PACKAGES_WORTH_DIVIDING:
            # Folders of like size, such as the services of one repository, are treated alike.
            main = [s for s in closed if posixpath.basename(s.top) not in _SIDE_FOLDERS]
            chosen = [s for s in main if share(s) >= max(share(main[0]) / 2, 1 / 8)]
        if not chosen:
            return sorted(subtrees)
        subtrees = [part for s in subtrees for part in (s.opened() if s in chosen else [s])]


def _names(subtrees: Collection[Subtree], root: str, folders: Mapping[str, GoFolder]) -> list[str]:
    """Name each by its path from the root, without the holders wherever that is unambiguous."""
    paths = [below(subtree.top, root) or "" for subtree in subtrees]
    uses = Counter(map(without_holders, paths))
    top = root_name(folders[root].import_path) if root in folders else ""
    names = (path if uses[without_holders(path)] > 1 else without_holders(path) for path in paths)
    if top in uses:
        top = "main" if folders[root].is_program and "main" not in uses else "root"
    return unique(name or top for name in names)


def unique(names: Iterable[str], reserved: Iterable[str] = ()) -> list[str]:
    """Add `-folder` to a name that is taken or reserved, or that is a keyword of selectors."""
    taken, chosen = {*KEYWORDS, *reserved}, []
    for name in names:
        while name in taken:
            name += "-folder"
        taken.add(name)
        chosen.append(name)
    return chosen
