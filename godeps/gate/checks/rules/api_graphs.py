"""Tells the rename matcher which declarations exist, for the rules that judge an API."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from godeps.gate.snapshot import LevelGraphs
from godeps.golang.facts import Definition
from godeps.golang.load.packages import Package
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
        if not (found := self._find(node_id)):
            return None
        package, definition = found
        if definition.keyword == "type":
            return super().node(node_id)
        name, kind = definition.name, definition.keyword
        return Node(
            id=node_id, name=name, package=package.path, package_name=package.name, kind=kind
        )

    def traits(self, node_id: str) -> frozenset[str]:
        """Return a type's members. What has none is known by its signature, type or value."""
        members = self.member_index.members
        if members(node_id) or not (found := self._find(node_id)):
            return members(node_id)
        package, definition = found

        def without_name(word: re.Match[str]) -> str:
            """Write a type of the package as its members, since it may be renamed too."""
            return " ".join(sorted(members(f"{package.path}.{word[0]}"))) or word[0]

        text = re.sub(r"[\w.]+", without_name, definition.type.canonical or definition.value)
        return frozenset([f"{definition.keyword} {text}"])

    def _find(self, node_id: str) -> tuple[Package, Definition] | None:
        path, _, name = node_id.rpartition(".")
        for packages, definitions in zip(self._packages, self._definitions, strict=True):
            package = packages.get(path)
            if package and (found := definitions.in_package(package).get(name)):
                return package, found[0]
        return None

    @cached_property
    def _definitions(self) -> "list[Definitions]":
        from godeps.golang.types.definitions import Definitions

        return [Definitions(program) for program in self.programs]
