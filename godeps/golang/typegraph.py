"""Build the graph of types from a program."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from godeps.golang.facts import Mention, MethodSet
from godeps.golang.packages import Package, SourceFile
from godeps.golang.program import Program
from godeps.golang.scopes import FileScope, Scopes, TypeName
from godeps.golang.stdlib import PREDECLARED
from godeps.graph import Edge, Graph, Node, Site


def type_graph(program: Program, kinds: Collection[str], external: str) -> Graph:
    scopes = Scopes(program)
    own = {
        type_name.id: type_name
        for package in program.packages
        for name, (_, file) in package.types.items()
        if file.selected and (type_name := TypeName(package.path, name, package))
    }
    outside: dict[str, TypeName] = {}
    sites: dict[tuple[str, str], list[Site]] = defaultdict(list)

    def shown_id(target: TypeName | None) -> str | None:
        if target is None:
            return None
        if target.id not in own:
            if external == "none" or (external == "modules" and target.is_standard):
                return None
            outside[target.id] = target
        return target.id

    for package, file in program.selected_files():
        scope, shown = scopes.of(package, file), program.project.shown(file.path)
        targets: dict[tuple[str, str, int], str | None] = {}
        for source, mentions in _mentions_by_type(scopes, package, file):
            for qualifier, name, standing, kind, member, line in mentions:
                if kind not in kinds:
                    continue
                if (key := (qualifier, name, standing)) not in targets:
                    targets[key] = shown_id(scope.resolve(qualifier, name, standing, line))
                if (target := targets[key]) and target != source:
                    sites[source, target].append(Site(shown, line, kind, member))

    named = own | outside
    nodes = tuple(_node(scopes, named[key], external=key not in own) for key in sorted(named))
    edges = tuple(Edge.from_sites(*pair, sites[pair]) for pair in sorted(sites))
    return Graph(nodes=nodes, edges=edges, diagnostics=program.log.diagnostics())


def _mentions_by_type(
    scopes: Scopes, package: Package, file: SourceFile
) -> Iterator[tuple[str, Iterable[Mention]]]:
    """The id of each selected type that the file declares or gives methods, with its mentions."""
    for spec in file.facts.types:
        source = f"{package.path}.{spec.name}"
        yield source, spec.mentions
        for term in spec.terms:
            yield source, _with_term_kind(term, scopes, scopes.of(package, file))
    for methods in file.facts.methods:
        if owner := _owner(methods, package):
            if package.types[owner][1].selected:
                yield f"{package.path}.{owner}", methods.mentions
        else:
            message = f"cannot resolve the receiver {methods.receiver}: no such type in this build"
            scopes.program.log.warn("unresolved", message, file.path, methods.line)


def _with_term_kind(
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


def _owner(methods: MethodSet, package: Package) -> str | None:
    """The defined type that a receiver stands for, through any aliases."""
    name = methods.receiver
    for _ in package.types:  # A longer chain is a cycle.
        if name not in package.types:
            return None
        spec = package.types[name][0]
        if not spec.is_alias:
            return name
        if not spec.base or spec.base[0]:
            return None
        name = spec.base[1]
    return None


def _node(scopes: Scopes, type_name: TypeName, external: bool) -> Node:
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
