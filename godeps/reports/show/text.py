"""Puts a profile into words that fit one screen."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from godeps.golang.stdlib.packages import is_standard_package
from godeps.graph import Edge, Graph, Member, Node
from godeps.reports.document import (
    Block,
    Code,
    Heading,
    Paragraph,
    Phrase,
    Table,
    first_rows,
    joined,
    listed,
)
from godeps.reports.names import Names, location
from godeps.reports.show.data import DeclarationProfile, MainType, PackageProfile, UnreadFiles
from godeps.reports.show.users import UserLists
from godeps.wording import counted, short_names

_LONGEST_TEXT = 90
_ERROR_METHOD = r"Error func\(\) (string|\(\w+ string\))"
_STATES = {
    "live": "Live",
    "tests-only": "Only tests keep it alive",
    "possible": "Possibly live",
    "unused": "Unused: nothing that is live uses it, in any build or test",
}
_MEMBER_HEADINGS = {"embed": "Embeds", "field": "Fields", "method": "Methods"}


def declaration_blocks(
    found: DeclarationProfile, nodes: Mapping[str, Node], level: str, unread: UnreadFiles, top: int
) -> Iterator[Block]:
    """Write about a declaration or a member. `nodes` has all that the profile names."""
    names, kind = Names([*nodes.values()], level), "" if found.kind == "unknown" else found.kind
    if member := found.member:
        title = joined(names.node(found.id), ".", _declaration(member, in_full=True))
    else:
        text = "= " * (kind == "alias" and bool(found.definition)) + (found.definition or kind)
        title = joined(names.node(found.id), Code(f"{found.type_parameters} {text}".rstrip()))
    yield Heading(title, 1)
    where = location(found.file, found.line)
    home = joined(where, ", in" if where else "In", *_home(found.package, found.component))
    yield Heading(home, 1, is_spaced=False)
    if found.doc:
        yield Paragraph(Code(found.doc))
    yield from _tangle(found.tangle, found.id, names.among(found.tangle), level, top)
    for member_kind, heading in _MEMBER_HEADINGS.items():
        members = [member for member in found.members if member.kind == member_kind]
        if members:
            members.sort(key=lambda member: not member.exported)
            yield Heading(f"{heading}: {len(members):,}")
            yield first_rows(members, top, lambda member: [_declaration(member)])
    users = UserLists(nodes, names, top)
    if level == "symbol":
        yield from users.of_symbol(found)
    else:
        yield from _edges("Uses", found.uses, found.id, nodes, names, top)
        yield from _edges("Used by", found.used_by, found.id, nodes, names, top)
        yield from users.of_type(found)
    yield from users.possible(found)
    yield from _no_users(found, unread, top)
    if level == "symbol":
        own = f"{found.id}.{member.name}" if member else found.id
        # Its own receiver says nothing new. Other builds may declare it in other files.
        uses = [
            replace(edge, sites=tuple(sorted(edge.sites, key=lambda s: s.file != found.file)))
            for edge in found.uses
            if edge.kinds != ("receiver",)
        ]
        yield from _edges("Uses", uses, own, nodes, names, top)
    yield from _implementations(found, nodes, names, top)
    yield from _liveness(found, top)
    if unread.lacks_tests and not unread.tests:
        yield Heading("Tests are not read; `--tests` adds them.", 1)


def _liveness(found: DeclarationProfile, top: int) -> Iterator[Block]:
    """Give the chain from its root. A long one keeps its two ends."""
    if not found.liveness:
        if found.component and not (found.used_by or found.through_interfaces):
            yield Heading("`godeps unused` tells whether anything keeps it alive.", 1)
        return
    chain = found.kept_by
    # A member of a public type comes right after that type, and for the same reason.
    if chain and {step.how for step in chain} == {chain[0].how} and len(chain) <= 2:
        yield Heading(f"{_STATES[found.liveness]}: it {chain[0].how}.", 1)
        return
    yield Heading(_STATES[found.liveness] + (", by this chain" if chain else "."))
    short = short_names({step.id for step in chain}, "symbol")
    rows: list[Sequence[Phrase]] = [
        [Code(short[step.id]), location(step.file, step.line), step.how] for step in chain
    ]
    if len(rows) > 2 * top + 1:
        rows[top:-top] = [[f"... {counted(len(rows) - 2 * top, 'step')}", "", ""]]
    if rows:
        yield Table(rows)


def _no_users(found: DeclarationProfile, unread: UnreadFiles, top: int) -> Iterator[Block]:
    """An empty list must not pass for dead code if the name stands where nobody looked."""
    if found.used_by or found.used_in_code or found.through_interfaces:
        return
    yield Heading(f"No {'other ' * bool(found.through_unnamed_interfaces)}use was found.")
    if found.member and re.fullmatch(_ERROR_METHOD, f"{found.member.name} {found.member.type}"):
        yield Paragraph("But any code that holds an `error` may call it.")
    for files, noun, cure in (
        (unread.tests, "test file", "`--tests` adds tests"),
        (unread.others, "file", "the options or a build constraint left them out"),
    ):
        if files:
            unseen = f"{counted(len(files), noun)} with the name {'were' if files[1:] else 'was'}"
            yield Paragraph(joined(f"{unseen} not read ({cure}): ", listed(files, top // 2 + 1)))


def _implementations(
    found: DeclarationProfile, nodes: Mapping[str, Node], names: Names, top: int
) -> Iterator[Block]:
    role = "Required by" if found.member else "Implements"
    types = () if found.member else found.implementers
    for heading, ids in (role, found.implements), ("Implemented by", types):
        if ids:
            yield Heading(f"{heading}: {len(ids):,}")
            yield Paragraph(names.some(ids, 2 * top))
    if methods := sorted(map(nodes.__getitem__, found.implementations), key=lambda n: n.generated):
        yield Heading(f"Implemented by: {len(methods):,}")
        yield first_rows(methods, 2 * top, lambda n: [names.node(n.id), location(n.file, n.line)])


def package_blocks(
    found: PackageProfile, graph: Graph, imports: Graph, types: Graph, top: int
) -> Iterator[Block]:
    """Write about a package or a component, a node of `graph`. Each list has at most `top` rows."""
    names, type_names = Names(graph.nodes, graph.level), Names(types.nodes, "type")
    yield Heading((f"{found.kind.capitalize()} ", Code(found.id)), 1)
    if found.kind == "component":
        packages = [*map(Names(imports.nodes, "package").node, found.packages)]
        yield Paragraph(joined(f"{counted(len(packages), 'package')}: ", listed(packages, top)))
    elif found.file or found.component:
        folder = Code(found.file.rpartition("/")[0] or ".") if found.file else ""
        component = ("component ", Code(found.component)) if found.component else ""
        yield Paragraph(joined("In ", folder, ", " * bool(folder and component), component))
    if found.doc:
        yield Paragraph(Code(found.doc))
    yield from _tangle(found.tangle, found.id, names, graph.level, top)
    nodes = {node.id: node for node in graph.nodes}
    yield from _edges("Imports", found.imports, found.id, nodes, names, top)
    yield from _edges("Imported by", found.importers, found.id, nodes, names, top)

    def row(one: MainType) -> Sequence[Phrase]:
        counts = f"{one.used_by:,}", f"{one.used_from_outside:,}"
        return *counts, type_names.node(one.id), Code(one.kind), location(one.file, one.line)

    if found.types:
        yield Heading(f"Types: {len(found.types):,}")
        yield first_rows(found.types, top, row, (">Used by", ">From outside", "Type", "", ""))


def with_cut_note(blocks: Iterable[Block]) -> Iterator[Block]:
    """End with the way to see more, if a table was cut short."""
    is_cut = False
    for block in blocks:
        is_cut |= isinstance(block, Table) and block.omitted > 0
        yield block
    if is_cut:
        yield Heading("`--top N` makes the lists longer.", 1, not _is_footnote(block))


def _is_footnote(block: Block) -> bool:
    return isinstance(block, Heading) and block.depth == 1


def _home(package: str, component: str | None) -> Iterator[Phrase]:
    yield " package ", Code(package)
    if component:
        yield ", component ", Code(component)


def _tangle(ids: Sequence[str], own: str, names: Names, level: str, top: int) -> Iterator[Block]:
    if ids:
        others = names.some([other for other in ids if other != own], top)
        yield Paragraph((f"In a tangle of {counted(len(ids), level)}, with ", *others))


def _edges(
    heading: str, edges: Sequence[Edge], own: str, nodes: Mapping[str, Node], names: Names, top: int
) -> Iterator[Block]:
    """List the other ends: the project's before third parties', and the standard library last."""

    def other(edge: Edge) -> str:
        return edge.target if edge.source == own else edge.source

    def rank(edge: Edge) -> tuple[bool, bool, bool, bool, int]:
        node = nodes[other(edge)]
        is_standard = node.external and is_standard_package(node.package)
        return is_standard, node.external, node.generated, "call" not in edge.kinds, -edge.weight

    def row(edge: Edge) -> Sequence[Phrase]:
        where, _, how = names.reference(edge)
        return names.node(other(edge)), where, how

    if edges:
        yield Heading(f"{heading}: {len(edges):,}")
        yield first_rows(sorted(edges, key=rank), top, row)


def _declaration(member: Member, in_full: bool = False) -> Code:
    """Write a member as its declaration in a struct or an interface would."""
    if member.kind == "method":
        text = member.name + member.type.removeprefix("func")
    else:
        text = (
            member.type
            if member.kind == "embed" and not in_full
            else f"{member.name} {member.type}"
        )
    return Code(text if in_full or len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}...")
