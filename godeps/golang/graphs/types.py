"""Build the graph of types from a program."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from godeps.golang.facts import Mention, split_mentions
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.stdlib.packages import PREDECLARED
from godeps.golang.types.scopes import FileScope, Scopes, TypeName
from godeps.graph import Edge, Graph, Node, Site

Sites = dict[tuple[str, str], list[Site]]
"""By the ids of an edge's ends."""


def type_graph(program: Program, kinds: Collection[str], external: str) -> Graph:
    program.prefetch_imports()
    scopes = Scopes(program)
    own = own_types(program)
    outside: dict[str, TypeName] = {}
    sites: Sites = defaultdict(list)

    def shown_id(target: TypeName | None) -> str | None:
        if target is None:
            return None
        if target.id not in own:
            if not is_shown(target.is_standard, external):
                return None
            outside[target.id] = target
        return target.id

    for package, file in program.selected_files():
        shown = program.project.shown(file.path)
        targets: dict[tuple[str, str, int], str | None] = {}
        for source, mentions in _mentions_by_type(scopes, package, file):
            for qualifier, name, standing, kind, member, line in mentions:
                if kind not in kinds:
                    continue
                if (key := (qualifier, name, standing)) not in targets:
                    targets[key] = shown_id(scopes.resolve(package, file, *key, line))
                if (target := targets[key]) and target != source:
                    sites[source, target].append(Site(shown, line, kind, member))

    if "body" in kinds:
        from godeps.golang.graphs.declarations import body_sites

        for source, type_name, site in body_sites(scopes):
            if (target := shown_id(type_name)) and target != source:
                sites[source, target].append(site)

    if "implements" in kinds:
        from godeps.golang.types.implements import implements_sites

        for source, target, site in implements_sites(scopes, own.values(), outside.values()):
            sites[source, target].append(site)

    named = own | outside
    nodes = {key: type_node(scopes, named[key], external=key not in own) for key in named}
    return assemble(program, "type", nodes, sites)


def own_types(program: Program) -> dict[str, TypeName]:
    return {
        type_name.id: type_name
        for package in program.packages
        for name, (_, file) in package.types.items()
        if file.selected and (type_name := TypeName(package.path, name, package))
    }


def assemble(program: Program, level: str, nodes: dict[str, Node], sites: Sites) -> Graph:
    return Graph(
        nodes=tuple(nodes[key] for key in sorted(nodes)),
        edges=tuple(Edge.from_sites(*pair, sites[pair]) for pair in sorted(sites)),
        diagnostics=program.log.diagnostics(),
        level=level,
    )


def is_shown(is_standard: bool, external: str) -> bool:
    """Whether `--external` shows something from outside the selection."""
    return external == "all" or (external == "modules" and not is_standard)


def _mentions_by_type(
    scopes: Scopes, package: Package, file: SourceFile
) -> Iterator[tuple[str, Iterable[Mention]]]:
    """The id of each selected type that the file declares or gives methods, with its mentions."""
    for spec in file.facts.types:
        source = f"{package.path}.{spec.name}"
        yield source, split_mentions(spec.mentions)
        for term in spec.terms:
            yield source, with_term_kind(term, scopes, scopes.of(package, file))
    for methods in file.facts.methods:
        owner = receiver_owner(scopes.program, package, file, methods.receiver, methods.line)
        if owner:
            yield f"{package.path}.{owner}", split_mentions(methods.mentions)


def with_term_kind(
    term: tuple[Mention, ...], scopes: Scopes, scope: FileScope
) -> Iterable[Mention]:
    """An interface embeds an interface; any other lone term is a union of one."""
    qualifier, name, standing, _, _, line = term[0]
    if head := scope.resolve(qualifier, name, standing, line):
        shape = scopes.shape(head)
    else:
        shape = PREDECLARED.get(name, "unknown")
    if shape in ("interface", "unknown"):
        return term
    return ((*mention[:3], "constraint", *mention[4:]) for mention in term)


def receiver_owner(
    program: Program, package: Package, file: SourceFile, receiver: str, line: int
) -> str | None:
    """The name of the type that a method belongs to, if that type is selected."""
    if owner := package.owner(receiver):
        return owner if package.types[owner][1].selected else None
    message = f"cannot resolve the receiver {receiver}: no such type in this build"
    program.log.warn("unresolved", message, file.path, line)
    return None


def type_node(scopes: Scopes, type_name: TypeName, external: bool) -> Node:
    spec, file = type_name.declaration or (None, None)
    return Node(
        id=type_name.id,
        name=type_name.name,
        package=type_name.path,
        package_name=scopes.package_name(type_name),
        kind="alias" if scopes.is_alias(type_name) else scopes.shape(type_name),
        external=external,
        generated=bool(file and file.facts.generated),
        file=scopes.program.project.shown(file.path) if file else None,
        line=spec.line if spec else None,
    )
