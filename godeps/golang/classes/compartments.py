"""Chooses the members that a box of a class diagram lists, and writes them as Go does."""

from collections.abc import Collection, Mapping
from typing import Literal

from godeps.analysis.class_diagram import Compartment, Line
from godeps.golang.classes.go_text import has_name, shortened
from godeps.graph import Member, Node
from godeps.wording import counted

_MOST_IN_COMPARTMENT = 12
_MOST_FIELDS_WITH_ARROWS = 20
_MOST_TIES = 5
_MOST_WITHOUT_TIES = 3
_LONGEST_LINE = 88
_LONGEST_LINE_OF_NEIGHBOUR = 60
_LEAST_ROOM = 24

Role = Literal["subject", "part", "neighbour", "one of many"]
"""A subject is one of a few types in focus. A part belongs to a wider focus, or to a view with
none. A neighbour lies outside the focus, and if it is one of many it lists only what ties it there.
"""


def compartments_of(
    node: Node, role: Role, *, ties: Mapping[Member, int], important: Collection[str]
) -> tuple[Compartment, ...]:
    """Return the compartments that are not empty.

    `ties` has 2 for each member that ties the type to the focus, and 1 for each that ties it to
    another box. A signature that must be cut keeps the `important` names if it can.
    """
    members, is_neighbour = node.members or (), role in ("neighbour", "one of many")
    if role == "subject" and node.all_members and not (members or node.definition):
        return (Compartment("field", (), counted(len(node.all_members), "unexported member")),)
    ranked = sorted(members, key=lambda m: (-ties.get(m, 0), m.kind != "embed", not m.exported))
    if is_neighbour:
        tied = sum(ties.get(member) == 2 for member in members)
        is_defined_by_focus = any(has_name(node.definition, name) for name in important)
        if role == "one of many" and not (tied or is_defined_by_focus):
            return ()
        ranked = ranked[: min(tied, _MOST_TIES) or _MOST_WITHOUT_TIES]
    room = _LONGEST_LINE_OF_NEIGHBOUR if is_neighbour else _LONGEST_LINE
    found = []
    for noun in "field", "method":
        own = [m for m in members if (m.kind == "method") == (noun == "method")]
        wanted = [m for m in ranked if (m.kind == "method") == (noun == "method")]
        with_arrows = sum(member in ties for member in wanted) if noun == "field" else 0
        shown = wanted[: max(_MOST_IN_COMPARTMENT, min(with_arrows, _MOST_FIELDS_WITH_ARROWS))]
        # A count of one would take as much room as the member.
        if len(shown) + 1 == len(own) and role != "one of many":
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
