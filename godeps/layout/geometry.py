"""Points, boxes and curves. As in SVG, y grows downwards."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import fsum, sqrt
from typing import NamedTuple

Point = tuple[float, float]
Curve = tuple[Point, ...]
"""The two ends of a straight line, or a start and three points for each cubic Bézier curve."""


class Box(NamedTuple):
    """An axis-aligned rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def nearest(self, point: Point) -> Point:
        """Return the point of the box that is nearest to `point`."""
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)

    def rounded(self) -> "Box":
        return Box(*map(tenths, self))

    def holds(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and self.top <= other.top
            and other.right <= self.right
            and other.bottom <= self.bottom
        )

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )


def box_around(centre: Point, width: float, height: float) -> Box:
    """Return the box of the given size that has this centre."""
    x, y = centre
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def bounds(boxes: Iterable[Box]) -> Box:
    """Return the smallest box that holds all of the boxes."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def overlapping_pairs(boxes: Sequence[Box]) -> Iterator[tuple[int, int]]:
    """Yield the indexes of each pair of boxes that overlap, by a sweep from top to bottom."""
    active: list[int] = []
    for index in sorted(range(len(boxes)), key=lambda i: boxes[i].top):
        box = boxes[index]
        active = [other for other in active if boxes[other].bottom > box.top]
        yield from ((other, index) for other in active if box.overlaps(boxes[other]))
        active.append(index)


def tenths(length: float) -> float:
    """Round to one decimal, as a file holds it. `round(length, 1)` takes three times as long."""
    return round(10 * length) / 10


def distance(a: Point, b: Point) -> float:
    """Return the Euclidean distance between two points."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    return sqrt(dx * dx + dy * dy)


def curve_length(curve: Curve) -> float:
    """Return the length of a curve, measured along sixteen chords for each Bézier curve."""
    points = [curve[0]]
    for start in range(0, len(curve) - 3, 3):
        points += (_on_bezier(curve[start : start + 4], part / 16) for part in range(1, 17))
    return fsum(distance(a, b) for a, b in pairwise([*points, curve[-1]]))


def _on_bezier(controls: Sequence[Point], share: float) -> Point:
    while len(controls) > 1:
        controls = [step(a, (b[0] - a[0], b[1] - a[1]), share) for a, b in pairwise(controls)]
    return controls[0]


def direction(a: Point, b: Point) -> Point:
    """Return the unit vector from `a` to `b`, which points right if they coincide."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    length = sqrt(dx * dx + dy * dy)
    return (dx / length, dy / length) if length else (1.0, 0.0)


def step(start: Point, vector: Point, length: float) -> Point:
    """Return the point `start + length * vector`."""
    return start[0] + vector[0] * length, start[1] + vector[1] * length


def centroid(points: Sequence[Point]) -> Point:
    """Return the mean of the points."""
    return fsum(x for x, _ in points) / len(points), fsum(y for _, y in points) / len(points)


def arrowhead(tip: Point, vector: Point, length: float, width: float) -> tuple[Point, Point, Point]:
    """Return the tip and the two corners of a triangle that points along the unit `vector`."""
    dx, dy = vector
    x, y, half = tip[0] - dx * length, tip[1] - dy * length, width / 2
    return tip, (x + dy * half, y - dx * half), (x - dy * half, y + dx * half)
