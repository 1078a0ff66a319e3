"""Write the explorer: one HTML file with the picture, the graph and the code to browse them."""

import base64
import hashlib
from string import Template
from typing import Any

from godeps.analysis.member_filter import keep_members
from godeps.analysis.written_code import around_written_code
from godeps.graph import Graph
from godeps.render.explorer import assets
from godeps.render.explorer.dark_theme import dark_theme_rules
from godeps.render.explorer.descriptions import descriptions
from godeps.render.explorer.imports import imports_of
from godeps.render.explorer.nesting import nest
from godeps.render.explorer.payload import payload
from godeps.render.explorer.title import fallback_title
from godeps.render.svg import render_svg
from godeps.render.xml_escaping import escape


def render_html(
    graph: Graph,
    *,
    theme: str = "light",
    source_url: str | None = None,
    title: str | None = None,
    all_generated: bool = False,
    **options: Any,
) -> str:
    """Return a page that needs no other file. `options` are further arguments of `render_svg`.

    The page follows the reader's system between light and dark, unless `theme` is `dark`.
    """
    imports = imports_of(graph)
    root = nest(graph, imports.packages if imports else None)
    # What the picture leaves out is still on the map. Without a map, the picture must show all.
    pictured = graph if all_generated or not root else around_written_code(graph)
    # Light and dark share their geometry, so one picture serves both. Its circles get no links,
    # since a click selects; the side panel links instead.
    # The panel lists the members, so the picture does not.
    bare = keep_members(pictured, "none")
    svg = render_svg(bare, theme="light" if theme == "dark" else theme, title=title, **options)
    prefers_map = _prefers_map(graph, theme, options)
    libraries, script = assets.libraries(), assets.script()
    return Template(assets.page()).substitute(
        title=escape(title or fallback_title(graph)),
        region=options.get("color_by", "community"),
        theme="dark" if theme == "dark" else "system",
        script_hashes=f"{_hash_source(libraries)} {_hash_source(script)}",
        style=assets.style() + dark_theme_rules(svg),
        picture=svg[svg.index("<svg") :],
        graph=payload(graph, pictured, root, imports, source_url, prefers_map=prefers_map),
        descriptions=descriptions(graph),
        licences=assets.licences(),
        libraries=libraries,
        script=script,
    )


def _prefers_map(graph: Graph, theme: str, options: dict[str, Any]) -> bool:
    """Whoever has chosen how the picture looks wants to see it. Ops are known by their scopes."""
    chosen = (options.get("color_by", "community"), options.get("layout", "board"))
    is_usual = chosen == ("community", "board") and theme != "gephi" and not graph.focus
    return is_usual or graph.level == "op"


def _hash_source(script: str) -> str:
    """Return the hash by which the Content Security Policy allows this script and no other."""
    digest = hashlib.sha256(script.encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"
