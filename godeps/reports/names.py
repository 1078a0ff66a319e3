"""Gives nodes and edges the short names by which a report shows them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from copy import copy

from godeps.analysis.node_names import node_names
from godeps.graph import LEVELS_OF_NAMES, Edge, Node, Site
from godeps.reports.document import Code, Phrase, listed
from godeps.wording import counted, shared_folder, short_names


class Names:
    """Each name is unique in the whole graph, so that it can be pasted into the next command."""

    def __init__(self, nodes: Sequence[Node], level: str) -> None:
        own = [node for node in nodes if not node.external]
        self._level = level
        self._by_id = {node.id: node for node in nodes}
        self._packages = _package_names({n.package for n in own}, {n.package for n in nodes})
        if level == "package":
            self._nodes = _package_names({node.id for node in own}, self._by_id)
            return
        if level not in LEVELS_OF_NAMES:
            ids = {node.id for node in own}
            self._nodes = {} if level == "file" else short_names(ids, level)
            return
        self._nodes = node_names(nodes, level)
        for node in own:
            if self._nodes[node.id] == node.id == f"{node.package}.{node.name}":
                self._nodes[node.id] = f"{self._packages[node.package]}.{node.name}"

    def shared_package(self, ids: Sequence[str]) -> str | None:
        """Return the package that holds all of these, if one does."""
        packages = {self._by_id[node].package for node in ids}
        return packages.pop() or None if len(packages) == 1 else None

    def among(self, ids: Sequence[str]) -> "Names":
        """Return names without the package, for lines under a heading that already gives it."""
        local = copy(self)
        if (package := self.shared_package(ids)) is not None:
            local._nodes = {node: node.removeprefix(f"{package}.") for node in ids}
        return local

    def group(self, ids: Sequence[str], level: str) -> tuple[str, ...]:
        """Describe a set of nodes, as in `9 types in tsdb`."""
        package = self.shared_package(ids)
        return counted(len(ids), level), *((" in ", self.package(package)) if package else ())

    def some(self, ids: Sequence[str], most: int) -> tuple[str, ...]:
        return listed([*map(self.node, ids)], most)

    def node(self, node_id: str) -> Code:
        return Code(self._nodes.get(node_id, node_id))

    def package(self, path: str) -> Code:
        return Code(self._packages.get(path, path))

    def arrow(self, edge: Edge) -> Code:
        return Code(f"{self.node(edge.source)} -> {self.node(edge.target)}")

    def mention(self, edge: Edge, site: Site) -> tuple[Code, Code, Code]:
        site = self._shown(site)
        return location(site.file, site.line), self.arrow(edge), Code(_kind_and_member(site))

    def reference(self, edge: Edge) -> tuple[Phrase, Phrase, Phrase]:
        """Give the location, the ends and the kind of an edge's first mention, as far as known."""
        if not edge.sites:
            return "", self.arrow(edge), Code(", ".join(edge.kinds))
        first = self._shown(edge.sites[0])
        return location(first.file, first.line), self.arrow(edge), mentions(first, edge.weight)

    def _shown(self, site: Site) -> Site:
        """A symbol's site would repeat the source's name, and `call Run` reads as a call of Run."""
        return site._replace(member=None) if self._level == "symbol" else site


def _package_names(own: Collection[str], every: Iterable[str]) -> dict[str, str]:
    """Name packages by their paths below the folder that they share, as rules and `diff` do.

    Where another path ends in the same way, the name keeps that folder.
    """
    top, longer = shared_folder(own), short_names(own, "package")
    split = (path.split("/") for path in every)
    endings = Counter("/".join(parts[start:]) for parts in split for start in range(len(parts)))
    below = {path: path.removeprefix(f"{top}/") for path in own if path != top}
    return longer | {path: name for path, name in below.items() if endings[name] == 1}


def mentions(first: Site, count: int) -> tuple[str, ...]:
    """Say how a reference is made, as in `field Van, and 2 more mentions` or `3 imports`."""
    if count > 1 and first.kind == "import":
        return (counted(count, "import"),)
    more = f", and {counted(count - 1, 'more mention')}" if count > 1 else ""
    return Code(_kind_and_member(first)), more


def _kind_and_member(site: Site) -> str:
    return " ".join(filter(None, [site.kind, site.member]))


def touching(lines: int | None) -> str:
    """Say in brackets what a cut costs, or nothing if its lines were not counted."""
    return f" (touching about {counted(lines, 'line')} of the package)" if lines else ""


def location(file: str | None, line: int | None) -> Code:
    """Write `file:line`, or as much of it as is known."""
    return Code(f"{file}:{line}" if file and line else file or "")
