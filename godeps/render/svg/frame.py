"""Draw what surrounds a scene: the heading above it and the legend below."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from godeps.analysis.written_code import left_out_note
from godeps.graph import LEVELS_OF_SOURCE, MAP_LEVELS
from godeps.layout.geometry import Box
from godeps.layout.hints import is_overview
from godeps.layout.labels import text_width
from godeps.render.picture import Picture
from godeps.render.svg.elements import GEPHI_FONT, SANS_SERIF, group
from godeps.render.svg.legend import (
    LEGEND_SIZE,
    LegendEntry,
    all_entries,
    draw_legend,
    shared_entries,
)
from godeps.render.themes import LIGHT
from godeps.render.xml_escaping import escape, number
from godeps.wording import counted

# Lengths here are screen pixels; a transform scales them to the scene.
_MARGIN = 24
_ABOVE_MAP = 8
_TITLE_SIZE = 22
_SUBTITLE_SIZE = 13

_GEPHI_TEXT_COLOUR = "#4c463e"


class Frame(NamedTuple):
    box: Box
    """This box holds the scene, the heading, the legend and a margin."""
    description: str
    """Screen readers say this in place of the picture."""
    layers: list[str]


def draw_frame(
    picture: Picture,
    subtitle: str | None,
    entries: Iterable[LegendEntry] | None = None,
) -> Frame:
    """Frame a picture in the light or dark theme. The subtitle defaults to the graph's counts."""
    scene, theme, summary = picture.scene, picture.theme, subtitle or _summary(picture)
    title, pixel = picture.style.title, scene.pixel
    width = max(scene.width / pixel, text_width(summary, 0.9 * _SUBTITLE_SIZE))
    note = f'font-size="{_SUBTITLE_SIZE}" fill="{theme.muted}"'
    heading = [f'<text y="-14" {note}>{escape(summary)}</text>']
    above = 26.0
    if title:
        size = max(1.0, min(_TITLE_SIZE, width / text_width(title, 1.1)))
        heading.append(
            f'<text y="-35" font-size="{number(size)}" font-weight="bold"'
            f' fill="{theme.foreground}">{escape(title)}</text>'
        )
        above = 32 + size
    legend, legend_height = draw_legend(entries or all_entries(picture), width)
    font, scale = f'font-family="{SANS_SERIF}"', f"scale({number(pixel, 3)})"
    # A map's boxes reach the very top of its page.
    lift = _ABOVE_MAP * (picture.is_map or bool(picture.hints.classes or picture.hints.flow))
    above, raised = above + lift, f"translate(0 -{lift}) " * bool(lift)
    layers = [group("heading", f'{font} transform="{raised}{scale}"', heading)]
    if legend:
        place = f'transform="translate(0 {number(scene.height)}) {scale}"'
        paint = f'font-size="{LEGEND_SIZE}" fill="{theme.muted}"'
        layers.append(group("legend", f"{font} {paint} {place}", legend))
    below = legend_height if legend else -10
    box = Box(0, -above * pixel, width * pixel, scene.height + below * pixel)
    description = f"{title}: {summary}" if title else summary
    return Frame(box.grown(_MARGIN * pixel), description, layers)


def draw_gephi_frame(picture: Picture, subtitle: str | None) -> Frame:
    """Frame a picture in the gephi theme, whose legend has only the symbols that Gephi lacks."""
    scene, title, layers = picture.scene, picture.style.title, []
    font = f'font-family="{GEPHI_FONT}"'
    size = max(8.0, scene.width / 100)
    box = Box(0, 0, scene.width, scene.height)
    subtitle = subtitle or left_out_note(picture.graph)
    if text := ": ".join(filter(None, (title, subtitle))):
        heading = f'<text y="{number(-size)}" font-size="{number(size)}">{escape(text)}</text>'
        layers.append(group("heading", f'{font} fill="{_GEPHI_TEXT_COLOUR}"', [heading]))
        box = Box(0, -2 * size, max(scene.width, text_width(text, size)), scene.height)
    scale = size / LEGEND_SIZE
    legend, legend_height = draw_legend(shared_entries(picture, LIGHT), box.width / scale)
    if legend:
        place = f'transform="translate(0 {number(scene.height)}) scale({number(scale, 3)})"'
        paint = f'font-size="{LEGEND_SIZE}" fill="{_GEPHI_TEXT_COLOUR}"'
        layers.append(group("legend", f"{font} {paint} {place}", legend))
        box = box._replace(bottom=scene.height + legend_height * scale)
    return Frame(box.grown(2 * size), title or "Graph", layers)


def _summary(picture: Picture) -> str:
    graph = picture.graph
    own = [node for node in graph.nodes if not node.external]
    parts = [counted(len(own), graph.level)]
    packages = len({node.package for node in own})
    if graph.level in LEVELS_OF_SOURCE and packages > 1:
        parts[0] += f" in {counted(packages, 'package')}"
    if picture.is_map and graph.level in MAP_LEVELS:
        return " · ".join([*parts, *_map_summary(picture)])
    if is_overview(graph):
        parts[0] += f" with {counted(sum(node.size for node in own), 'member')}"
    if outside := len(graph.nodes) - len(own):
        parts.append(f"{outside:,} more from outside")
    if graph.edges and is_overview(graph):
        weight = sum(edge.weight for edge in graph.edges)
        parts.append(f"{counted(weight, 'mention')} between them")
    elif graph.edges:
        parts.append(counted(len(graph.edges), "edge"))
    regions = {region.name for region in picture.scene.regions if region.community is not None}
    if len(regions) > 1 and picture.group_noun != "package":
        parts.append(counted(len(regions), picture.group_noun))
    if note := left_out_note(graph):
        parts.append(note)
    return " · ".join(parts)


def _map_summary(picture: Picture) -> Iterator[str]:
    graph = picture.graph
    outside = {node.id for node in graph.nodes if node.external}
    if graph.level == "component":
        yield counted(sum(node.size for node in graph.nodes if not node.external), "package")
    if outside:
        yield f"{len(outside):,} more from outside"
    marks = (route.on_map for route in picture.scene.routes)
    if upward := sum(e.weight for e, m in zip(graph.edges, marks, strict=True) if m and m.upward):
        yield f"{counted(upward, 'import')} upward"
    elif graph.edges:
        yield "no import points upward"
