"""Runs Graphviz on boxes of given sizes, and reads back their positions and the edges' curves."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from godeps.errors import GodepsError
from godeps.layout.geometry import (
    Box,
    Curve,
    Point,
    bounds,
    box_around,
    distance,
    overlapping_pairs,
)
from godeps.layout.indexed_graph import Arc

Size = tuple[float, float]

_POINTS_PER_INCH = 72
_MARGIN = 12
# Past this many edges, the engines that place nodes first take minutes to find curves.
_MAX_EDGES_FOR_SPLINES = 250
# On a well-linked graph of twice as many edges, circo takes over a minute.
_CIRCO_LIMIT = 300
_INSTALL = (
    "install it with `apt install graphviz`, `brew install graphviz` or `winget install graphviz`"
    " (see https://graphviz.org/download/), or use --layout board"
)


@dataclass(frozen=True, slots=True)
class Cluster:
    """Nodes that Graphviz must keep together in a box, with room for a heading of this size."""

    members: Sequence[int]
    heading: Size


@dataclass(frozen=True, slots=True)
class Drawing:
    """What Graphviz computed. It lies between (0, 0) and (width, height), and no boxes overlap."""

    width: float
    height: float
    centres: Sequence[Point]
    curves: Mapping[Arc, Curve]
    """Each curve runs from the centre of its source to the centre of its target."""
    clusters: Sequence[Box]


def run_engine(
    engine: str, sizes: Sequence[Size], arcs: Sequence[Arc], clusters: Sequence[Cluster] = ()
) -> Drawing:
    """Lay out boxes with the named engine. Raises GodepsError if it is missing or fails."""
    import graphviz  # The import is slow, and most runs never come here.

    if engine == "circo" and len(arcs) > _CIRCO_LIMIT:
        raise GodepsError(
            f"circo is too slow for over {_CIRCO_LIMIT} edges, and this graph has {len(arcs):,};"
            " narrow it with --focus or --package, or choose another layout"
        )
    source = graphviz.Digraph(engine=engine)
    _describe(source, sizes, arcs, clusters)
    try:
        return _drawing(json.loads(source.pipe(format="json0", quiet=True)), sizes, len(clusters))
    except graphviz.ExecutableNotFound:
        raise GodepsError(
            f"the layout {engine} needs Graphviz, whose `dot` is not on PATH; {_INSTALL}"
        ) from None
    except (graphviz.CalledProcessError, OSError, ValueError, KeyError) as error:
        said = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip()
        reason = said.splitlines()[-1] if said else error
        raise GodepsError(
            f"Graphviz's {engine} failed: {reason}; try a smaller view, or --layout board"
        ) from None


def _describe(
    source: Any, sizes: Sequence[Size], arcs: Sequence[Arc], clusters: Sequence[Cluster]
) -> None:
    """Add the graph to `source` as numbers only, so that odd names and fonts play no part."""
    if source.engine == "dot":
        source.attr(rankdir="LR", nodesep="0.04", ranksep="0.7")
    else:
        splines = "true" if len(arcs) <= _MAX_EDGES_FOR_SPLINES else "line"
        source.attr(overlap="false", sep="+10", esep="+2", splines=splines, start="1", pack="12")
        source.attr(mindist="0.2")
    source.attr("node", shape="box", fixedsize="true", label="")
    source.attr("edge", dir="none", headclip="false", tailclip="false")
    for node, size in enumerate(sizes):
        width, height = (f"{length / _POINTS_PER_INCH:.3f}" for length in size)
        source.node(str(node), width=width, height=height)
    for number, cluster in enumerate(clusters):
        with source.subgraph(name=f"cluster{number}") as part:
            width, height = (f"{length:.0f}" for length in cluster.heading)
            cell = f'<td width="{width}" height="{height}"></td>'
            part.attr(label=f'<<table border="0"><tr>{cell}</tr></table>>', margin="12")
            for node in cluster.members:
                part.node(str(node))
    source.edges((str(a), str(b)) for a, b in arcs if a != b)


def _drawing(result: Any, sizes: Sequence[Size], cluster_count: int) -> Drawing:
    """Convert Graphviz's JSON output."""
    objects = {item["name"]: item for item in result["objects"]}
    number = {objects[str(node)]["_gvid"]: node for node in range(len(sizes))}
    centres = [_points(objects[str(node)]["pos"])[0] for node in range(len(sizes))]
    curves = {
        (number[edge["tail"]], number[edge["head"]]): _points(edge["pos"])
        for edge in result.get("edges", ())
        if "pos" in edge
    }
    corners = [_points(objects[f"cluster{n}"]["bb"]) for n in range(cluster_count)]
    scale = _scale_without_overlap(centres, sizes)
    loose = [point for points in (*curves.values(), *corners) for point in points]
    used = bounds(
        box_around((scale * x, scale * y), *size)
        for (x, y), size in (*zip(centres, sizes, strict=True), *((p, (0, 0)) for p in loose))
    ).grown(0 if corners else _MARGIN)

    def shifted(points: Sequence[Point]) -> Curve:
        return tuple(
            (round(scale * x - used.left, 1), round(scale * y - used.top, 1)) for x, y in points
        )

    at = shifted(centres)
    return Drawing(
        round(used.width, 1),
        round(used.height, 1),
        at,
        {
            (a, b): (at[a], *shifted(curve[1:-1]), at[b])
            for (a, b), curve in curves.items()
            if len(curve) % 3 == 1 and not _coincide(curve, curves.get((b, a), ()))
        },
        [Box(left, top, right, bottom) for (left, bottom), (right, top) in map(shifted, corners)],
    )


def _coincide(there: Sequence[Point], back: Sequence[Point]) -> bool:
    """Tell whether two opposite edges lie on top of each other, as dot draws them."""
    return len(there) == len(back) and max(map(distance, there, back[::-1])) < 6


def _points(text: str) -> list[Point]:
    """Parse a list of points and flip them, since y grows upwards in Graphviz."""
    values = [float(value) for value in text.replace(",", " ").split()]
    return [(x, -y) for x, y in zip(values[::2], values[1::2], strict=True)]


def _scale_without_overlap(centres: Sequence[Point], sizes: Sequence[Size]) -> float:
    """Return the factor by which to spread the drawing so that no boxes overlap.

    Some builds of Graphviz cannot remove overlaps themselves.
    """
    boxes = [box_around(at, *size).grown(-1) for at, size in zip(centres, sizes, strict=True)]
    scale = 1.0
    for a, b in overlapping_pairs(boxes):
        apart = max(
            2 * abs(centres[a][axis] - centres[b][axis]) / (sizes[a][axis] + sizes[b][axis])
            for axis in (0, 1)
        )
        if not apart:
            raise ValueError("it put two nodes in one place")
        scale = max(scale, 1 / apart)
    return scale
