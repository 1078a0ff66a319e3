"""The legend, which explains only what the picture holds."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from godeps.layout.hints import CHANGES, is_overview
from godeps.layout.labels import short_title, text_width
from godeps.layout.routing.strokes import CHANGE_WIDTH
from godeps.render import svg_marks as marks
from godeps.render.diagram import is_indirect
from godeps.render.markup import escape, number
from godeps.render.svg_job import Job
from godeps.render.svg_marks import Look, circle_paint, look_of
from godeps.render.themes import Theme
from godeps.wording import noun

# Lengths here are screen pixels.
LEGEND_SIZE = 12
_LINE = 22

_VERBS = {
    "type": "refers to",
    "decl": "refers to",
    "file": "refers to",
    "package": "imports",
    "dir": "imports",
    "module": "imports",
    "op": "takes input from",
}


class Key(NamedTuple):
    """One entry, with a sample drawn to the right of (0, 0)."""

    sample: str
    sample_width: int
    meaning: str


def set_legend(keys: Iterable[Key], width: float) -> tuple[list[str], int]:
    """The entries in lines under y = 0, and the y of the last line."""
    entries = []
    x, y = 0.0, _LINE
    for key in keys:
        length = key.sample_width + 7 + text_width(key.meaning, 0.9 * LEGEND_SIZE)
        if x and x + length > width:
            x, y = 0, y + _LINE
        text = f'<text x="{key.sample_width + 7}" y="4">{escape(key.meaning)}</text>'
        entries.append(f'<g transform="translate({number(x)} {y})">{key.sample}{text}</g>')
        x += length + 20
    return entries, y


def board_keys(job: Job, theme: Theme) -> Iterator[Key]:
    yield from _node_keys(job, theme)
    yield from _edge_keys(job, theme)
    yield from special_keys(job, theme)
    if job.scene.regions:
        yield from _card_keys(job, theme)
    elif not job.hints.changes:
        yield from _colour_keys(job, theme)


def special_keys(job: Job, theme: Theme) -> Iterator[Key]:
    """For the marks that every theme has."""
    graph, hints, grey = job.graph, job.hints, theme.neutral
    if kinds := sorted({kind for edge in graph.edges if is_indirect(edge) for kind in edge.kinds}):
        yield Key(_arrow(grey, 1.2, marks.INDIRECT_DASHES), 30, ", ".join(kinds))
    if any(node.id in hints.focus for node in graph.nodes):
        yield Key(marks.halo((9, 0), 3.5, grey) + _dot(9, 4.5, grey), 18, "in focus")
    of_nodes = {hints.changes.get(node.id) for node in graph.nodes}
    of_edges = {(hints.changes.get((r.source, r.target)), r.cyclic) for r in job.scene.routes}
    for change in CHANGES:
        sample, width = "", 0
        if (change, False) in of_edges:
            sample, width = _changed_arrow(change, theme, cyclic=False), 32
        if change in of_nodes:
            sample, width = sample + marks.badge(change, (width + 7, 0), 7, theme), width + 14
        if sample:
            yield Key(sample, width, change)
        if (change, True) in of_edges:
            yield Key(_changed_arrow(change, theme, cyclic=True), 32, f"{change}, on a cycle")


def _changed_arrow(change: str, theme: Theme, *, cyclic: bool) -> str:
    band = marks.band("M0 0H23", theme, cyclic=cyclic) if change == "added" else ""
    return band + _arrow(theme.change(change), CHANGE_WIDTH, marks.CHANGE_DASHES[change])


def _node_keys(job: Job, theme: Theme) -> Iterator[Key]:
    graph, grey = job.graph, theme.neutral
    # A node of unknown kind is drawn as a disc, though it may be an interface.
    are_known = all(node.external or node.kind != "unknown" for node in graph.nodes)
    meanings: dict[Look, str] = {
        "concrete": "concrete type" if graph.level == "type" and are_known else noun(graph.level),
        "interface": "interface",
        "outside": f"outside {noun(graph.level)}",
    }
    looks = {look_of(node) for node in graph.nodes}
    for look, meaning in meanings.items():
        if look in looks:
            yield Key(f'<circle cx="6" r="5" {circle_paint(look, 5, grey, theme)}/>', 12, meaning)
    if len({p.label.size for p in job.scene.places if p.node.id not in job.hints.focus}) > 1:
        meaning = "larger: more members" if is_overview(graph) else "larger: more used"
        yield Key(_dot(3, 3, grey) + _dot(16, 7, grey), 23, meaning)


def _edge_keys(job: Job, theme: Theme) -> Iterator[Key]:
    graph, routes = job.graph, job.scene.routes
    same = [(r, e) for r, e in zip(routes, graph.edges, strict=True) if not job.hints.change_of(e)]
    if any(not (route.cyclic or is_indirect(edge)) for route, edge in same):
        verb = "refers to" if is_overview(graph) else _VERBS.get(graph.level, "points to")
        yield Key(_arrow(theme.neutral, 1.2), 30, verb)
    if is_overview(graph) and len({route.width for route in routes}) > 1:
        yield Key(_arrow(theme.neutral, 4), 30, "wider: more mentions")
    if any(route.cyclic for route, _ in same):
        yield Key(
            _arrow(theme.neutral if job.hints.changes else theme.cycle, 2.6), 30, "on a cycle"
        )


def _card_keys(job: Job, theme: Theme) -> Iterator[Key]:
    if job.scene.routes or job.hints.groups_given:
        shades = theme.shades(0)
        card = (
            f'<rect y="-7" width="22" height="14" rx="3" fill="{shades.tint}"'
            f' stroke="{shades.border}"/>'
        )
        yield Key(card, 22, job.grouping if job.hints.groups_given else "closely linked group")


def _colour_keys(job: Job, theme: Theme) -> Iterator[Key]:
    """Without cards, the legend has to say what the colours are."""
    slots = {place.node.id: place.slot for place in job.scene.places}
    used = sorted({slot for slot in slots.values() if slot is not None})
    if job.hints.groups_given:
        for group in job.groups:
            if (slot := slots[group.members[0]]) is not None:
                yield Key(_swatch(theme.solid(slot)), 12, short_title(group.title))
        if None in slots.values():
            yield Key(_swatch(theme.neutral), 12, "others")
    elif len(used) > 1:
        dots = [_dot(4 + 9 * i, 4, theme.solid(slot)) for i, slot in enumerate(used[:3])]
        yield Key("".join(dots), 9 * len(dots), "same colour: closely linked")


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
