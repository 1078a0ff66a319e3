"""Tells the rename matcher which nodes exist, for the rules that judge an API or tests."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from godeps.gate.snapshot import LevelGraphs
from godeps.golang.graphs.member_index import MemberIndex
from godeps.golang.load.program import Program
from godeps.graph import DECLARED_KINDS, Node

if TYPE_CHECKING:
    from godeps.golang.check.runs import CheckedProgram
    from godeps.golang.types.model import Object

_KEYWORDS = {"Func": "func", "Var": "var", "Const": "const"}


class ApiGraphs(LevelGraphs):
    """The graphs of types, whose `node` also finds functions, variables and constants."""

    def __init__(self, programs: Sequence[Program]) -> None:
        super().__init__("type", DECLARED_KINDS, programs)
        self._packages = [{package.path: package for package in p.packages} for p in programs]

    def node(self, node_id: str) -> Node | None:
        if not (found := self._find(node_id)):
            return None
        if not (kind := _KEYWORDS.get(type(found).__name__)):
            return super().node(node_id)
        assert found.package
        path, package_name = found.package.path, found.package.name
        return Node(id=node_id, name=found.name, package=path, package_name=package_name, kind=kind)

    def traits(self, node_id: str) -> frozenset[str]:
        """Return a type's members. What has none is known by its signature, type or value."""
        from godeps.golang.api.texts import meaning

        members = self.member_index.members
        if members(node_id) or not (found := self._find(node_id)):
            return members(node_id)

        def without_name(word: re.Match[str]) -> str:
            """Write a type of the package as its members, since it may be renamed too."""
            return " ".join(sorted(members(f"{node_id.rpartition('.')[0]}.{word[0]}"))) or word[0]

        text = re.sub(r"[\w.]+", without_name, meaning(found))
        return frozenset([f"{_KEYWORDS.get(type(found).__name__, 'type')} {text}"])

    def _find(self, node_id: str) -> "Object | None":
        path, _, name = node_id.rpartition(".")
        for packages, checked in zip(self._packages, self._checked, strict=True):
            package = packages.get(path)
            found = checked.scope(package).objects.get(name) if package else None
            selected = (file.path for file in package.files if file.selected) if package else ()
            if found and found.place and found.place.file in selected:
                return found
        return None

    @cached_property
    def _checked(self) -> "list[CheckedProgram]":
        from godeps.golang.check.runs import CheckedProgram

        return [CheckedProgram(program) for program in self.programs]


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
