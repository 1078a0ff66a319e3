"""Tells the rename matcher which declarations exist, for the rules that judge an API."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from godeps.gate.snapshot import LevelGraphs
from godeps.golang.load.program import Program
from godeps.graph import DECLARED_KINDS, Node

if TYPE_CHECKING:
    from godeps.golang.types.definitions import Definitions


class ApiGraphs(LevelGraphs):
    """The graphs of types, whose `node` also finds functions, variables and constants."""

    def __init__(self, programs: Sequence[Program]) -> None:
        super().__init__("type", DECLARED_KINDS, programs)
        self._packages = [{package.path: package for package in p.packages} for p in programs]

    def node(self, node_id: str) -> Node | None:
        path, _, name = node_id.rpartition(".")
        for packages, definitions in zip(self._packages, self._definitions, strict=True):
            if not (package := packages.get(path)):
                continue
            if name in package.types:
                return super().node(node_id)
            if found := definitions.in_package(package).get(name):
                kind = found[0].keyword
                return Node(
                    id=node_id, name=name, package=path, package_name=package.name, kind=kind
                )
        return None

    @cached_property
    def _definitions(self) -> "list[Definitions]":
        from godeps.golang.types.definitions import Definitions

        return [Definitions(program) for program in self.programs]
