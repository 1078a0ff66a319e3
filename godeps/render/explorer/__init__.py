"""Write the explorer: one HTML file with the picture, the graph and the code to browse them."""

import base64
import hashlib
from dataclasses import replace
from string import Template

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
from godeps.render.picture import make_picture
from godeps.render.style import Style
from godeps.render.svg import render_svg
from godeps.render.xml_escaping import escape


def render_html(graph: Graph, style: Style) -> str:
    """Return a page that needs no other file.

    The page follows the reader's system between light and dark, unless the theme is `dark`.
    """
    imports = imports_of(graph)
    root = nest(graph, imports.packages if imports else None)
    # What the picture leaves out is still on the map. Without a map, the picture must show all.
    pictured = graph if style.all_generated or not root else around_written_code(graph)
    # Light and dark share their geometry, so one picture serves both. Its circles get no links,
    # since a click selects; the side panel links instead.
    # The panel lists the members, so the picture does not.
    is_dark = style.theme == "dark"
    plain = replace(style, theme="light" if is_dark else style.theme, source_url=None)
    if pictured is not graph:
        plain = replace(plain, cyclic=None)
    picture = make_picture(keep_members(pictured, "none"), plain)
    svg = render_svg(picture)
    libraries, script = assets.libraries(), assets.script()
    return Template(assets.page()).substitute(
        title=escape(style.title or fallback_title(graph)),
        region=style.color_by,
        theme="dark" if is_dark else "system",
        script_hashes=f"{_hash_source(libraries)} {_hash_source(script)}",
        style=assets.style() + dark_theme_rules(svg),
        picture=svg[svg.index("<svg") :],
        graph=payload(graph, picture, root, imports, style),
        descriptions=descriptions(graph),
        licences=assets.licences(),
        libraries=libraries,
        script=script,
    )


def _hash_source(script: str) -> str:
    """Return the hash by which the Content Security Policy allows this script and no other."""
    digest = hashlib.sha256(script.encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"
