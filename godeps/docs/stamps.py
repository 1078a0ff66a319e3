"""The stamp in a declared diagram: `1-<meaning>-<seal>`.

The first digest says what the diagram was drawn from. The seal says what was drawn, which shows an
edit by hand or a bad merge: the nodes, labels and edges of an SVG, and all but the white space of a
text. A PNG has none, as an optimiser may rewrite every byte.
"""

import re
from dataclasses import replace

from godeps.docs.fingerprint import digest
from godeps.errors import GodepsError
from godeps.graph import Graph
from godeps.render import Style, render
from godeps.render.png import with_text
from godeps.sources.text import decode_text
from godeps.wording import short_names

_KEY = "godeps-stamp"
_STAMP = re.compile(rf"{_KEY}\W{{1,5}}1-(?P<meaning>[0-9a-f]{{16}})-(?P<seal>[0-9a-f]{{8}})")
_UNSEALED = "0" * 8
_COMMENTS = {"mermaid": "%% {}\n", "dot": "// {}\n"}
_XML_COMMENT = "<!-- {} -->\n"
# TensorBoard's parser allows no comment, so GraphDef text is compared as a graph.
_UNSTAMPED = "graphdef"
_NAMES_LISTED = 3

_CHANGED = "the code or the options have changed"
_EDITED = "it was changed after it was drawn"
_UNKNOWN = "`godeps docs` has not drawn it"


def draw_stamped(view: Graph, format: str, style: Style, meaning: str) -> bytes:
    unsealed = f"1-{meaning}-{_UNSEALED}"
    drawn = render(view, format, replace(style, stamp=unsealed) if format == "svg" else style)
    if isinstance(drawn, bytes):
        return with_text(drawn, _KEY, unsealed)
    drawn = drawn.encode(errors="backslashreplace").decode()
    if format == _UNSTAMPED:
        return drawn.encode()
    if format == "svg":
        return drawn.replace(unsealed, f"1-{meaning}-{_picture_seal(drawn)}", 1).encode()
    seal = _text_seal(_with_stamp(drawn, format, unsealed))
    return _with_stamp(drawn, format, f"1-{meaning}-{seal}").encode()


def why_stale(old: bytes, view: Graph, format: str, style: Style, meaning: str) -> str | None:
    """None if the old diagram still means what the code does."""
    if format == _UNSTAMPED:
        new = draw_stamped(view, format, style, meaning)
        return None if saved_graph(old) == saved_graph(new) else _CHANGED
    try:
        text = old.decode("latin-1") if format == "png" else decode_text(old, "")
    except GodepsError:
        return _UNKNOWN
    if not (stamp := _STAMP.search(text)):
        return _UNKNOWN
    drawn = saved_graph(old) if format == "svg" else None
    if stamp["meaning"] != meaning:
        return (drawn and _node_changes(drawn, view)) or _CHANGED
    if format == "png":
        intact = b"IEND" in old[-12:]
    elif format == "svg":
        intact = drawn is not None and stamp["seal"] == _picture_seal(text)
    else:
        unsealed = text[: stamp.start("seal")] + _UNSEALED + text[stamp.end() :]
        intact = stamp["seal"] == _text_seal(unsealed)
    return None if intact else _EDITED


def saved_graph(data: bytes) -> Graph | None:
    from godeps.readers import read_graph

    try:
        return read_graph(data, "")
    except GodepsError:
        return None


def _picture_seal(svg: str) -> str:
    from godeps.readers.svg import read_marks

    return digest(read_marks(svg))[:8]


def _text_seal(text: str) -> str:
    return digest("".join(text.split()))[:8]


def _with_stamp(text: str, format: str, stamp: str) -> str:
    if format == "json":
        return text.replace("{", f'{{\n  "{_KEY}": "{stamp}",', 1)
    return text + _COMMENTS.get(format, _XML_COMMENT).format(f"{_KEY}: {stamp}")


def _node_changes(drawn: Graph, view: Graph) -> str:
    old, new = ({node.id for node in graph.nodes} for graph in (drawn, view))
    names = short_names(old | new, view.level)
    changes = []
    for words, ids in (("it lacks", new - old), ("it still shows", old - new)):
        if listed := sorted(names[node] for node in ids):
            more = f" and {len(listed) - _NAMES_LISTED:,} more" if listed[_NAMES_LISTED:] else ""
            changes.append(f"{words} {', '.join(listed[:_NAMES_LISTED])}{more}")
    return "; ".join(changes)
