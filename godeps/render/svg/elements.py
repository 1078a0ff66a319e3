"""The elements and fonts that every SVG picture is made of."""

from collections.abc import Iterable, Sequence
from functools import cache

from godeps.graph import Node
from godeps.layout.geometry import Box, Curve, Point
from godeps.layout.scene import TextLine
from godeps.render.xml_escaping import escape, number

MONOSPACE = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace"
SANS_SERIF = "system-ui,Helvetica,Arial,sans-serif"
GEPHI_FONT = "Dialog,serif"

_MAX_SHOWN_SIZE = 2400


def coordinates(points: Sequence[Point], digits: int = 1) -> str:
    return _points_template(len(points), digits) % sum(points, ())


def path_data(points: Curve) -> str:
    return _path_template(len(points)) % sum(points, ())


@cache
def _points_template(count: int, digits: int) -> str:
    return " ".join([f"%.{digits}f,%.{digits}f"] * count)


@cache
def _path_template(count: int) -> str:
    # Only the endpoints need a decimal, as they must meet a circle or an arrowhead exactly.
    return "M%.1f,%.1f " + ("C" + "%.0f,%.0f " * (count - 2) if count > 2 else "L") + "%.1f,%.1f"


def tooltip(node: Node) -> str:
    """Return the element that shows a node's id and position when the pointer is over it."""
    place = f"\n{escape(node.file)}{f':{node.line}' if node.line else ''}" if node.file else ""
    return f"<title>{escape(node.id)}{place}</title>"


def text_element(text: TextLine, attributes: str) -> str:
    return (
        f'<text{attributes} x="{number(text.x)}" y="{number(text.y)}"'
        f' font-size="{number(text.size)}">{escape(text.text)}</text>'
    )


def rectangle(box: Box, corner: float, attributes: str, content: str = "") -> str:
    return (
        f'<rect x="{number(box.left)}" y="{number(box.top)}" width="{number(box.width)}"'
        f' height="{number(box.height)}" rx="{number(corner)}" {attributes}>{content}</rect>'
    )


def group(name: str, attributes: str, children: Iterable[str]) -> str:
    return "\n".join([f'<g id="{name}" {attributes}'.rstrip() + ">", *children, "</g>"])


def document(
    frame: Box, background: str, description: str, layers: Iterable[str], attributes: str
) -> str:
    """Return a whole SVG file that shows `frame`, with `attributes` on its root.

    A huge picture is scaled down to the size of a large screen.
    """
    left, top = round(frame.left), round(frame.top)
    width, height = round(frame.width), round(frame.height)
    scale = min(1.0, _MAX_SHOWN_SIZE / max(width, height))
    backdrop = f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{background}"/>'
    return "\n".join(
        [
            '<?xml version="1.0" encoding="UTF-8"?>',
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}"'
            f' width="{round(width * scale)}" height="{round(height * scale)}"'
            f' data-generator="godeps" aria-label="{escape(description)}"{attributes}>',
            group("background", "", [backdrop]),
            *layers,
            "</svg>\n",
        ]
    )
