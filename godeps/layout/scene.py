"""The scene, which says where everything goes but nothing about colours or file formats."""

from dataclasses import dataclass
from typing import NamedTuple

from godeps.graph import Node
from godeps.layout.geometry import Box, Curve, Point

COLOUR_SLOTS = 7
"""How many colours a theme with regions must supply."""
GEPHI_COLOUR_SLOTS = 8
"""How many colours the gephi theme has. The largest communities take one each, in order."""


class TextLine(NamedTuple):
    """One line of text, centred on `x`, with its baseline at `y`."""

    text: str
    x: float
    y: float
    size: float


class NodeBox(NamedTuple):
    """The box around a node on a map. Its texts start at their `x`, but the caption ends there."""

    box: Box
    prominence: float = 0.0
    """From 0 to 1, how large a part of the project the node is."""
    caption: TextLine | None = None
    """The node's size, if it fits beside the name. Otherwise it is the first of the lines."""
    lines: tuple[TextLine, ...] = ()
    breach: TextLine | None = None
    """The rules that the node breaks by imports that are not on the map."""
    upward: TextLine | None = None
    """The list of the node's upward edges that have no arrow."""


@dataclass(frozen=True, slots=True)
class MapEdge:
    """What a map says about an edge."""

    upward: bool
    implied: bool
    hidden: bool
    breach: str | None
    """The names of the rules that the edge breaks."""
    count: Box | None
    """The place on the line that shows the number of mentions."""


class Band(NamedTuple):
    """A strip behind the rows of one layer of a map. The lines of its title start at their `x`."""

    box: Box
    title: tuple[TextLine, ...]


class PlacedNode(NamedTuple):
    """A node's circle and label."""

    node: Node
    x: float
    y: float
    radius: float
    label: TextLine
    community: int
    slot: int | None
    """Which of the theme's colours it takes; None for the neutral one."""
    frame: NodeBox | None = None


class Route(NamedTuple):
    """An edge's line and arrowhead."""

    source: str
    target: str
    points: Curve
    arrow: tuple[Point, Point, Point]
    """The tip of the arrowhead, then its two corners."""
    width: float
    cyclic: bool = False
    opacity: float = 1.0
    on_map: MapEdge | None = None


class Region(NamedTuple):
    """A titled box behind one community (its card), or behind the list of isolated nodes."""

    community: int | None
    """The id of the community, or None for the list of isolated nodes."""
    name: str
    box: Box
    title: TextLine
    caption: TextLine | None
    slot: int | None


@dataclass(frozen=True, slots=True)
class Scene:
    """Everything lies between (0, 0) and (width, height). Places and routes are in graph order.

    All but the routes' points are rounded as a file holds them, so a scene that is read back from
    its picture gives that picture again.
    """

    width: float
    height: float
    places: tuple[PlacedNode, ...]
    routes: tuple[Route, ...]
    regions: tuple[Region, ...] = ()
    pixel: float = 1.0
    """The length that covers one screen pixel when the whole scene fits a laptop's window."""
    bands: tuple[Band, ...] = ()

    @property
    def page(self) -> Box:
        return Box(0, 0, self.width, self.height)
