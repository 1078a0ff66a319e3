"""Shows the rename matcher `x_test` as part of `x`, for the rules that judge tests."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from godeps.gate.snapshot import LevelGraphs
from godeps.golang.graphs.member_index import MemberIndex
from godeps.golang.load.program import Program
from godeps.graph import DECLARED_KINDS, Node


class TestedGraphs(LevelGraphs):
    """The graphs of packages, in which a folder that holds only `x_test` has the node `x` too."""

    def __init__(self, programs: Sequence[Program]) -> None:
        super().__init__("package", DECLARED_KINDS, programs)
        self.member_index = _TestedIndex(programs, "package")

    def node(self, node_id: str) -> Node | None:
        if node_id not in self.member_index.packages:
            return super().node(node_id)
        return super().node(node_id) or super().node(f"{node_id}_test")


class _TestedIndex(MemberIndex):
    @cached_property
    def packages(self) -> Mapping[str, set[str]]:
        files: dict[str, set[str]] = {}
        for program in self._programs:
            for package, file in program.selected_files():
                is_external = package is not program.packages_in(package.folder)[0]
                path = package.path.removesuffix("_test") if is_external else package.path
                files.setdefault(path, set()).add(file.path)
        return files
