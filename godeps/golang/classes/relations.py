"""Tells what each edge of a class diagram means, and which members make it.

It reads only sites and Go text, so a saved graph gives the same diagram as the source.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from godeps.analysis.class_diagram import Relation
from godeps.golang.classes.go_text import has_name, shortened
from godeps.golang.classes.holding import Count, Holdings
from godeps.graph import Edge, Member, Node

_MOST_LABEL_LINES = 3
_LONGEST_NAME = 32


_Held = Mapping[Member | None, Count]
"""How many of a target each field holds. The key None stands for the type's definition."""


def relations_of(edge: Edge, source: Node, target: Node, holdings: Holdings) -> Iterator[Relation]:
    """Yield the edge's closest relation, and after `holds` also `implements`, if it has that."""
    embedded = {site.member for site in edge.sites if site.kind == "embed"}
    held = _held(source, members_behind(edge, source), target, holdings)
    # A type argument of an embedded type is held, and not itself embedded.
    if "embed" in edge.kinds and (not embedded or embedded & {target.name, None}):
        yield Relation(edge, "embeds")
    elif _may_hold(edge, source) and (not held or any(held.values())):
        yield _holding(edge, source, held)
        if "implements" in edge.kinds:
            yield Relation(edge, "implements", is_second=True)
    else:
        yield Relation(edge, "implements" if "implements" in edge.kinds else "uses")


def loop_of(node: Node, holdings: Holdings) -> Relation | None:
    """Return the arrow of a type that holds itself. A graph has no edge for that."""
    if node.members is None or node.kind == "interface":
        return None
    held = _held(node, list(node.all_members or node.members), node, holdings)
    if not any(held.values()):
        return None
    edge = Edge(source=node.id, target=node.id, kinds=("field",))
    if any(member and member.kind == "embed" and member.name == node.name for member in held):
        return Relation(edge, "embeds", is_second=True)
    return replace(_holding(edge, node, held), is_second=True)


def _may_hold(edge: Edge, source: Node) -> bool:
    """Tell whether the target is named where a value of the source could have it."""
    if source.kind in ("interface", "func", "function"):
        return False
    return not {"field", "embed", "underlying", "alias"}.isdisjoint(edge.kinds)


def _held(source: Node, members: list[Member], target: Node, holdings: Holdings) -> _Held:
    texts: dict[Member | None, str] = {m: m.type for m in members if m.kind != "method"}
    texts[None] = source.definition
    return {
        member: count
        for member, text in texts.items()
        if target.name in text and (count := holdings.count(source, text, target)) is not None
    }


def members_behind(edge: Edge, source: Node) -> list[Member]:
    """Return the members of the source whose text names the edge's target."""
    names = {site.member or "" for site in edge.sites if site.kind not in ("body", "implements")}
    members = source.all_members or source.members or ()
    # `from, To Place` has one site. It names the first field, which may have been left out.
    fields = {member.name: member.type for member in members if member.kind == "field"}
    shared = {fields[name] for name in names & fields.keys()}
    if any(site.kind == "field" and site.member not in fields for site in edge.sites):
        shared |= {text for text in fields.values() if has_name(text, edge.target.split(".")[-1])}
    return [m for m in members if m.name in names or (m.kind == "field" and m.type in shared)]


def _holding(edge: Edge, source: Node, held: _Held) -> Relation:
    listed = set(source.members or ())
    lines = [
        shortened(member.name, _LONGEST_NAME) + " (many)" * (count == Count.MANY)
        for member, count in held.items()
        if member and count and member in listed
    ]
    if held.get(None) == Count.MANY:
        lines.append("(many)")
    elif "alias" in edge.kinds:
        lines.append("(alias)")
    if len(lines) > _MOST_LABEL_LINES:
        lines[_MOST_LABEL_LINES - 1 :] = [f"and {len(lines) - _MOST_LABEL_LINES + 1:,} more"]
    is_unnamed = not lines and source.members is not None and not source.definition
    return Relation(edge, "holds", tuple(lines), is_unnamed)
