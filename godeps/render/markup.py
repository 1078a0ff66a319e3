"""The pieces of SVG that every theme shares: escaping, numbers, classes and links."""

import re
from collections.abc import Iterable
from functools import cache
from urllib.parse import quote

from godeps.graph import Node
from godeps.layout.geometry import Box, Point
from godeps.layout.labels import printable

MONOSPACE = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace"
SANS_SERIF = "system-ui,Helvetica,Arial,sans-serif"

_UNFIT_FOR_CLASS = re.compile("[\\s%\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LINE_SUFFIX = re.compile(r"[:/,;@+$-]?(?:[A-Za-z]+=|[Ll])?\{line\}")
_LARGEST_SHOWN = 2400


def escape(text: str) -> str:
    """Make any string safe as XML text or as a double-quoted attribute."""
    if text.isidentifier():
        return text
    text = printable(text).replace("&", "&amp;")
    return text.replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def number(value: float, digits: int = 1) -> str:
    text = f"{value:.{digits}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def coordinates(points: Iterable[Point], digits: int = 1) -> str:
    pair = f"%.{digits}f,%.{digits}f"
    return " ".join([pair % point for point in points])


def class_name(node_id: str) -> str:
    """The class of everything that belongs to a node, ready for an attribute."""
    return "id_" + escape(_UNFIT_FOR_CLASS.sub(lambda match: _percent_encoded(match[0]), node_id))


def tooltip(node: Node) -> str:
    place = f"{node.file}:{node.line}" if node.file and node.line else node.file
    return "<title>" + "\n".join(escape(line) for line in (node.id, place) if line) + "</title>"


def linked(element: str, node: Node, source_url: str | None) -> str:
    """Wrap an element in a link to the node's source, if it has one."""
    if not source_url or not node.file:
        return element
    if "{file}" not in source_url:
        source_url = source_url.rstrip("/") + "/{file}" + ("#L{line}" if node.line else "")
    url = source_url.replace("{line}", str(node.line)) if node.line else _without_line(source_url)
    url = url.replace("{file}", _percent_encoded(node.file))
    return f'<a href="{escape(url)}">{element}</a>'


@cache
def _without_line(template: str) -> str:
    """A template for the file alone: without the fragment, parameter or suffix for the line."""
    address, _, fragment = template.partition("#")
    path, _, query = address.partition("?")

    def stays(part: str) -> bool:
        return bool(part) and ("{file}" in part or "{line}" not in part)

    query = "&".join(filter(stays, query.split("&")))
    url = path + (f"?{query}" if query else "") + (f"#{fragment}" if stays(fragment) else "")
    return _LINE_SUFFIX.sub("", url)


def group(name: str, attributes: str, children: Iterable[str]) -> str:
    return "\n".join([f'<g id="{name}" {attributes}'.rstrip() + ">", *children, "</g>"])


def document(
    frame: Box, background: str, description: str, groups: Iterable[str], attributes: str = ""
) -> str:
    """A whole SVG file that shows `frame`. A huge one asks for no more than a large screen."""
    left, top = round(frame.left), round(frame.top)
    width, height = round(frame.width), round(frame.height)
    scale = min(1.0, _LARGEST_SHOWN / max(width, height))
    ground = f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{background}"/>'
    return "\n".join(
        [
            '<?xml version="1.0" encoding="UTF-8"?>',
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}"'
            f' width="{round(width * scale)}" height="{round(height * scale)}"'
            f' data-generator="godeps" aria-label="{escape(description)}"{attributes}>',
            group("background", "", [ground]),
            *groups,
            "</svg>\n",
        ]
    )


def _percent_encoded(text: str) -> str:
    try:
        # A file name that is not UTF-8 goes back to the bytes it came from.
        return quote(text, errors="surrogateescape")
    except UnicodeEncodeError:
        return quote(text, errors="surrogatepass")
