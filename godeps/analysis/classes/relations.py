"""Tells what each edge of a class diagram means, and which members make it.

It reads only sites and Go text, so a saved graph gives the same diagram as the source.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from godeps.analysis.classes.go_text import has_name, holds_many, shortened
from godeps.graph import Edge, Member, Node

Meaning = Literal["embeds", "implements", "holds", "uses"]
MEANINGS: dict[Meaning, str] = {
    "embeds": "embeds",
    "implements": "implements",
    "holds": "holds, as a field or element",
    "uses": "uses in a signature",
}
"""The words of the legend."""

_MOST_LABEL_LINES = 3
_LONGEST_NAME = 32


@dataclass(frozen=True, slots=True)
class Relation:
    """One arrow of a class diagram."""

    edge: Edge
    meaning: Meaning
    label: tuple[str, ...] = ()
    """A line for each field, such as `items (many)`. It names none that `--members` left out."""
    is_second: bool = False
    """A type that both holds and implements an interface has a second arrow for that edge."""
    upward: bool = False
    implied: bool = False
    hidden: bool = False


def relations_of(edge: Edge, source: Node, target: Node) -> Iterator[Relation]:
    """Yield the edge's closest relation, and after `holds` also `implements`, if it has that."""
    members = members_behind(edge, source)
    embedded = {site.member for site in edge.sites if site.kind == "embed"}
    # A type argument of an embedded type is held, and not itself embedded.
    if "embed" in edge.kinds and (not embedded or embedded & {target.name, None}):
        yield Relation(edge, "embeds")
    elif _is_held(edge, source):
        yield Relation(edge, "holds", _label(edge, source, target, members))
        if "implements" in edge.kinds:
            yield Relation(edge, "implements", is_second=True)
    else:
        yield Relation(edge, "implements" if "implements" in edge.kinds else "uses")


def _is_held(edge: Edge, source: Node) -> bool:
    """Tell whether a value of the source has values of the target in it."""
    if source.kind in ("interface", "func", "function"):
        return False
    return not {"field", "embed", "underlying", "alias"}.isdisjoint(edge.kinds)


def members_behind(edge: Edge, source: Node) -> list[Member]:
    """Return the members of the source whose text names the edge's target."""
    names = {site.member or "" for site in edge.sites if site.kind not in ("body", "implements")}
    members = source.members or ()
    # `from, To Place` has one site. It names the first field, which may have been left out.
    fields = {member.name: member.type for member in members if member.kind == "field"}
    shared = {fields[name] for name in names & fields.keys()}
    if any(site.kind == "field" and site.member not in fields for site in edge.sites):
        shared |= {text for text in fields.values() if has_name(text, edge.target.split(".")[-1])}
    return [m for m in members if m.name in names or (m.kind == "field" and m.type in shared)]


def _label(edge: Edge, source: Node, target: Node, members: list[Member]) -> tuple[str, ...]:
    lines = [
        shortened(member.name, _LONGEST_NAME) + " (many)" * holds_many(member.type, target.name)
        for member in members
        if member.kind != "method"
    ]
    if holds_many(source.definition, target.name):
        lines.append("(many)")
    elif "alias" in edge.kinds:
        lines.append("(alias)")
    elif not lines and any(site.member and site.kind == "field" for site in edge.sites):
        lines += ["(unexported)"] * (source.members is not None)
    if len(lines) > _MOST_LABEL_LINES:
        lines[_MOST_LABEL_LINES - 1 :] = [f"and {len(lines) - _MOST_LABEL_LINES + 1:,} more"]
    return tuple(lines)
