"""Finds the checker's object for a node of a graph."""

from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sources import standard_key
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.types.model import Object
from godeps.graph import Node
from godeps.sources.tree import parent


def package_of(program: Program, node: Node) -> Package | None:
    """Return the package that declares a node, selected or not, if the tree holds it."""
    if not node.file:
        return None
    folder = parent(program.project.path_of(node.file))
    return next((p for p in program.packages_in(folder) if p.path == node.package), None)


def object_of(checked: CheckedProgram, node: Node) -> Object | None:
    """Return the package-level object that a node stands for, or None if its source is absent."""
    if package := package_of(checked.program, node):
        return checked.scope(package).objects.get(node.name)
    return checked.checker.package(standard_key(node.package)).objects.get(node.name)
