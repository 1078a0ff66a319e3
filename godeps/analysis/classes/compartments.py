"""Chooses the members that a box of a class diagram lists, and writes them as Go does."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from godeps.analysis.classes.go_text import shortened
from godeps.graph import Member, Node
from godeps.wording import counted

_MOST_IN_COMPARTMENT = 12
_MOST_TIES = 5
_MOST_WITHOUT_TIES = 3
_LONGEST_LINE = 88
_LONGEST_LINE_OF_NEIGHBOUR = 60
_LEAST_ROOM = 24


class Line(NamedTuple):
    """One member. A definition or an embedded type has no name."""

    name: str
    rest: str
    """A field's type, or a method's signature from its first bracket. It may have been cut."""
    member: Member | None = None

    @property
    def is_field(self) -> bool:
        return bool(self.member and self.member.kind == "field")

    @property
    def text(self) -> str:
        return f"{self.name} {self.rest}" if self.is_field else self.name + self.rest


class Compartment(NamedTuple):
    """The fields or the methods of a box. The fields include the definition and embedded types."""

    noun: Literal["field", "method"]
    lines: tuple[Line, ...]
    rest: str
    """Counts the members that were left out, as in `7 more methods`. It is empty if none were."""


def compartments_of(
    node: Node, *, is_neighbour: bool, ties: Mapping[Member, int], important: Collection[str]
) -> tuple[Compartment, ...]:
    """Return the compartments that are not empty.

    `ties` has 2 for each member that ties the type to the focus, and 1 for each that ties it to
    another box. A signature that must be cut keeps the `important` names if it can.
    """
    members = node.members or ()
    ranked = sorted(members, key=lambda m: (-ties.get(m, 0), m.kind != "embed", not m.exported))
    if is_neighbour:
        tied = sum(ties.get(member) == 2 for member in members)
        ranked = ranked[: min(tied, _MOST_TIES) or _MOST_WITHOUT_TIES]
    room = _LONGEST_LINE_OF_NEIGHBOUR if is_neighbour else _LONGEST_LINE
    found = []
    for noun in "field", "method":
        own = [m for m in members if (m.kind == "method") == (noun == "method")]
        wanted = [m for m in ranked if (m.kind == "method") == (noun == "method")]
        shown = wanted[:_MOST_IN_COMPARTMENT]
        if len(shown) + 1 == len(own):  # A count of one would take as much room as the member.
            shown = own
        lines = [line_of(member, room, important) for member in own if member in shown]
        left_out = len(own) - len(lines)
        word = "element" if noun == "field" and node.kind == "interface" else noun
        rest = counted(left_out, f"more {word}" if lines else word) if left_out else ""
        if noun == "field" and node.definition:
            lines.insert(0, _definition(node, room, important))
        if lines or rest:
            found.append(Compartment(noun, tuple(lines), rest))
    return tuple(found)


def line_of(member: Member, room: int | None = None, important: Collection[str] = ()) -> Line:
    """Write a member as its declaration does, in about `room` characters if that is given."""
    name = "" if member.kind == "embed" else member.name
    rest = member.type.removeprefix("func") if member.kind == "method" else member.type
    if room:
        name = shortened(name, room)
        rest = shortened(rest, max(_LEAST_ROOM, room - len(name)), important)
    return Line(name, rest, member)


def _definition(node: Node, room: int, important: Collection[str]) -> Line:
    return Line("", "= " * (node.kind == "alias") + shortened(node.definition, room, important))
