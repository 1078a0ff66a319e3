"""Makes the nodes of types, which the type and decl levels share."""

from godeps.golang.load.program import Program
from godeps.golang.types.objects import TypeName
from godeps.golang.types.scopes import Scopes
from godeps.graph import Node


def own_types(program: Program) -> dict[str, TypeName]:
    """Return the types that the selected files declare, by id."""
    return {
        type_name.id: type_name
        for package in program.packages
        for name, (_, file) in package.types.items()
        if file.selected and (type_name := TypeName(package.path, name, package))
    }


def type_node(scopes: Scopes, type_name: TypeName, external: bool) -> Node:
    spec, file = type_name.declaration or (None, None)
    return Node(
        id=type_name.id,
        name=type_name.name,
        package=type_name.path,
        package_name=scopes.package_name(type_name),
        kind="alias" if scopes.is_alias(type_name) else scopes.underlying_kind(type_name),
        external=external,
        generated=bool(file and file.facts.generated),
        file=scopes.program.project.shown(file.path) if file else None,
        line=spec.line if spec else None,
    )
