"""Draw the legend, which explains only the symbols that the picture holds."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from godeps.graph import LEVELS_OF_SOURCE, MAP_LEVELS, Edge
from godeps.layout.geometry import Box
from godeps.layout.glyphs import quiet_nodes
from godeps.layout.hints import CHANGES, is_indirect, is_overview
from godeps.layout.labels import short_title, text_width
from godeps.layout.routing.strokes import CHANGE_WIDTH
from godeps.layout.scene import Route
from godeps.render.picture import Picture
from godeps.render.svg import symbols
from godeps.render.svg.elements import rectangle
from godeps.render.themes import Theme
from godeps.render.visual_traits import NodeCategory, node_category
from godeps.render.xml_escaping import escape, number
from godeps.wording import DIR_EDGES, noun

# Lengths here are screen pixels.
LEGEND_SIZE = 12
_LINE_HEIGHT = 22

_VERBS = {
    **dict.fromkeys(LEVELS_OF_SOURCE, "refers to"),
    **dict.fromkeys(("package", "dir", "module", "component"), "imports"),
    "op": "takes input from",
}


class LegendEntry(NamedTuple):
    """A symbol and its meaning. The sample is SVG that lies to the right of (0, 0)."""

    sample: str
    sample_width: int
    meaning: str


def draw_legend(entries: Iterable[LegendEntry], width: float) -> tuple[list[str], int]:
    """Wrap the entries into lines below y = 0. Return them, and the y of the last line."""
    drawn = []
    x, y = 0.0, _LINE_HEIGHT
    for entry in entries:
        length = entry.sample_width + 7 + text_width(entry.meaning, 0.9 * LEGEND_SIZE)
        if x and x + length > width:
            x, y = 0, y + _LINE_HEIGHT
        text = f'<text x="{entry.sample_width + 7}" y="4">{escape(entry.meaning)}</text>'
        drawn.append(f'<g transform="translate({number(x)} {y})">{entry.sample}{text}</g>')
        x += length + 20
    return drawn, y


def all_entries(picture: Picture) -> Iterator[LegendEntry]:
    """Yield the entries of the light and dark themes."""
    if picture.is_map:
        yield from _map_entries(picture, picture.theme)
        return
    yield from _node_entries(picture, picture.theme)
    yield from _edge_entries(picture, picture.theme)
    yield from shared_entries(picture, picture.theme)
    if picture.scene.regions:
        yield from _region_entries(picture, picture.theme)
    elif not picture.hints.changes:
        yield from colour_entries(picture, picture.theme)


def shared_entries(picture: Picture, theme: Theme) -> Iterator[LegendEntry]:
    """Yield the entries that every theme has: indirect edges, the focus and the changes."""
    graph, hints, grey = picture.graph, picture.hints, theme.neutral
    samples = {edge.kinds: edge for edge in graph.edges}.values()
    if kinds := sorted({kind for edge in samples if is_indirect(edge) for kind in edge.kinds}):
        yield LegendEntry(_arrow(grey, 1.2, symbols.INDIRECT_DASHES), 30, ", ".join(kinds))
    if any(node.id in hints.focus for node in graph.nodes):
        yield LegendEntry(
            symbols.focus_ring((9, 0), 3.5, grey) + _dot(9, 4.5, grey), 18, "in focus"
        )
    if hints.changes:
        yield from _change_entries(picture, theme)


def _change_entries(picture: Picture, theme: Theme) -> Iterator[LegendEntry]:
    changes = picture.hints.changes
    of_nodes = {changes.get(node.id) for node in picture.graph.nodes}
    of_edges = {(changes.get((r.source, r.target)), r.cyclic) for r in picture.scene.routes}
    for change in CHANGES:
        sample, width = "", 0
        if (change, False) in of_edges:
            sample, width = _changed_arrow(change, theme, cyclic=False), 32
        if change in of_nodes:
            sample, width = sample + symbols.badge(change, (width + 7, 0), 7, theme), width + 14
        if sample:
            yield LegendEntry(sample, width, change)
        if (change, True) in of_edges:
            yield LegendEntry(
                _changed_arrow(change, theme, cyclic=True), 32, f"{change}, on a cycle"
            )


def _changed_arrow(change: str, theme: Theme, *, cyclic: bool) -> str:
    band = symbols.edge_highlight("M0 0H23", theme, cyclic=cyclic) if change == "added" else ""
    return band + _arrow(theme.change(change), CHANGE_WIDTH, symbols.CHANGE_DASHES[change])


def _node_entries(picture: Picture, theme: Theme) -> Iterator[LegendEntry]:
    graph, focus, grey = picture.graph, picture.hints.focus, theme.neutral
    # A node of unknown kind is drawn as a disc, though it may be an interface.
    are_known = all(node.external or node.kind != "unknown" for node in graph.nodes)
    meanings: dict[NodeCategory, str] = {
        "concrete": "concrete type" if graph.level == "type" and are_known else noun(graph.level),
        "interface": "interface",
        "outside": f"outside {noun(graph.level)}",
    }
    categories = {node_category(node) for node in graph.nodes}
    for category, meaning in meanings.items():
        if category in categories:
            paint = symbols.circle_paint(category, 5, grey, theme)
            yield LegendEntry(f'<circle cx="6" r="5" {paint}/>', 12, meaning)
    if quiet := quiet_nodes(graph, picture.hints):
        sample = f'<circle cx="4" r="3" fill="{grey}"{symbols.QUIET_PAINT}/>'
        yield LegendEntry(sample, 8, f"generated {noun(graph.level)}")
    resized = focus | quiet
    if len({p.label.size for p in picture.scene.places if p.node.id not in resized}) > 1:
        meaning = "larger: more members" if is_overview(graph) else "larger: more used"
        yield LegendEntry(_dot(3, 3, grey) + _dot(16, 7, grey), 23, meaning)


def _edge_entries(picture: Picture, theme: Theme) -> Iterator[LegendEntry]:
    graph, hints, routes = picture.graph, picture.hints, picture.scene.routes

    def unchanged() -> Iterator[tuple[Route, Edge]]:
        return ((r, e) for r, e in zip(routes, graph.edges, strict=True) if not hints.change_of(e))

    if any(not (route.cyclic or is_indirect(edge)) for route, edge in unchanged()):
        verb = "refers to" if is_overview(graph) else _VERBS.get(graph.level, "points to")
        yield LegendEntry(
            _arrow(theme.neutral, 1.2), 30, DIR_EDGES if graph.level == "dir" else verb
        )
    if is_overview(graph) and len({route.width for route in routes}) > 1:
        yield LegendEntry(_arrow(theme.neutral, 4), 30, "wider: more mentions")
    if any(route.cyclic for route, _ in unchanged()):
        yield LegendEntry(
            _arrow(theme.neutral if hints.changes else theme.cycle, 2.6), 30, "on a cycle"
        )


def _map_entries(picture: Picture, theme: Theme) -> Iterator[LegendEntry]:
    marks = [route.on_map for route in picture.scene.routes if route.on_map]
    verb = _VERBS.get(picture.graph.level, "points to")
    if any(not (m.upward or m.breach or m.hidden) for m in marks):
        rest = " (implied arrows left out)" * any(m.implied and m.hidden for m in marks)
        yield LegendEntry(_arrow(theme.neutral, 1.4), 30, verb + rest)
    if faint := next((m for m in marks if m.implied and not m.hidden), None):
        colour = symbols.map_edge_colour(faint, theme)
        yield LegendEntry(_arrow(colour, 1.4), 30, "implied by other arrows")
    if any(m.upward and not m.breach for m in marks):
        yield LegendEntry(_arrow(theme.cycle, 1.4), 30, f"{verb} upward, and how many times")
    if any(place.frame and place.frame.upward for place in picture.scene.places):
        yield LegendEntry(_upward_note(theme.cycle), 45, f"{verb} pkg upward, 2 times")
    if rules := sorted({rule for m in marks if m.breach for rule in m.breach.split()}):
        sample = _arrow(theme.cycle, 2.4) + rectangle(Box(2, -6, 17, 6), 6, f'fill="{theme.cycle}"')
        names = ", ".join(map(short_title, rules[:3])) + ", …" * bool(rules[3:])
        yield LegendEntry(sample, 30, f"breaks a rule: {names}")
    if any(node.external for node in picture.graph.nodes):
        rest = " (arrows left out)" * any(m.hidden and not m.implied for m in marks)
        yield outside_entry(f"outside {noun(picture.graph.level)}{rest}", theme.neutral, corner=3)
    if picture.hints.groups_given or picture.graph.level not in MAP_LEVELS:
        yield from colour_entries(picture, theme)
    elif not picture.hints.annotations.layer_of:
        yield from _folder_entries(picture, theme)


def outside_entry(meaning: str, colour: str, corner: float = 2) -> LegendEntry:
    """Explain the dashed outline of a box."""
    paint = f'fill="none" stroke="{colour}" stroke-dasharray="3 3"'
    return LegendEntry(rectangle(Box(0, -7, 22, 7), corner, paint), 22, meaning)


def _folder_entries(picture: Picture, theme: Theme) -> Iterator[LegendEntry]:
    """Explain the colours of a map without layers. The first slot is for boxes with no siblings."""
    if slots := sorted({place.slot for place in picture.scene.places if place.slot}):
        yield _same_colour(slots, "folder", theme)


def _region_entries(picture: Picture, theme: Theme) -> Iterator[LegendEntry]:
    if picture.scene.routes or picture.hints.groups_given:
        shades, word = theme.shades(0), picture.group_noun
        region = (
            f'<rect y="-7" width="22" height="14" rx="3" fill="{shades.tint}"'
            f' stroke="{shades.border}"/>'
        )
        yield LegendEntry(
            region, 22, word if picture.hints.groups_given else f"closely linked {word}"
        )


def colour_entries(picture: Picture, theme: Theme) -> Iterator[LegendEntry]:
    """Say what the colours stand for, in a picture that has no titled regions to do so."""
    slots = {place.node.id: place.slot for place in picture.scene.places}
    used = sorted({slot for slot in slots.values() if slot is not None})
    if picture.hints.groups_given:
        for group in picture.groups:
            if (slot := slots[group.members[0]]) is not None:
                yield LegendEntry(_swatch(theme.solid(slot)), 12, short_title(group.title))
        if None in slots.values():
            yield LegendEntry(_swatch(theme.neutral), 12, "others")
    elif len(used) > 1:
        yield _same_colour(used, picture.group_noun, theme)


def _same_colour(slots: Sequence[int], shared: str, theme: Theme) -> LegendEntry:
    dots = [_dot(4 + 9 * i, 4, theme.solid(slot)) for i, slot in enumerate(slots[:3])]
    return LegendEntry("".join(dots), 9 * len(dots), f"same colour: same {shared}")


def _upward_note(colour: str) -> str:
    """Draw an example of the note in a box that stands for an upward edge with no arrow."""
    return (
        f'<path d="M3 5V-1" stroke="{colour}" stroke-width="1.4"/>'
        f'<path d="M3 -6L0 -1H6z" fill="{colour}"/><text x="10" y="4" fill="{colour}">pkg 2</text>'
    )


def _swatch(colour: str) -> str:
    return f'<rect y="-6" width="12" height="12" rx="2" fill="{colour}"/>'


def _dot(x: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x}" r="{radius}" fill="{colour}"/>'


def _arrow(colour: str, width: float, dashes: str = "") -> str:
    wing = number(2.4 + width / 2)
    return (
        f'<path d="M0 0H23" stroke="{colour}" stroke-width="{width}"{dashes}/>'
        f'<path d="M30 0L22 -{wing}V{wing}z" fill="{colour}"/>'
    )
