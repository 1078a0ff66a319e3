"""Link a node to its source, as `--source-url` asks."""

import re
from functools import cache

from godeps.graph import Node
from godeps.render.picture import Picture
from godeps.render.xml_escaping import escape, percent_encoded

_LINE_SUFFIX = re.compile(r"[:/,;@+$-]?(?:[A-Za-z]+=|[Ll])?\{line\}")


def linked(element: str, node: Node, picture: Picture) -> str:
    """Wrap an element in a link to the node's source, if the node has a file.

    The style's `source_url` is a template with `{file}` and perhaps `{line}`, or a base to which
    `/<file>#L<line>` is added.
    """
    if not (source_url := picture.style.source_url) or not node.file:
        return element
    if "{file}" not in source_url:
        source_url = source_url.rstrip("/") + "/{file}" + ("#L{line}" if node.line else "")
    url = source_url.replace("{line}", str(node.line)) if node.line else _without_line(source_url)
    url = url.replace("{file}", percent_encoded(node.file))
    return f'<a href="{escape(url)}">{element}</a>'


@cache
def _without_line(template: str) -> str:
    """Remove from a URL template the fragment, parameter or suffix that holds `{line}`."""
    address, _, fragment = template.partition("#")
    path, _, query = address.partition("?")

    def stays(part: str) -> bool:
        return bool(part) and ("{file}" in part or "{line}" not in part)

    query = "&".join(filter(stays, query.split("&")))
    url = path + (f"?{query}" if query else "") + (f"#{fragment}" if stays(fragment) else "")
    return _LINE_SUFFIX.sub("", url)
