"""Makes the nodes of declarations, and tells which node each method belongs to."""

from godeps.golang.build.conditions import ALWAYS
from godeps.golang.graphs.assembly import new_node
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.names.declared_types import DeclaredType
from godeps.golang.names.scopes import Scopes
from godeps.graph import Node


def receiver_owners(
    program: Program, package: Package, file: SourceFile, receiver: str, line: int
) -> list[str]:
    """Return the selected type that a method belongs to. Each build may have another."""
    owners = {
        owner: None
        for owner, builds in package.owners(receiver)
        if builds is ALWAYS or any(a.meet(b) for a in builds for b in file.condition)
    }
    if not owners:
        message = f"cannot resolve the receiver {receiver}: no such type in this build"
        program.log.warn("unresolved", message, file.path, line)
    return [owner for owner in owners if package.types[owner][1].selected]


def own_types(program: Program) -> dict[str, DeclaredType]:
    """Return the types that the selected files declare, by id."""
    return {
        type_name.id: type_name
        for package in program.packages
        for name, (_, file) in package.types.items()
        if file.selected and (type_name := DeclaredType(package.path, name, package))
    }


def type_node(scopes: Scopes, target: DeclaredType, external: bool) -> Node:
    """Return the node of a type, whose kind is "alias" or that of its underlying type."""
    declared, file = target.declaration or (None, None)
    return new_node(
        id=target.id,
        name=target.name,
        package=target.path,
        package_name=scopes.package_name(target),
        kind="alias" if scopes.is_alias(target) else scopes.underlying_kind(target),
        external=external,
        generated=bool(file and file.facts.generated),
        file=scopes.program.project.shown(file.path) if file else None,
        line=declared.line if declared else None,
    )
