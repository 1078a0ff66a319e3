"""Draw a diagram as HTML for a docs build. The SVG is inline, so that links and tooltips work."""

import multiprocessing
import os
import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from godeps.config import options
from godeps.config.file import CONFIG_NAME
from godeps.config.settings import GivenOptions
from godeps.docs.diagram_flags import parse_flags
from godeps.docs.fingerprint import digest
from godeps.docs.project_graphs import ProjectGraphs, view_warnings
from godeps.errors import GodepsError
from godeps.render import render
from godeps.view_and_style import style_of, view_of

# The page's theme selects the dark picture. The system's does not, as many sites are always light.
_DARK_PAGE = (
    '[data-md-color-scheme="slate"],[data-bs-theme="dark"],[data-theme="dark"],html.dark,body.dark'
)
_SHOW_DARK = (
    "{page} .godeps>.godeps-light{{display:none}}"
    "{page} .godeps>.godeps-dark{{display:block!important}}"
)
_STYLE = (
    ".godeps{margin:1em 0}"
    ".godeps svg{display:block;max-width:100%;height:auto;margin:auto;border-radius:6px}"
    ".godeps svg a{text-decoration:none}"
    ".godeps>.godeps-enlarge{display:block!important;width:fit-content;margin-left:auto;"
    "font-size:.85em;cursor:pointer}"
    ".godeps:has(:checked)>div{overflow:auto;max-height:85vh}"
    ".godeps:has(:checked) svg{max-width:none;width:var(--godeps-width)}"
    "@media print{.godeps>.godeps-enlarge{display:none!important}}"
    + _SHOW_DARK.format(page=f":is({_DARK_PAGE})")
    + "@media (prefers-color-scheme:dark){"
    + _SHOW_DARK.format(page='[data-theme="auto"]')
    + "}"
)
# A picture that is wider than the usual column of text shrinks, so it gets a "Full size" box.
_COLUMN_WIDTH = 800
_ENLARGE = (
    '<label class="godeps-enlarge" style="display:none"><input type="checkbox"/> Full size</label>'
)
_WIDTH = re.compile(r'viewBox="\S+ \S+ (\d+)')
_ID_OR_REFERENCE = re.compile(r' id="|="url\(#')
_INPUTS = (".go", "go.mod", "go.work", "modules.txt", CONFIG_NAME)


class Figure(NamedTuple):
    """One diagram for a page, and the warnings for the site generator to report."""

    html: str
    plain_html: str
    """A single picture with no style sheet or control, which EPUB does not allow in a body."""
    warnings: list[str]


def draw_figure(path: Path, arguments: list[str], name: str) -> Figure:
    """Draw the project that contains `path`, as the flags in `arguments` say.

    `name` must be unique in the site, because it keeps the element ids of two figures apart.
    """
    graphs = _current_graphs(path)
    given = parse_flags(arguments, graphs.root)
    if options.OUTPUT in given.values or given.values.get(options.GRAPH_FORMAT, "svg") != "svg":
        raise GodepsError("this diagram is SVG in its page; --output and --format are for markers")
    whole, settings = graphs.to_view(graphs.settings(given))
    view, style = view_of(whole, settings), style_of(settings)

    def picture(theme: str) -> str:
        svg = str(render(view, "svg", replace(style, theme=theme)))
        prefix = f"godeps-{digest([name, theme])[:8]}-"
        return _ID_OR_REFERENCE.sub(rf"\g<0>{prefix}", svg[svg.index("<svg") :].rstrip())

    if options.THEME in given.values:
        first = picture(style.theme)
        pictures = f"<div>{first}</div>"
    else:
        first = picture("light")
        # Where style sheets are stripped, only the light one shows.
        pictures = (
            f'<div class="godeps-light">{first}</div>'
            f'<div class="godeps-dark" style="display:none">{picture("dark")}</div>'
        )
    width = int(_WIDTH.findall(pictures)[0])
    html = (
        f'<div class="godeps" data-search-exclude="" style="--godeps-width:{width}px">'
        f"<style>{_STYLE}</style>{_ENLARGE if width > _COLUMN_WIDTH else ''}{pictures}</div>"
    )
    fitted = first.replace("<svg ", '<svg style="max-width:100%;height:auto" ', 1)
    return Figure(html, f'<div class="godeps">{fitted}</div>', view_warnings(view))


def _current_graphs(path: Path) -> ProjectGraphs:
    """Return graphs that all pages share until an input changes, as under `mkdocs serve`."""
    located = ProjectGraphs(path, GivenOptions({}))
    root = located.project.root / located.root
    return _cached_graphs(root, _inputs_digest(root))


@lru_cache(maxsize=1)
def _cached_graphs(root: Path, inputs_digest: str) -> ProjectGraphs:
    """`inputs_digest` is only a part of the cache key."""
    # A parallel build already has a process on each core.
    is_worker = multiprocessing.parent_process() is not None
    return ProjectGraphs(root, GivenOptions({options.JOBS: 1} if is_worker else {}))


def _inputs_digest(root: Path) -> str:
    """Digest the size and times of each file that a graph depends on.

    The change time reveals an edit that keeps a file's size and modification time.
    """
    inputs: list[object] = []
    for folder, folders, files in os.walk(root):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "_")))
        for path in sorted(os.path.join(folder, f) for f in files if f.endswith(_INPUTS)):
            try:
                status = os.stat(path)
                inputs.append([path, status.st_size, status.st_mtime_ns, status.st_ctime_ns])
            except OSError:
                inputs.append(path)
    return digest(inputs)
