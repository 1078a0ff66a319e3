"""What surrounds a scene: the heading above it and the legend below."""

from dataclasses import dataclass

from godeps.layout.geometry import Box
from godeps.layout.hints import is_overview
from godeps.layout.labels import text_width
from godeps.render.markup import SANS_SERIF, escape, group, number
from godeps.render.svg_job import Job
from godeps.render.svg_legend import LEGEND_SIZE, board_keys, set_legend
from godeps.render.themes import Theme
from godeps.wording import counted

# Lengths here are screen pixels; a transform scales them to the scene.
_MARGIN = 24
_TITLE_SIZE = 22
_NOTE_SIZE = 13

_EDGE_NOUNS = {
    **dict.fromkeys(("type", "decl", "file"), "reference"),
    **dict.fromkeys(("package", "dir", "module"), "import"),
}


@dataclass(frozen=True, slots=True)
class Frame:
    box: Box
    """The whole picture."""
    description: str
    groups: tuple[str, ...]


def draw_frame(job: Job, theme: Theme) -> Frame:
    scene, title, summary = job.scene, job.title, job.subtitle or _summary(job)
    pixel = scene.pixel
    width = max(scene.width / pixel, text_width(summary, 0.9 * _NOTE_SIZE))
    note = f'font-size="{_NOTE_SIZE}" fill="{theme.muted}"'
    heading = [f'<text y="-14" {note}>{escape(summary)}</text>']
    above = 26.0
    if title:
        size = max(1.0, min(_TITLE_SIZE, width / text_width(title, 1.1)))
        heading.append(
            f'<text y="-35" font-size="{number(size)}" font-weight="bold" fill="{theme.ink}">'
            f"{escape(title)}</text>"
        )
        above = 32 + size
    legend, depth = set_legend(board_keys(job, theme), width)
    font, scale = f'font-family="{SANS_SERIF}"', f"scale({number(pixel, 3)})"
    groups = [group("heading", f'{font} transform="{scale}"', heading)]
    if legend:
        place = f'transform="translate(0 {number(scene.height)}) {scale}"'
        ink = f'font-size="{LEGEND_SIZE}" fill="{theme.muted}"'
        groups.append(group("legend", f"{font} {ink} {place}", legend))
    box = Box(0, -above * pixel, width * pixel, scene.height + (depth if legend else -10) * pixel)
    description = f"{title}: {summary}" if title else summary
    return Frame(box.grown(_MARGIN * pixel), description, tuple(groups))


def _summary(job: Job) -> str:
    graph = job.graph
    own = [node for node in graph.nodes if not node.external]
    parts = [counted(len(own), graph.level)]
    packages = len({node.package for node in own})
    if graph.level in ("type", "decl", "file") and packages > 1:
        parts[0] += f" in {counted(packages, 'package')}"
    if is_overview(graph):
        parts[0] += f" with {counted(sum(node.size for node in own), 'member')}"
    if outside := len(graph.nodes) - len(own):
        parts.append(f"{outside:,} more from outside")
    if graph.edges and is_overview(graph):
        weight = sum(edge.weight for edge in graph.edges)
        parts.append(f"{counted(weight, 'mention')} between them")
    elif graph.edges:
        parts.append(counted(len(graph.edges), _EDGE_NOUNS.get(graph.level, "edge")))
    cards = {region.name for region in job.scene.regions if region.community is not None}
    if len(cards) > 1 and job.grouping != "package":
        parts.append(counted(len(cards), "group"))
    return " · ".join(parts)
