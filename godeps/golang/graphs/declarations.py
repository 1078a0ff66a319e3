"""Build the graphs of declarations and of files, from all references among declarations."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from godeps.golang.facts import Decl, Mention
from godeps.golang.graphs.types import (
    Sites,
    assemble,
    is_shown,
    own_types,
    receiver_owner,
    type_node,
    with_term_kind,
)
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.stdlib.declarations import standard_declarations
from godeps.golang.types.implements import implements_sites
from godeps.golang.types.references import References, Target, ValueName
from godeps.golang.types.scopes import Scopes, TypeName
from godeps.graph import Graph, Node, Site

_KINDS = {"func": "function", "var": "var", "const": "const"}


def decl_graph(program: Program, external: str, implements: bool = False) -> Graph:
    program.prefetch_imports()
    scopes = Scopes(program)
    references = References(scopes)
    nodes: dict[str, Node] = {}
    outside: dict[str, Target] = {}
    sites: Sites = defaultdict(list)
    for package, file in program.selected_files():
        shown = program.project.shown(file.path)
        for name, decl in named_decls(program, package, file):
            source = f"{package.path}.{name}"
            if source not in nodes:
                nodes[source] = _own_node(scopes, package, file, name, decl)
            mentions = _mentions(scopes, package, file, decl)
            for (*_, kind, member, line), target in references.targets(package, file, mentions):
                if not _is_selected(target):
                    if not is_shown(target.is_standard, external):
                        continue
                    outside[target.id] = target
                if (target_id := target.id) != source:
                    sites[source, target_id].append(Site(shown, line, kind, member))
    if implements:
        named = (target for target in outside.values() if isinstance(target, TypeName))
        for source, interface, site in implements_sites(scopes, own_types(program).values(), named):
            sites[source, interface].append(site)
    for key, target in outside.items():
        if key not in nodes:
            nodes[key] = _node(scopes, target, external=True)
    return assemble(program, "decl", nodes, sites)


def file_graph(program: Program, external: str) -> Graph:
    program.prefetch_imports()
    scopes = Scopes(program)
    references = References(scopes)
    nodes: dict[SourceFile, Node] = {
        file: _file_node(program, package, file) for package, file in program.selected_files()
    }
    sites: Sites = defaultdict(list)
    for package, file in program.selected_files():
        source = nodes[file].id
        for decl in file.facts.decls:
            member = f"{decl.receiver}.{decl.name}" if decl.receiver else decl.name
            mentions = _mentions(scopes, package, file, decl)
            for (*_, kind, _, line), target in references.targets(package, file, mentions):
                if not target.package or not (found := target.declaration) or found[1] is file:
                    continue
                if (home := found[1]) not in nodes:
                    if not is_shown(target.is_standard, external):
                        continue
                    nodes[home] = _file_node(program, target.package, home)
                sites[source, nodes[home].id].append(Site(source, line, kind, member))
    return assemble(program, "file", {node.id: node for node in nodes.values()}, sites)


def body_sites(scopes: Scopes) -> Iterator[tuple[str, TypeName, Site]]:
    """The id of a type, a type that the body of one of its methods names, and where."""
    program, references = scopes.program, References(scopes, types_only=True)
    for package, file in program.selected_files():
        shown = program.project.shown(file.path)
        for owner, decl in named_decls(program, package, file):
            if decl.receiver:
                in_body = (mention for mention in decl.mentions if mention[3] == "body")
                for (*_, line), target in references.types(package, file, in_body):
                    yield f"{package.path}.{owner}", target, Site(shown, line, "body", decl.name)
    references.report_undecided()


def named_decls(program: Program, package: Package, file: SourceFile) -> Iterator[tuple[str, Decl]]:
    """Each declaration with the name of its node. A method has that of its type."""
    seen: Counter[str] = Counter()
    base_name = program.project.shown(file.path).rpartition("/")[2]
    for decl in file.facts.decls:
        if decl.receiver:
            if owner := receiver_owner(program, package, file, decl.receiver, decl.line):
                yield owner, decl
        elif decl.is_nameless:
            seen[decl.name] += 1
            ordinal = f"#{seen[decl.name]}" if seen[decl.name] > 1 else ""
            yield f"{decl.name}@{base_name}{ordinal}", decl
        else:
            yield decl.name, decl


def _mentions(scopes: Scopes, package: Package, file: SourceFile, decl: Decl) -> Iterator[Mention]:
    yield from decl.mentions
    for term in decl.terms:
        yield from with_term_kind(term, scopes, scopes.of(package, file))


def _is_selected(target: Target) -> bool:
    declaration = target.declaration
    return declaration is not None and declaration[1].selected


def _own_node(scopes: Scopes, package: Package, file: SourceFile, name: str, decl: Decl) -> Node:
    if name in package.types:
        return type_node(scopes, TypeName(package.path, name, package), external=False)
    return Node(
        id=f"{package.path}.{name}",
        name=name,
        package=package.path,
        package_name=package.name,
        kind=scopes.kind_of_blank(package, decl.spec, file) if decl.spec else _KINDS[decl.keyword],
        generated=file.facts.generated,
        file=scopes.program.project.shown(file.path),
        line=decl.line,
    )


def _node(scopes: Scopes, target: Target, external: bool) -> Node:
    if not isinstance(target, ValueName):
        return type_node(scopes, target, external)
    decl, file = target.declaration or (None, None)
    known = decl or standard_declarations(target.path).get(target.name)
    return Node(
        id=target.id,
        name=target.name,
        package=target.path,
        package_name=scopes.package_name(TypeName(*target)),
        kind=_KINDS[known.keyword] if known else "unknown",
        external=external,
        generated=bool(file and file.facts.generated),
        file=scopes.program.project.shown(file.path) if file else None,
        line=decl.line if decl else None,
    )


def _file_node(program: Program, package: Package, file: SourceFile) -> Node:
    shown = program.project.shown(file.path)
    return Node(
        id=shown,
        name=shown.rpartition("/")[2],
        package=package.path,
        package_name=package.name,
        kind="file",
        external=not file.selected,
        generated=file.facts.generated,
        file=shown,
        line=1,
    )
