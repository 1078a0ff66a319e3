"""Gives the packages and symbols of a diff short names that are still clear."""

from collections import Counter
from collections.abc import Mapping

from godeps.golang.stdlib.packages import is_standard_package
from godeps.graph import Edge
from godeps.reports.document import Code
from godeps.sources.tree import below
from godeps.wording import main_folder, path_tail, qualifier


class PackageNames:
    """Names the project's packages by their paths below the folder that most of them share."""

    def __init__(self, own: Mapping[str, str]) -> None:
        self._own, self._top = own, main_folder(own)
        self._last_names = Counter(qualifier(*package) for package in own.items())

    def package(self, path: str) -> str:
        if path not in self._own or not self._top or below(path, self._top) is None:
            return path
        return path[len(self._top) + 1 :] or path_tail(path)

    def short(self, path: str) -> str:
        """Return the name alone, if no other package of the project or of Go has it."""
        name = qualifier(path, self._own.get(path, ""))
        is_clear = path in self._own and self._last_names[name] == 1
        return name if is_clear and not is_standard_package(name) else self.package(path)

    def node(self, node_id: str) -> str:
        path, _, name = node_id.rpartition(".")
        return f"{self.short(path)}.{name}" if path else name

    def symbol(self, symbol_id: str) -> str:
        """Shorten an id that may end in a type and its member."""
        path = symbol_id.rpartition(".")[0]
        is_member = path not in self._own and path.rpartition(".")[0] in self._own
        return self.node(path) + symbol_id[len(path) :] if is_member else self.node(symbol_id)

    def member(self, node_id: str, member: str | None) -> str:
        return ".".join(filter(None, [self.node(node_id), member]))

    def arrow(self, edge: Edge) -> Code:
        return Code(f"{self.package(edge.source)} -> {self.package(edge.target)}")
