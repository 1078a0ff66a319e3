"""Nest a graph's nodes in the boxes of the explorer's map: components, folders and packages."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from godeps.analysis.communities.given_groups import OUTSIDE, node_components
from godeps.analysis.multimap import multimap
from godeps.architecture.components.lazy import with_components
from godeps.graph import LEVELS_IN_PACKAGES, Graph
from godeps.layout.labels import display_name
from godeps.wording import path_tail, shared_folder

_DEEPEST = 40
"""A longer path keeps the rest of its slashes in the name of one box."""
_SHORTEST_SERIES = 5
_NUMBER = re.compile(r"_\d+$")


@dataclass(eq=False, slots=True)
class NestedBox:
    """One node, or a component, folder, package, scope or series with the boxes inside it."""

    name: str
    kind: str
    key: str = ""
    """The page's address calls the box by this. A node has its own key."""
    path: str = ""
    """The import path or the name scope below which all of its nodes lie."""
    is_package: bool = False
    """Whether it stands for the one package of that path, which may have no nodes."""
    node: int | None = None
    """The index of the node, if the box is one."""
    children: list["NestedBox"] = field(default_factory=list)

    def walk(self) -> Iterator["NestedBox"]:
        """Yield the box and all that it holds, each before its children."""
        yield self
        for child in self.children:
            yield from child.walk()


def nest(graph: Graph, packages: Graph | None = None) -> NestedBox | None:
    """Return the box that holds the whole graph, or None if no node would lie deeper than that.

    Each node of `packages` gets a box too, in the component that this graph gives it.
    """
    if graph.level == "op":
        root = _Nester(graph, "", _ops_by_scope(graph)).whole("")
    elif graph.level == "dir":
        # Its edges join only the children of one folder, so components would seem unrelated.
        contents = _nodes_by_package(graph)
        root = _Nester(graph, "", contents).whole(shared_folder(contents))
    elif graph.level in (*LEVELS_IN_PACKAGES, "package"):
        root = NestedBox("", "folder", children=list(_components(graph, packages)))
    else:
        return None
    while len(root.children) == 1:
        root = root.children[0]
    return root if any(child.children for child in root.children) else None


def _components(graph: Graph, packages: Graph | None) -> Iterator[NestedBox]:
    contents = _nodes_by_package(graph)
    if packages:
        contents |= {node.id: [] for node in packages.nodes if node.id not in contents}
        name_of = packages.components or {}
    else:
        names = node_components(with_components(graph))
        name_of = {node.package: names[node.id] for node in graph.nodes}
    members: dict[str, dict[str, list[int]]] = defaultdict(dict)
    for path, indexes in contents.items():
        members[name_of.get(path, OUTSIDE)][path] = indexes
    for name, its_contents in sorted(members.items()):
        box = _Nester(graph, f"{name}:", its_contents).whole(shared_folder(its_contents))
        box.name, box.key, box.kind = name, name, "outside" if name == OUTSIDE else "component"
        yield box


def _nodes_by_package(graph: Graph) -> dict[str, list[int]]:
    return multimap((node.package, index) for index, node in enumerate(graph.nodes))


def _ops_by_scope(graph: Graph) -> dict[str, list[int]]:
    """As in TensorBoard, the variable `W` lies in the scope of its `W/read`."""
    scopes = {above for path in {n.package for n in graph.nodes} for above in _prefixes(path)}
    homes = (node.id if node.id in scopes else node.package for node in graph.nodes)
    return multimap((home, index) for index, home in enumerate(homes))


class _Nester:
    def __init__(
        self, graph: Graph, key_prefix: str, contents: Mapping[str, Sequence[int]]
    ) -> None:
        """`contents` has the indexes of the nodes in each package or scope."""
        self._nodes, self._level = graph.nodes, graph.level
        self._key_prefix, self._contents = key_prefix, contents

    def whole(self, top: str) -> NestedBox:
        return self._folder(top, "", self._contents, 0)

    def _folder(self, path: str, name: str, paths: Collection[str], depth: int) -> NestedBox:
        """Make the box of a path, given the paths that equal it or lie below it."""
        here, below = [], defaultdict(list)
        for inner in paths:
            if inner == path or depth == _DEEPEST:
                here.append(inner)
            else:
                below[inner[len(path) :].removeprefix("/").partition("/")[0]].append(inner)
        children = []
        for _, some in sorted(below.items()):
            # A folder that holds only one other folder shares a box with it.
            top = shared_folder(some)
            children.append(self._folder(top, top[len(path) :].lstrip("/"), some, depth + 1))
        key = self._key_prefix + path
        leaves = [leaf for inner in here for leaf in self._leaves(inner)]
        is_alone = here == [path] and not children
        if self._level == "op":
            children = _with_series([*children, *leaves], key)
            is_alone = is_alone and all(
                self._nodes[n].package == path for n in self._contents[path]
            )
            return NestedBox(name, "scope", key, path, is_alone, children=children)
        if self._level not in LEVELS_IN_PACKAGES:
            if is_alone and len(leaves) == 1:
                leaves[0].name = name
                return leaves[0]
            return NestedBox(name, "folder", key, path, children=[*leaves, *children])
        if is_alone:
            return NestedBox(name, "package", key, path, True, children=leaves)
        return NestedBox(name, "folder", key, path, children=[*map(self._own, here), *children])

    def _own(self, path: str) -> NestedBox:
        """Make the box of a package whose folder holds other packages too."""
        name, key = path_tail(path) or ".", f"{self._key_prefix}{path}/."
        return NestedBox(name, "package", key, path, True, children=self._leaves(path))

    def _leaves(self, path: str) -> list[NestedBox]:
        return [
            NestedBox(display_name(self._nodes[n]), "node", node=n) for n in self._contents[path]
        ]


def _with_series(boxes: Sequence[NestedBox], key: str) -> list[NestedBox]:
    """Put `zeros`, `zeros_1`, `zeros_2` and so on in one box. TensorFlow numbers its namesakes."""
    namesakes = multimap((_NUMBER.sub("", box.name), box) for box in boxes)
    found = []
    for stem, alike in namesakes.items():
        if _SHORTEST_SERIES <= len(alike) < len(boxes):
            path = f"{key}/{stem}_*".lstrip("/")
            found.append(NestedBox(f"{stem}_*", "series", path, path, children=alike))
        else:
            found += alike
    return found


def _prefixes(path: str) -> Iterator[str]:
    names = path.split("/")
    return ("/".join(names[:count]) for count in range(1, min(len(names), _DEEPEST) + 1))
