"""Separate a saved graph from the text that was copied with it, such as a title or a prompt.

Text that looks like a piece of a graph is never dropped, since the file is then damaged or holds
two graphs. It stays in, and the format's parser reports it with its line.
"""

import json
import re

_OPENING = re.compile(
    r"^[ \t]*+(?:(?P<json>\{)|(?P<svg><)|node[\s:]*+[{<\[]|[a-z_]++[ \t:]*+\{)", re.MULTILINE
)
# A tool may put a licence at the top, though XML allows nothing before its declaration.
_COMMENT_LINES = re.compile(r"(?:\s*+(?><!--.*?-->)[ \t\r]*+\n)++", re.DOTALL)
_REST_OF_A_GRAPH_ABOVE = re.compile(r"^[ \t]*+\}|/>|</", re.MULTILINE)
_REST_OF_A_GRAPH_BELOW = re.compile(
    r"""\A\s*+(?:[,\]]|n(?:o|od|ode)?[\s:]*+\Z)
      | ^[ \t]*+(?:\}|(?:name|op|input):[ \t]*+["'])
      | "schema"\s*+: | <svg\b | \sclass=["']id_ | \bnode[\s:]*+[{<\[]""",
    re.MULTILINE | re.VERBOSE,
)
_SVG_END = re.compile(r"</(?:\w++:)?svg\s*+>")
_GRAPHDEF_BLOCK = re.compile(
    r"(?:^|[}>])[ \t]*+(?=(?:node|versions)[ \t:]*+\n?[{<\[])", re.MULTILINE
)
_GRAPHDEF_TOKEN = re.compile(
    r""" "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? | \#.*+
      | (?P<open>[{<\[]) | (?P<close>[}>\]])""",
    re.VERBOSE,
)


def find_graph(text: str) -> tuple[str, str] | None:
    """Return the format and the text of the graph, or None if no graph starts in `text`.

    Blank lines take the place of the text above the graph, so that line numbers stay true.
    """
    start = comments.end() if (comments := _COMMENT_LINES.match(text)) else 0
    opening = _OPENING.search(text, start)
    if not opening or _REST_OF_A_GRAPH_ABOVE.search(text, start, opening.start()):
        return None
    format = opening.lastgroup or "graphdef"
    text = "\n" * text.count("\n", 0, opening.start()) + text[opening.start() :]
    end = {"json": _json_end, "svg": _svg_end, "graphdef": _graphdef_end}[format](text)
    return format, text if _REST_OF_A_GRAPH_BELOW.search(text[end:]) else text[:end]


def _json_end(text: str) -> int:
    try:
        return json.JSONDecoder().raw_decode(text, text.index("{"))[1]
    except ValueError:
        return len(text)


def _svg_end(text: str) -> int:
    return max((found.end() for found in _SVG_END.finditer(text)), default=len(text))


def _graphdef_end(text: str) -> int:
    """Return the end of the last `node` or `versions` block, since no other field is read."""
    last_block = max((found.end() for found in _GRAPHDEF_BLOCK.finditer(text)), default=len(text))
    depth = 0
    for token in _GRAPHDEF_TOKEN.finditer(text):
        depth += bool(token["open"]) - bool(token["close"])
        if token["close"] and not depth and token.start() > last_block:
            return token.end()
    return len(text)
