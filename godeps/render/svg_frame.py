"""What surrounds a scene: the heading above it and the legend below."""

from collections.abc import Iterator
from dataclasses import dataclass

from godeps.layout.geometry import Box
from godeps.layout.labels import counted, text_width
from godeps.layout.scene import Scene
from godeps.render.markup import SANS_SERIF, escape, group, number
from godeps.render.svg_marks import CYCLE_DASHES, Look, circle_paint, look_of
from godeps.render.themes import Theme

# Lengths here are screen pixels; a transform scales them to the scene.
_MARGIN = 24
_TITLE_SIZE = 22
_NOTE_SIZE = 13
_LEGEND_SIZE = 12
_LEGEND_LINE = 22


@dataclass(frozen=True, slots=True)
class Frame:
    box: Box
    """The whole picture."""
    description: str
    groups: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Key:
    """One entry of the legend, with a sample drawn to the right of (0, 0)."""

    sample: str
    sample_width: int
    meaning: str


def draw_frame(scene: Scene, theme: Theme, level: str, title: str | None) -> Frame:
    pixel = scene.pixel
    width = scene.width / pixel
    summary = _summary(scene, level)
    heading = [f'<text y="-14" font-size="{_NOTE_SIZE}" fill="{theme.muted}">{summary}</text>']
    above = 26.0
    if title:
        size = max(1.0, min(_TITLE_SIZE, width / text_width(title, 1.1)))
        heading.append(
            f'<text y="-35" font-size="{number(size)}" font-weight="bold" fill="{theme.ink}">'
            f"{escape(title)}</text>"
        )
        above = 32 + size
    legend = []
    x, y = 0.0, _LEGEND_LINE
    for key in _keys(scene, theme, level):
        length = key.sample_width + 7 + text_width(key.meaning, 0.9 * _LEGEND_SIZE)
        if x and x + length > width:
            x, y = 0, y + _LEGEND_LINE
        text = f'<text x="{key.sample_width + 7}" y="4">{key.meaning}</text>'
        legend.append(f'<g transform="translate({number(x)} {y})">{key.sample}{text}</g>')
        x += length + 20
    font, scale = f'font-family="{SANS_SERIF}"', f"scale({number(pixel, 3)})"
    groups = [group("heading", f'{font} transform="{scale}"', heading)]
    if legend:
        place = f'transform="translate(0 {number(scene.height)}) {scale}"'
        ink = f'font-size="{_LEGEND_SIZE}" fill="{theme.muted}"'
        groups.append(group("legend", f"{font} {ink} {place}", legend))
    box = Box(0, -above * pixel, scene.width, scene.height + (y if legend else -10) * pixel)
    description = f"{title}: {summary}" if title else summary
    return Frame(box.grown(_MARGIN * pixel), description, tuple(groups))


def _summary(scene: Scene, level: str) -> str:
    parts = [counted(len(scene.places), level)]
    if scene.routes:
        parts.append(counted(len(scene.routes), "reference"))
    if (groups := sum(region.community is not None for region in scene.regions)) > 1:
        parts.append(counted(groups, "group"))
    return escape(" · ".join(parts))


def _keys(scene: Scene, theme: Theme, level: str) -> Iterator[_Key]:
    grey = theme.neutral
    noun = escape(counted(1, level).removeprefix("1 "))
    meanings: dict[Look, str] = {
        "concrete": "concrete type" if level == "type" else noun,
        "interface": "interface",
        "outside": f"outside {noun}",
    }
    looks = {look_of(place.node) for place in scene.places}
    for look, meaning in meanings.items():
        if look in looks:
            yield _Key(f'<circle cx="6" r="5" {circle_paint(look, 5, grey, theme)}/>', 12, meaning)
    if len({place.label.size for place in scene.places}) > 1:
        dots = f'<circle cx="3" r="3" fill="{grey}"/><circle cx="16" r="7" fill="{grey}"/>'
        yield _Key(dots, 23, "larger: more used")
    if any(not route.cyclic for route in scene.routes):
        yield _Key(_arrow(grey, 'stroke-width="1.2"'), 30, "refers to")
    if any(route.cyclic for route in scene.routes):
        dashes = f'stroke-width="2" stroke-dasharray="{CYCLE_DASHES}"'
        yield _Key(_arrow(theme.cycle, dashes), 30, "on a cycle")
    if scene.routes and scene.regions:
        shades = theme.shades(0)
        card = (
            f'<rect y="-7" width="22" height="14" rx="3" fill="{shades.tint}"'
            f' stroke="{shades.border}"/>'
        )
        yield _Key(card, 22, "closely linked group")


def _arrow(colour: str, style: str) -> str:
    return (
        f'<path d="M0 0H23" stroke="{colour}" {style}/><path d="M30 0l-8 -3v6z" fill="{colour}"/>'
    )
