"""Routes the segments between two rows at right angles.

A segment is one vertical line if its cells allow it. Any other turns onto a horizontal track.
Segments that have a cell in common form a net, which shares its track and its port on that cell.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from godeps.layout.layers.coordinates import PORT_INSET
from godeps.layout.layers.grid import Grid, Segment

_PORT_GAPS = (12, 6, 3)
_STRAIGHT_INSET = 8
_TURN_INSET = 34
_SAME_LINE = 4
_OVERLAP_COST = 100


class Passage(NamedTuple):
    """Where a segment leaves the upper row and meets the lower, and the track between the two."""

    top: float
    bottom: float
    track: int | None = None


class _Net(NamedTuple):
    ports: dict[Segment, tuple[float, float]]
    left: float
    right: float


def route_channel(
    segments: Sequence[Segment], grid: Grid, xs: Sequence[float]
) -> dict[Segment, Passage]:
    """Route the segments below one row. Tracks are numbered from 0 at the top."""
    ports = _Ports(grid, xs, segments)
    passages, turning = {}, []
    # Lanes cannot move, so their segments choose first.
    for segment in sorted(segments, key=lambda s: grid.is_box(s.upper) and grid.is_box(s.lower)):
        if (x := ports.straight(segment)) is None:
            turning.append(segment)
        else:
            passages[segment] = Passage(x, x)
    # The net that goes farthest takes the outermost port, so that the nets of a box do not cross.
    groups = sorted(_groups(turning, xs), key=lambda g: -max(abs(xs[s[0]] - xs[s[1]]) for s in g))
    placed: list[tuple[_Net, int]] = []
    for net in _from_top([ports.net(group) for group in groups]):
        track = 1 + max((track for other, track in placed if _meet(net, other)), default=-1)
        placed.append((net, track))
        passages |= {segment: Passage(*ends, track) for segment, ends in net.ports.items()}
    return passages


def _groups(segments: Sequence[Segment], xs: Sequence[float]) -> list[list[Segment]]:
    """Group the segments that reach a cell from one side, then the others that leave a cell."""
    entering, leaving = defaultdict(list), defaultdict(list)
    for s in segments:
        entering[s.lower, s.upward, s.kind, xs[s.upper] < xs[s.lower]].append(s)
    for s, *others in entering.values():
        if not others:
            leaving[s.upper, s.upward, s.kind, xs[s.upper] < xs[s.lower]].append(s)
    return [*(group for group in entering.values() if group[1:]), *leaving.values()]


class _Ports:
    """Hands out the places where lines meet boxes, so that no two verticals coincide."""

    def __init__(self, grid: Grid, xs: Sequence[float], segments: Sequence[Segment]) -> None:
        self._grid, self._xs = grid, xs
        self._taken = {xs[cell] for s in segments for cell in s[:2] if not grid.is_box(cell)}

    def _span(self, cell: int, inset: float) -> tuple[float, float]:
        reach = max(0, self._grid.widths[cell] // 2 - inset) if self._grid.is_box(cell) else 0
        return self._xs[cell] - reach, self._xs[cell] + reach

    def straight(self, segment: Segment) -> float | None:
        """Return the x of a vertical line that meets both cells, if there is one."""
        (a, b), (c, d) = (self._span(cell, _STRAIGHT_INSET) for cell in segment[:2])
        if (left := max(a, c)) > (right := min(b, d)):
            return None
        if not all(map(self._grid.is_box, segment[:2])):
            return left
        return self._claim((left + right) // 2, left, right, _PORT_GAPS[0])

    def net(self, group: Sequence[Segment]) -> _Net:
        at: dict[int, float] = {}
        for segment in group:
            for cell, other in segment[:2], segment[1::-1]:
                if cell not in at:
                    at[cell] = self._turning(cell, self._xs[other])
        ports = {segment: (at[segment.upper], at[segment.lower]) for segment in group}
        return _Net(ports, min(at.values()), max(at.values()))

    def _turning(self, cell: int, towards: float) -> float:
        left, right = self._span(cell, _TURN_INSET)
        wanted = max(left, min(right, towards))
        for gap in _PORT_GAPS if self._grid.is_box(cell) else ():
            if (x := self._claim(wanted, *self._span(cell, PORT_INSET), gap)) is not None:
                return x
        return wanted

    def _claim(self, wanted: float, left: float, right: float, gap: float) -> float | None:
        near = [x for x in self._taken if left - gap < x < right + gap]
        choices = [wanted, *(x + side * gap for x in near for side in (-1, 1))]
        for x in sorted(choices, key=lambda x: (abs(x - wanted), x)):
            if left <= x <= right and all(abs(x - other) >= gap for other in near):
                self._taken.add(x)
                return x
        return None


def _from_top(nets: Sequence[_Net]) -> list[_Net]:
    """Order the nets by inserting each where it crosses the fewest lines."""
    order: list[_Net] = []
    for net in nets:
        cost, best = 0, (0, 0)
        for index, other in enumerate(order, 1):
            if _meet(net, other):
                cost += _crossings(other, net) - _crossings(net, other)
            best = min(best, (cost, index))
        order.insert(best[1], net)
    return order


def _meet(a: _Net, b: _Net) -> bool:
    return a.left < b.right + _PORT_GAPS[0] and b.left < a.right + _PORT_GAPS[0]


def _crossings(upper: _Net, lower: _Net) -> int:
    """Count the crossings if one net's track is above the other's. Lines that merge count most."""
    falling = {bottom for _, bottom in upper.ports.values()}
    rising = {top for top, _ in lower.ports.values()}
    return (
        sum(lower.left <= x <= lower.right for x in falling)
        + sum(upper.left <= x <= upper.right for x in rising)
        + _OVERLAP_COST * any(abs(a - b) < _SAME_LINE for a in falling for b in rising)
    )
