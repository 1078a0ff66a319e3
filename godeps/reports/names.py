"""Gives nodes and edges the short names by which a report shows them."""

from collections.abc import Sequence
from copy import copy

from godeps.analysis.node_lookup import node_names
from godeps.graph import Edge, Node, Site
from godeps.reports.document import Code, Phrase, listed
from godeps.wording import counted, short_names


class Names:
    """Each name is unique in the whole graph, so that it can be pasted into the next command."""

    def __init__(self, nodes: Sequence[Node], level: str) -> None:
        own = [node for node in nodes if not node.external]
        self._by_id = {node.id: node for node in nodes}
        self._packages = short_names({node.package for node in own}, "package")
        if level not in ("type", "decl"):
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
        how = " ".join(filter(None, [site.kind, site.member]))
        return location(site.file, site.line), self.arrow(edge), Code(how)

    def reference(self, edge: Edge) -> tuple[Phrase, Phrase, Phrase]:
        """Give the location, the ends and the kind of an edge's first mention, as far as known."""
        if not edge.sites:
            return "", self.arrow(edge), Code(", ".join(edge.kinds))
        where, arrow, how = self.mention(edge, edge.sites[0])
        more = f", and {counted(edge.weight - 1, 'more mention')}" if edge.weight > 1 else ""
        return where, arrow, (how, more)


def touching(lines: int | None) -> str:
    """Say in brackets what a cut costs, or nothing if its lines were not counted."""
    return f" (touching about {counted(lines, 'line')} of the package)" if lines else ""


def location(file: str | None, line: int | None) -> Code:
    """Write `file:line`, or as much of it as is known."""
    return Code(f"{file}:{line}" if file and line else file or "")
