"""The explorer: one HTML file that holds the picture, the graph and the code to browse them."""

import base64
import hashlib
from string import Template
from typing import Any

from godeps.graph import Graph
from godeps.render.explorer import assets
from godeps.render.explorer.colours import colour_rules
from godeps.render.explorer.payload import payload
from godeps.render.markup import escape
from godeps.render.svg import render_svg


def render_html(
    graph: Graph,
    *,
    theme: str = "light",
    source_url: str | None = None,
    title: str | None = None,
    **picture: Any,
) -> str:
    """A page that needs no other file. `picture` holds further arguments of `render_svg`.

    It follows the reader's system between light and dark, unless `theme` is `dark`.
    """
    # Light and dark share their geometry, so one picture serves both. Its circles get no links,
    # since a click selects; the side panel links instead.
    svg = render_svg(graph, theme="light" if theme == "dark" else theme, title=title, **picture)
    libraries, script = assets.libraries(), assets.script()
    return Template(assets.page()).substitute(
        title=escape(title or "godeps"),
        theme="dark" if theme == "dark" else "system",
        script_hashes=f"{_hash_source(libraries)} {_hash_source(script)}",
        style=assets.style() + colour_rules(svg),
        picture=svg[svg.index("<svg") :],
        graph=payload(graph, source_url),
        licences=assets.licences(),
        libraries=libraries,
        script=script,
    )


def _hash_source(script: str) -> str:
    """What lets the Content Security Policy run this script and no other."""
    digest = hashlib.sha256(script.encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"
