"""Adds members, Go text and doc sentences to the nodes of declarations."""

import re
from dataclasses import replace

from godeps.golang.facts import IN_COLLECTION, Definition, MemberSpec, TypeText
from godeps.golang.graphs.package_docs import with_plain_links
from godeps.golang.stdlib.universe import PREDECLARED
from godeps.golang.types.definitions import Definitions
from godeps.golang.types.identity import Environment
from godeps.golang.types.objects import TypeName
from godeps.graph import Graph, Member, Node, ResolvedType

_STRING_OR_NAME = re.compile(r'"(?:\\.|[^"\\])*"|`[^`]*`|\w+(?:\.\w+)?')


def with_members(graph: Graph, definitions: Definitions) -> Graph:
    """Describe each own node of a graph of types or declarations, with all its members.

    Only the packages of those nodes are read, so a part of a graph costs less.
    """
    program = definitions.program
    paths = {node.package for node in graph.nodes if not node.external}
    packages = {package.path: package for package in program.packages if package.path in paths}
    definitions.read(packages.values())
    nodes = []
    for node in graph.nodes:
        found = not node.external and definitions.in_package(packages[node.package]).get(node.name)
        nodes.append(_described(node, definitions, *found) if found else node)
    return replace(graph, nodes=tuple(nodes), diagnostics=program.log.diagnostics())


def _described(node: Node, definitions: Definitions, found: Definition, env: Environment) -> Node:
    members = None
    if found.keyword == "type":
        name = TypeName(node.package, node.name, env.package)
        declared = [*((member, env) for member in found.members), *definitions.methods(name)]
        is_interface = definitions.scopes.underlying_kind(name) == "interface"
        members = tuple(_member(definitions, *member, is_interface) for member in declared)
    value = f"= {found.value}" if found.value else ""
    parameters, own = found.type_parameters, found.type
    whole = TypeText("", parameters.canonical + own.canonical, parameters.uses + own.uses)
    return replace(
        node,
        members=members,
        doc=with_plain_links(found.doc),
        type_parameters=parameters.text,
        definition=f"{own.text} {value}".strip(),
        resolved=_resolved(definitions, whole, env),
    )


def _member(
    definitions: Definitions, spec: MemberSpec, env: Environment, in_interface: bool
) -> Member:
    assert env.file
    # Importers see an interface's type terms, and the methods of `error` in it.
    is_universal = in_interface and spec.kind == "embed" and spec.name in ("", *PREDECLARED)
    resolved = _resolved(definitions, spec.type, env)
    return Member(
        name=spec.name,
        kind=spec.kind,
        type=spec.type.text,
        exported=is_universal or spec.name[:1].isupper(),
        file=definitions.program.project.shown(env.file.path),
        line=spec.line,
        resolved=resolved._replace(has_pointer_receiver=spec.has_pointer_receiver),
    )


def _resolved(definitions: Definitions, text: TypeText, env: Environment) -> ResolvedType:
    targets: dict[str, bool] = {}
    imported: dict[str, str] = {}
    for use in text.uses:
        if target := definitions.resolve(use, env):
            targets[target.id] = targets.get(target.id, False) or bool(use.place & IN_COLLECTION)
            if target.path != env.path:
                imported[f"{use.qualifier}.{use.name}".removeprefix(".")] = target.id
    canonical = text.canonical
    if imported:
        canonical = _STRING_OR_NAME.sub(lambda word: imported.get(word[0], word[0]), canonical)
    return ResolvedType(canonical, tuple(targets.items()))
