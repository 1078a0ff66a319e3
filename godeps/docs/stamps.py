"""Write and verify the stamp in a declared diagram: `1-<fingerprint>-<checksum>`.

The fingerprint covers what the diagram was drawn from, and so reveals a change in the code. The
checksum covers what was drawn, and so reveals an edit by hand or a bad merge. For an SVG it covers
the nodes, labels and edges, and for other text everything but white space. A PNG has no checksum,
because an optimiser may rewrite every byte.

A formatter changes more than white space. A text whose checksum is wrong is therefore drawn again,
and is still up to date if the two differ only in form.
"""

import re
from dataclasses import replace

from godeps.docs.fingerprint import MAP_PREFIX, digest
from godeps.docs.reformatting import differ_only_in_form, scripts_can_run
from godeps.errors import GodepsError
from godeps.graph import MAP_LEVELS, Graph
from godeps.render import Style, drawn_part, render
from godeps.render.png import with_text
from godeps.sources.text import decode_leniently, decode_text
from godeps.wording import short_names

_KEY = "godeps-stamp"
_FINGERPRINT = f"(?:{MAP_PREFIX})?" + "[0-9a-f]{16}"
_STAMP = re.compile(
    _KEY + r"\W{1,5}1-" + f"(?P<fingerprint>{_FINGERPRINT})-(?P<checksum>[0-9a-f]{{8}})"
)
_BLANK_CHECKSUM = "0" * 8
_COMMENTS = {"mermaid": "%% {}\n", "dot": "// {}\n"}
_PLANTUML_END = "@enduml\n"
_XML_COMMENT = "<!-- {} -->\n"
# TensorBoard's parser allows no comment, so GraphDef text is compared as a graph.
_UNSTAMPED = "graphdef"
_NAMES_LISTED = 3

_CHANGED = "the code or the options have changed"
_EDITED = "it was changed after it was drawn"
_BROKEN = "its scripts were reformatted, so browsers refuse them; keep formatters off this file"
_UNKNOWN = "`godeps docs` has not drawn it"


def draw_stamped(view: Graph, format: str, style: Style, fingerprint: str) -> bytes:
    """Render the view, with a stamp if the format has a place for one."""
    provisional = f"1-{fingerprint}-{_BLANK_CHECKSUM}"
    drawn = render(view, format, replace(style, stamp=provisional) if format == "svg" else style)
    if isinstance(drawn, bytes):
        return with_text(drawn, _KEY, provisional)
    drawn = drawn.encode(errors="backslashreplace").decode()
    if format == _UNSTAMPED:
        return drawn.encode()
    if format == "svg":
        return drawn.replace(provisional, f"1-{fingerprint}-{_svg_checksum(drawn)}", 1).encode()
    if format == "html":
        # Prettier would reformat the scripts, which the page allows only by their hashes.
        drawn = drawn.replace("<html", "<!-- prettier-ignore -->\n<html", 1)
    checksum = _text_checksum(_with_stamp(drawn, format, provisional))
    return _with_stamp(drawn, format, f"1-{fingerprint}-{checksum}").encode()


def why_stale(old: bytes, view: Graph, format: str, style: Style, fingerprint: str) -> str | None:
    """Return why the `old` diagram is out of date, or None if it is up to date."""
    if format == _UNSTAMPED:
        new = draw_stamped(view, format, style, fingerprint)
        return None if saved_graph(old, format) == saved_graph(new, format) else _CHANGED
    try:
        text = old.decode("latin-1") if format == "png" else decode_text(old, "")
    except GodepsError:
        return _UNKNOWN
    if not (stamp := _STAMP.search(text)):
        return _UNKNOWN
    drawn = saved_graph(old, format) if format == "svg" else None
    if stamp["fingerprint"] != fingerprint:
        return (drawn and _changes(drawn, drawn_part(view, format, style))) or _CHANGED
    if format == "html" and not scripts_can_run(text):
        return _BROKEN
    if format == "png":
        intact = b"IEND" in old[-12:]
    elif format == "svg":
        intact = drawn is not None and stamp["checksum"] == _svg_checksum(text)
    else:
        intact = _has_its_checksum(text, stamp) or differ_only_in_form(
            text, draw_stamped(view, format, style, fingerprint).decode(), format
        )
    return None if intact else _EDITED


def is_stamped(text: str) -> bool:
    return _STAMP.search(text) is not None


def line_at_risk(old: str, new: str) -> str | None:
    """Return a line that a person may have written in the `old` diagram, and that `new` lacks.

    There is none if the stamp proves that the text is as it was drawn, or if lines were only cut.
    """
    if (stamp := _STAMP.search(old)) and _has_its_checksum(old, stamp):
        return None
    kept = {"", *("".join(line.split()) for line in _STAMP.sub("", new).split("\n"))}
    lines = _STAMP.sub("", old).split("\n")
    return next((line.strip() for line in lines if "".join(line.split()) not in kept), None)


def committed_layout(old: bytes, view: Graph, format: str) -> str | None:
    """Return the layout that a diagram keeps: `board` or `layers`, or None if it is free to change.

    It is free if it has no stamp, or if it shows a level other than the view's.
    """
    text = old.decode("latin-1") if format == "png" else decode_leniently(old)
    stamp, level = _STAMP.search(text), re.search('data-level="([^"]*)"', text)
    if not stamp or view.level not in MAP_LEVELS or (level and level[1] != view.level):
        return None
    if stamp["fingerprint"].startswith(MAP_PREFIX):
        return "layers"
    # Components have always had the map, so a board of them was asked for, and no longer is.
    return None if view.level == "component" else "board"


def saved_graph(data: bytes, format: str) -> Graph | None:
    """Return the graph that a diagram holds, or None if it is damaged or has text around it."""
    from godeps.readers import reader_for

    try:
        return reader_for(format)(decode_text(data, ""), "")
    except (GodepsError, RecursionError):
        return None


def _svg_checksum(svg: str) -> str:
    from godeps.readers.svg import drawn_elements

    return digest(drawn_elements(svg))[:8]


def _has_its_checksum(text: str, stamp: re.Match[str]) -> bool:
    provisional = text[: stamp.start("checksum")] + _BLANK_CHECKSUM + text[stamp.end() :]
    return stamp["checksum"] == _text_checksum(provisional)


def _text_checksum(text: str) -> str:
    return digest("".join(text.split()))[:8]


def _with_stamp(text: str, format: str, stamp: str) -> str:
    if format == "json":
        return text.replace("{", f'{{\n  "{_KEY}": "{stamp}",', 1)
    if format == "plantuml":  # Some sites add `@enduml` to a text that does not end with it.
        return text.removesuffix(_PLANTUML_END) + f"' {_KEY}: {stamp}\n{_PLANTUML_END}"
    return text + _COMMENTS.get(format, _XML_COMMENT).format(f"{_KEY}: {stamp}")


def _changes(drawn: Graph, view: Graph) -> str:
    """Describe the nodes that came or went, or else the edges. It is empty if there are none."""
    names = short_names({node.id for node in (*drawn.nodes, *view.nodes)}, view.level)
    old, new = ({names[node.id] for node in graph.nodes} for graph in (drawn, view))
    if old == new:
        old, new = (
            {f"{names[e.source]} -> {names[e.target]}" for e in g.edges} for g in (drawn, view)
        )
    changes = []
    for words, changed in (("it lacks", new - old), ("it still shows", old - new)):
        if listed := sorted(changed):
            more = f" and {len(listed) - _NAMES_LISTED:,} more" if listed[_NAMES_LISTED:] else ""
            changes.append(f"{words} {', '.join(listed[:_NAMES_LISTED])}{more}")
    return "; ".join(changes)
