"""The boxes and arrows of a class diagram, before they have a place or a format."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from godeps.graph import Edge, Member, Node

Meaning = Literal["embeds", "implements", "holds", "uses"]
MEANINGS: dict[Meaning, str] = {
    "embeds": "embeds",
    "implements": "implements",
    "holds": "holds, as a field or element",
    "uses": "uses in a signature",
}
"""The words of the legend."""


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


@dataclass(frozen=True, slots=True)
class Relation:
    """One arrow of a class diagram."""

    edge: Edge
    meaning: Meaning
    label: tuple[str, ...] = ()
    """A line for each field, such as `items (many)`. It names none that `--members` left out."""
    is_unnamed: bool = False
    """Whether it has no label because `--members` left out all its fields."""
    is_second: bool = False
    """Whether it comes on top of the one arrow for each edge of the graph.

    That is so for a loop, and where a type both holds and implements an interface.
    """
    upward: bool = False
    implied: bool = False
    hidden: bool = False
    fans_out: bool = False
    """Whether it is one of so many from its source that they share a line."""


@dataclass(frozen=True, slots=True)
class ClassBox:
    """What the box of one type says."""

    node: Node
    package: str
    """The package's short name. It is empty for the diagram's only own package."""
    type_parameters: str
    compartments: tuple[Compartment, ...]
    in_focus: bool

    @property
    def title(self) -> str:
        return f"{self.package}." * bool(self.package) + self.node.name + self.type_parameters


@dataclass(frozen=True, slots=True)
class ClassDiagram:
    """The boxes are in the order of the graph's nodes."""

    boxes: tuple[ClassBox, ...]
    relations: tuple[Relation, ...]
    """One for each edge, in the graph's order, and then the second arrows."""
    is_broad: bool
    """Whether so many boxes share a row that a format which cannot wrap rows should use columns."""

    @property
    def arrows(self) -> list[Relation]:
        return [relation for relation in self.relations if not relation.hidden]

    def legend(self) -> dict[Meaning, str]:
        """Return the words for each kind of arrow that the diagram has."""
        words = dict(MEANINGS)
        if any(r.meaning == "uses" and "body" in r.edge.kinds for r in self.relations):
            words["uses"] += " or body"
        if hidden := [relation for relation in self.relations if relation.hidden]:
            which = "implied" if all(relation.implied for relation in hidden) else "off the focus"
            words["uses"] += f" ({len(hidden):,} {which} left out)"
        if any(relation.is_unnamed for relation in self.relations):
            words["holds"] += " (no label: unexported fields)"
        used = {relation.meaning for relation in self.relations}
        return {meaning: text for meaning, text in words.items() if meaning in used}
