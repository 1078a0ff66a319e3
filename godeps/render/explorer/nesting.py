"""Nest a graph's nodes in the boxes of the explorer's map: components, folders and packages."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from godeps.analysis.communities.given_groups import OUTSIDE, node_components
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
    node: int | None = None
    """The index of the node, if the box is one."""
    children: list["NestedBox"] = field(default_factory=list)

    def walk(self) -> Iterator["NestedBox"]:
        """Yield the box and all that it holds, each before its children."""
        yield self
        for child in self.children:
            yield from child.walk()


def nest(graph: Graph) -> NestedBox | None:
    """Return the box that holds the whole graph, or None if no node would lie deeper than that."""
    if graph.level == "op":
        root = _Nester(graph, "").folder("", "", range(len(graph.nodes)))
    elif graph.level in (*LEVELS_IN_PACKAGES, "package", "dir"):
        root = NestedBox("", "folder", children=list(_components(graph)))
    else:
        return None
    while len(root.children) == 1:
        root = root.children[0]
    return root if any(child.children for child in root.children) else None


def _components(graph: Graph) -> Iterator[NestedBox]:
    names = node_components(with_components(graph))
    members = defaultdict(list)
    for index, node in enumerate(graph.nodes):
        members[names[node.id]].append(index)
    for name, indexes in sorted(members.items()):
        top = shared_folder({graph.nodes[index].package for index in indexes})
        box = _Nester(graph, f"{name}:").folder(top, name, indexes)
        box.key, box.kind = name, "outside" if name == OUTSIDE else "component"
        box.name = name
        yield box


class _Nester:
    def __init__(self, graph: Graph, key_prefix: str) -> None:
        self._nodes, self._level, self._key_prefix = graph.nodes, graph.level, key_prefix
        self._paths = [node.package for node in graph.nodes]
        if graph.level == "op":
            # As in TensorBoard, the variable `W` lies in the scope of its `W/read`.
            scopes = {above for path in set(self._paths) for above in _prefixes(path)}
            self._paths = [n.id if n.id in scopes else n.package for n in graph.nodes]

    def folder(self, path: str, name: str, indexes: Sequence[int], depth: int = 0) -> NestedBox:
        """Make the box of a path, given the nodes that lie in it or below it."""
        here, below = [], defaultdict(list)
        for index in indexes:
            rest = self._paths[index][len(path) :]
            if not rest or depth == _DEEPEST:
                here.append(self._leaf(index))
            else:
                below[rest.removeprefix("/").partition("/")[0]].append(index)
        children = []
        for _, inner in sorted(below.items()):
            # A folder that holds only one other folder shares a box with it.
            top = shared_folder({self._paths[index] for index in inner})
            children.append(self.folder(top, top[len(path) :].lstrip("/"), inner, depth + 1))
        key = self._key_prefix + path
        if self._level == "op":
            return NestedBox(name, "scope", key, children=_with_series([*children, *here], key))
        if self._level not in LEVELS_IN_PACKAGES:
            if len(here) == 1 and not children:
                here[0].name = name
                return here[0]
            return NestedBox(name, "folder", key, children=[*here, *children])
        if not children:
            return NestedBox(name, "package", key, children=here)
        own = [NestedBox(path_tail(path) or ".", "package", f"{key}/.", children=here)]
        return NestedBox(name, "folder", key, children=[*own * bool(here), *children])

    def _leaf(self, index: int) -> NestedBox:
        return NestedBox(display_name(self._nodes[index]), "node", node=index)


def _with_series(boxes: Sequence[NestedBox], key: str) -> list[NestedBox]:
    """Put `zeros`, `zeros_1`, `zeros_2` and so on in one box. TensorFlow numbers its namesakes."""
    namesakes = defaultdict(list)
    for box in boxes:
        namesakes[_NUMBER.sub("", box.name)].append(box)
    found = []
    for stem, alike in namesakes.items():
        if _SHORTEST_SERIES <= len(alike) < len(boxes):
            name = f"{stem}_*"
            found.append(NestedBox(name, "series", f"{key}/{name}".lstrip("/"), children=alike))
        else:
            found += alike
    return found


def _prefixes(path: str) -> Iterator[str]:
    names = path.split("/")
    return ("/".join(names[:count]) for count in range(1, min(len(names), _DEEPEST) + 1))
