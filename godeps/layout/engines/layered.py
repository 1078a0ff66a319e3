"""The layered layout, which draws a map: boxes in rows, with users above what they use."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import fsum, sqrt

from godeps.analysis.layering import layering_of
from godeps.errors import GodepsError
from godeps.graph import MAP_LEVELS, Graph, Node
from godeps.layout.colour_slots import slots_by_size
from godeps.layout.engines.gephi import gephi_places, moved_to, reserved_size, with_gephi_routes
from godeps.layout.geometry import Box, Point, bounds, distance
from godeps.layout.hints import LayoutHints, is_indirect
from godeps.layout.indexed_graph import IndexedGraph
from godeps.layout.labels import band_title, map_labels, short_title, text_width
from godeps.layout.layers.arrangement import arrange
from godeps.layout.layers.model import Arrangement, BoxLink, Shape
from godeps.layout.map_boxes import NOTE_SIZE, BoxContent
from godeps.layout.map_edges import EdgePlan, plan_edges, route_of
from godeps.layout.scene import COLOUR_SLOTS, Band, MapEdge, Scene, TextLine
from godeps.wording import counted

MOST_NODES = 1000
_MOST_ARROWS = 5000
_PAGE_WIDTH = 852
"""With its margins, the picture is then as wide as a README's column."""
_EXTRA_WIDTH = 160
_NARROWEST_PAGE = 480
_PAGE_OF_A_FEW = 600
_BOXES_ON_A_PAGE = 30
_BAND_PADDING = 10


def lay_out(indexed: IndexedGraph, hints: LayoutHints, previous: Scene | None = None) -> Scene:
    """Return the map. It is the fresh one, unless another stays closer to the previous scene."""
    _check_limit(len(indexed.graph.nodes), MOST_NODES, "nodes")
    return steadiest(lambda before: _Map(indexed, hints, before).scene(), previous)


def steadiest(draw: Callable[[Mapping[str, Point]], Scene], previous: Scene | None) -> Scene:
    """Draw afresh and from the nodes' previous places, and return the scene that moves less."""
    fresh = draw({})
    if not previous or not (before := _anchors(previous)) or _anchors(fresh) == before:
        return fresh

    def movement(scene: Scene) -> float:
        return fsum(distance(at, before[n]) for n, at in _anchors(scene).items() if n in before)

    return min(fresh, draw(before), key=movement)


def _anchors(scene: Scene) -> dict[str, Point]:
    return {
        p.node.id: (p.frame.box.centre[0], p.frame.box.top) if p.frame else (p.x, p.y)
        for p in scene.places
    }


def _check_limit(count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise GodepsError(
            f"--layout layers draws at most {limit:,} {unit}, and this picture has {count:,}; try "
            "--level component, a smaller view with --package PATTERN, or --layout board"
        )


class _Map:
    def __init__(
        self, indexed: IndexedGraph, hints: LayoutHints, previous: Mapping[str, Point]
    ) -> None:
        self._indexed, self._hints, self._previous = indexed, hints, previous
        self._graph = graph = indexed.graph
        heights = {node: y for node, (_, y) in previous.items()}
        layering = layering_of(graph, hints.annotations, heights)
        self._plans = plan_edges(graph, layering, hints)
        _check_limit(sum(plan.has_arrow for plan in self._plans), _MOST_ARROWS, "arrows")
        number = indexed.number_of
        self._lowered = [(number[a], number[b]) for a, b in sorted(layering.lowered)]
        self._tiers = [layering.tiers[node.id] for node in graph.nodes]
        self._titles = {2 * n + 1: names for n, names in enumerate(hints.annotations.layers)}
        # Outside nodes that have no arrows are listed in a band of their own.
        if any(not (plan.has_arrow or plan.upward or plan.implied) for plan in self._plans):
            last, users = 2 * len(self._titles) + 1, {edge.source for edge in graph.edges}
            self._titles[last] = ("outside",)
            for index, node in enumerate(graph.nodes):
                if node.external and node.id not in users:
                    self._tiers[index] = last
        self._titles = {tier: names for tier, names in self._titles.items() if tier in self._tiers}

    def scene(self) -> Scene:
        return self._gephi_scene() if self._hints.gephi else self._themed_scene()

    def _themed_scene(self) -> Scene:
        indexed, contents = self._indexed, list(_contents(self._graph, self._plans, self._hints))
        boxes = defaultdict(list)
        for content, tier in zip(contents, self._tiers, strict=True):
            boxes[tier].append(content.name)
        titles = {tier: band_title(names, boxes[tier]) for tier, names in self._titles.items()}
        widest = max((text_width(t, NOTE_SIZE) for ts in titles.values() for t in ts), default=0)
        left, margin = (0, 0)
        if titles:
            left, margin = round(widest) + _BAND_PADDING * (2 if widest else 1), _BAND_PADDING
        width = max(_NARROWEST_PAGE, self._page_width() - left - margin)
        arrows = Counter(
            end
            for plan, ends in zip(self._plans, indexed.arcs, strict=True)
            for end in ((ends[0], plan.upward), (ends[1], not plan.upward))
            if plan.has_arrow
        )
        shapes = []
        for node, content in enumerate(contents):
            ports = max(arrows[node, True], arrows[node, False])
            wish = max(content.full_width, 170 + 480 * content.prominence, 170 * ports)
            shapes.append(Shape(content.min_width, 0, 0 if content.node.external else wish))
        drawn = self._arranged(shapes, width, left, margin, contents)
        if drawn.detours > width:
            # The text of a slightly wider page can still be read in the column.
            wider = self._arranged(shapes, width + _EXTRA_WIDTH, left, margin, contents)
            drawn = wider if wider.detours <= 0.75 * drawn.detours else drawn
        slots = self._slots([content.name for content in contents])
        places = tuple(
            content.place(box, indexed.community_of(node).id, slots[node])
            for node, (content, box) in enumerate(zip(contents, drawn.boxes, strict=True))
        )
        frames = [place.frame for place in places if place.frame]
        routes = tuple(
            route_of(plan, line, count, frames[source], frames[target])
            for plan, line, count, (source, target) in zip(
                self._plans, drawn.lines, drawn.labels, indexed.arcs, strict=True
            )
        )
        bands = tuple(self._band(tier, lines, drawn) for tier, lines in sorted(titles.items()))
        return Scene(drawn.width, drawn.height, places, routes, bands=bands)

    def _gephi_scene(self) -> Scene:
        """Put the theme's own dots and labels in the rows, with no boxes."""
        sized = gephi_places(self._indexed)
        shapes = [Shape(2 * (w // 2 + 1), 24) for w, _ in map(reserved_size, sized)]
        drawn = self._arranged(shapes, self._page_width(), 0, 0, None)
        places = tuple(moved_to(p, box.centre) for p, box in zip(sized, drawn.boxes, strict=True))
        scene = with_gephi_routes(Scene(drawn.width, drawn.height, places, ()), self._graph, {})
        routes = (
            r._replace(on_map=MapEdge(p.upward, p.implied, not p.has_arrow, p.breach, None))
            for r, p in zip(scene.routes, self._plans, strict=True)
        )
        return replace(scene, routes=tuple(routes))

    def _page_width(self) -> int:
        own = sum(not node.external for node in self._graph.nodes)
        boxes = own + (len(self._graph.nodes) - own) / 8
        if len(self._graph.nodes) < 6:
            return _PAGE_OF_A_FEW
        return round(_PAGE_WIDTH * sqrt(max(1, boxes / _BOXES_ON_A_PAGE)))

    def _arranged(
        self,
        shapes: Sequence[Shape],
        width: float,
        left: float,
        margin: float,
        contents: Sequence[BoxContent] | None,
    ) -> Arrangement:
        """Arrange the boxes, with room for the bands' titles on the left and a margin around."""
        before = (self._previous.get(node.id) for node in self._graph.nodes)
        shapes = [
            shape._replace(layer=tier, previous=at and (at[0] - left, at[1]))
            for shape, tier, at in zip(shapes, self._tiers, before, strict=True)
        ]
        links = [
            BoxLink(
                *ends,
                plan.upward,
                plan.has_arrow,
                _kind(plan),
                (contents and plan.count_size) or None,
            )
            for plan, ends in zip(self._plans, self._indexed.arcs, strict=True)
        ]
        links += [BoxLink(*ends, routed=False) for ends in self._lowered]
        height_at = (lambda box, wide: contents[box].height_at(wide)) if contents else None
        drawn, edges = arrange(shapes, links, width, height_at), len(self._plans)
        drawn = drawn._replace(lines=drawn.lines[:edges], labels=drawn.labels[:edges])
        return drawn.padded(left, margin)

    def _band(self, tier: int, lines: Sequence[str], drawn: Arrangement) -> Band:
        rows = bounds(box for box, of in zip(drawn.boxes, self._tiers, strict=True) if of == tier)
        box = Box(0, rows.top - _BAND_PADDING, drawn.width, rows.bottom + _BAND_PADDING)
        title = (
            TextLine(t, _BAND_PADDING, box.top + 17 + 14 * n, NOTE_SIZE)
            for n, t in enumerate(lines)
        )
        return Band(box, tuple(title))

    def _slots(self, names: Sequence[str]) -> Sequence[int | None]:
        """Colour by the given groups, else by declared layer, else by each name's first folder."""
        nodes, layer_of = self._graph.nodes, self._hints.annotations.layer_of
        if self._hints.groups_given or self._graph.level not in MAP_LEVELS:
            slots = slots_by_size(self._indexed, self._hints)
            return [slots[group] for group in self._indexed.group_of]
        if layer_of:
            return [layer_of[n.id] % COLOUR_SLOTS if n.id in layer_of else None for n in nodes]
        unimported = self._hints.annotations.unimported
        tops = [
            None if n.external or n.id in unimported else name.partition("/")[0]
            for n, name in zip(nodes, names, strict=True)
        ]
        folders = {
            top: f"{n.package.removesuffix(name)}{top}/"
            for n, name, top in zip(nodes, names, tops, strict=True)
            if top and name != top and n.package.endswith(name)
        }

        def has_strangers(top: str) -> bool:
            """`internal/log` keeps its folder, unlike its siblings, if `log` is taken."""
            others = (n for n, its in zip(nodes, tops, strict=True) if its not in (top, None))
            return top in folders and any(n.package.startswith(folders[top]) for n in others)

        shared = (top for top, count in Counter(tops).items() if top and count > 1)
        families = sorted(top for top in shared if not has_strangers(top))
        slot_of = {top: 1 + rank % (COLOUR_SLOTS - 1) for rank, top in enumerate(families)}
        return [None if top is None else slot_of.get(top, 0) for top in tops]


def _kind(plan: EdgePlan) -> str:
    """Return a key for the look of an edge, since only edges that look alike may share a line."""
    return f"{bool(plan.breach)} {plan.implied} {is_indirect(plan.edge)}"


def _contents(graph: Graph, plans: Sequence[EdgePlan], hints: LayoutHints) -> Iterator[BoxContent]:
    names = dict(zip((node.id for node in graph.nodes), map_labels(graph), strict=True))
    listed, links = defaultdict(list), Counter[str]()
    outside = {node.id for node in graph.nodes if node.external}
    for plan in sorted(plans, key=lambda plan: -plan.edge.weight):
        edge = plan.edge
        if edge.target not in outside:
            links.update(dict.fromkeys((edge.source, edge.target), edge.weight))
        if plan.is_listed:
            listed[edge.source].append(f"{names[edge.target]} {edge.weight:,}")
    broken = hints.annotations.rules_broken()
    sizes = {node.id: _size(node, graph.level, hints) for node in graph.nodes}
    largest = max((count for node, (count, _) in sizes.items() if node not in outside), default=1)
    for node in graph.nodes:
        count, unit = sizes[node.id]
        if node.external:
            yield BoxContent(node, names[node.id], upward=listed[node.id])
            continue
        rules = broken.get((node.id, node.id), "")
        # A part matters by its size and by how much of the project deals with it.
        share = (count - 1) / max(8, largest) + links[node.id] / max([20, *links.values()])
        yield BoxContent(
            node,
            names[node.id],
            counted(count, unit)
            if unit
            else ""
            if node.kind in ("unknown", graph.level)
            else node.kind,
            hints.annotations.synopses.get(node.id, ""),
            listed[node.id],
            round(sqrt(share / 2), 1),
            rules and f"breaks {short_title(rules.replace(' ', ', '))}",
            node.id in hints.annotations.essential,
        )


def _size(node: Node, level: str, hints: LayoutHints) -> tuple[int, str]:
    """Return how large a node is and in what unit, which is empty if that is not known."""
    if level == "component":
        return node.size, "package"
    if files := hints.annotations.files.get(node.id):
        return files, "file"
    return node.size, "member" * (node.size != 1)
