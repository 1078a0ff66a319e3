"""A diagram as HTML for a docs build: inline SVG, so that its links and tooltips work."""

import multiprocessing
import os
import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from godeps.config import options
from godeps.config.file import CONFIG_NAME
from godeps.config.settings import Layer
from godeps.docs.arguments import parse_arguments
from godeps.docs.fingerprint import digest
from godeps.docs.workspace import Workspace, view_warnings
from godeps.drawing import style_of, view_of
from godeps.errors import GodepsError
from godeps.render import render

# A dark picture follows the page, never the system alone: many themes are always light.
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
# A wider picture shrinks in the usual column of text until its labels are hard to read.
_WIDEST_PLAIN = 800
_ENLARGE = (
    '<label class="godeps-enlarge" style="display:none"><input type="checkbox"/> Full size</label>'
)
_WIDTH = re.compile(r'viewBox="\S+ \S+ (\d+)')
_ID_OR_REFERENCE = re.compile(r' id="|="url\(#')
_INPUTS = (".go", "go.mod", "go.work", "modules.txt", CONFIG_NAME)


class Figure(NamedTuple):
    html: str
    warnings: list[str]


def draw_figure(path: Path, arguments: list[str], name: str) -> Figure:
    """Draw the project that `path` lies in. No other figure of the site has this `name`."""
    workspace = _current_workspace(path)
    layer = parse_arguments(arguments, workspace.root)
    if options.OUTPUT in layer.values or layer.values.get(options.GRAPH_FORMAT, "svg") != "svg":
        raise GodepsError("this diagram is SVG in its page; --output and --format are for markers")
    settings = workspace.settings(layer)
    view, style = view_of(workspace.graph(settings), settings), style_of(settings)

    def picture(theme: str) -> str:
        svg = str(render(view, "svg", replace(style, theme=theme)))
        prefix = f"godeps-{digest([name, theme])[:8]}-"
        return _ID_OR_REFERENCE.sub(rf"\g<0>{prefix}", svg[svg.index("<svg") :].rstrip())

    if options.THEME in layer.values:
        pictures = f"<div>{picture(style.theme)}</div>"
    else:
        # Where style sheets are stripped, only the light one shows.
        pictures = (
            f'<div class="godeps-light">{picture("light")}</div>'
            f'<div class="godeps-dark" style="display:none">{picture("dark")}</div>'
        )
    width = int(_WIDTH.findall(pictures)[0])
    html = (
        f'<div class="godeps" data-search-exclude style="--godeps-width:{width}px">'
        f"<style>{_STYLE}</style>{_ENLARGE if width > _WIDEST_PLAIN else ''}{pictures}</div>"
    )
    return Figure(html, view_warnings(view))


def _current_workspace(path: Path) -> Workspace:
    """Pages share one extraction for as long as no input changes, as under `mkdocs serve`."""
    located = Workspace(path, Layer({}))
    root = located.project.root / located.root
    return _shared_workspace(root, _fingerprint(root))


@lru_cache(maxsize=1)
def _shared_workspace(root: Path, fingerprint: str) -> Workspace:
    # A parallel build already has a process on each core.
    is_worker = multiprocessing.parent_process() is not None
    return Workspace(root, Layer({options.JOBS: 1} if is_worker else {}))


def _fingerprint(root: Path) -> str:
    """The change time catches an edit that keeps a file's size and modification time."""
    inputs: list[object] = []
    for folder, folders, files in os.walk(root):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "_")))
        for path in (
            os.path.join(folder, name) for name in sorted(files) if name.endswith(_INPUTS)
        ):
            try:
                status = os.stat(path)
                inputs.append([path, status.st_size, status.st_mtime_ns, status.st_ctime_ns])
            except OSError:
                inputs.append(path)
    return digest(inputs)
