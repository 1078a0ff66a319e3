"""The functions that `import godeps` offers."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal, TypedDict, Unpack, overload

from godeps.config import options
from godeps.config.settings import GivenOptions, Settings
from godeps.golang.build.target import DEFAULT_PLATFORM
from godeps.graph import Annotations, Graph
from godeps.wording import counted

_DEFAULT_EDGES = ("declared",)
"""Unless `edges` is given, the level `symbol` has all kinds but `implements`."""


def extract_graph(
    *paths: str | os.PathLike[str],
    level: Literal[
        "type", "decl", "symbol", "file", "package", "dir", "module", "component"
    ] = "type",
    packages: Iterable[str] = (),
    exclude: Iterable[str] = (),
    platform: str = DEFAULT_PLATFORM,
    tags: Iterable[str] = (),
    tests: bool = False,
    generated: bool = True,
    edges: Iterable[str] = _DEFAULT_EDGES,
    external: Literal["none", "modules", "all"] = "modules",
    jobs: int = 1,
    cache: bool = False,
    members: Literal["none", "exported", "all"] = "none",
) -> Graph:
    """Read the Go source below the folders (by default the current one) into a graph.

    The arguments mean what the flags of `godeps graph` do; godeps.toml is not read. Source that
    cannot be read gives a UserWarning, and is listed in the graph's `diagnostics`. With `jobs`
    above 1, a script needs the `if __name__ == "__main__"` guard of multiprocessing.

    Raises GodepsError for a bad argument, and when no Go file is selected.
    """
    from godeps.extract import extract
    from godeps.sources.project import open_project

    arguments = GivenOptions.parse(
        {
            options.LEVEL: level,
            options.PACKAGE: packages,
            options.EXCLUDE: exclude,
            options.PLATFORM: platform,
            options.TAGS: tags,
            options.TESTS: tests,
            options.GENERATED: generated,
            options.EDGES: None if edges is _DEFAULT_EDGES else edges,
            options.EXTERNAL: external,
            options.JOBS: jobs,
            options.CACHE: cache,
            options.MEMBERS: members,
        }
    )
    graph = extract(open_project(paths), Settings(arguments))
    if unread := [found for found in graph.diagnostics if found.severity == "error"]:
        files = counted(len({found.file for found in unread}), "file")
        warnings.warn(f"the graph lacks source from {files}: {unread[0]}", stacklevel=2)
    return _as_plain_data(graph)


def load_graph(path: str | os.PathLike[str]) -> Graph:
    """Read a saved graph: godeps JSON, an SVG in the class scheme, or GraphDef text."""
    from godeps.commands.saved_graphs import load_saved

    return load_saved(Path(path), GivenOptions({}))


def view_graph(
    graph: Graph,
    *,
    focus: Iterable[str] = (),
    depth: int = 1,
    direction: Literal["both", "out", "in"] = "both",
    hide: Iterable[str] = (),
    exported: bool = False,
    cycles: bool = False,
    collapse: Literal["community", "package", "component"] | None = None,
) -> Graph:
    """A part or an overview of a graph. Raises GodepsError for an unknown or ambiguous focus."""
    from godeps.view_and_style import view_of

    arguments = GivenOptions.parse(
        {
            options.FOCUS: focus,
            # A default that is given would be warned of as having no effect.
            options.DEPTH: None if depth == options.DEPTH.default else depth,
            options.DIRECTION: None if direction == options.DIRECTION.default else direction,
            options.HIDE: hide,
            options.EXPORTED: exported,
            options.CYCLES: cycles,
            options.COLLAPSE: collapse,
        }
    )
    return _as_plain_data(view_of(graph, Settings(arguments)))


def _as_plain_data(graph: Graph) -> Graph:
    """Work out what is lazy now, so that the graph can be pickled and keeps no source alive.

    The explorer's context is dropped, since every caller would pay for a page that few draw.
    """
    annotations = Annotations.of(graph) if graph.annotations else None
    components = dict(graph.components or {})
    return replace(graph, components=components, annotations=annotations, context=None)


_Theme = Literal["light", "dark", "gephi"]
_Grouping = Literal["community", "package", "component"]
_TextFormat = Literal[
    "svg", "html", "json", "mermaid", "dot", "plantuml", "gexf", "graphml", "graphdef"
]


class _Style(TypedDict, total=False):
    theme: _Theme
    title: str | None
    source_url: str | None
    color_by: _Grouping
    layout: str | None
    all_edges: bool
    all_generated: bool


@overload
def render_graph(graph: Graph, format: _TextFormat = ..., **style: Unpack[_Style]) -> str: ...
@overload
def render_graph(graph: Graph, format: Literal["png"], **style: Unpack[_Style]) -> bytes: ...
@overload
def render_graph(graph: Graph, format: str, **style: Unpack[_Style]) -> str | bytes: ...
def render_graph(
    graph: Graph,
    format: str = "svg",
    *,
    theme: _Theme = "light",
    title: str | None = None,
    source_url: str | None = None,
    color_by: _Grouping = "community",
    layout: str | None = None,
    all_edges: bool = False,
    all_generated: bool = False,
) -> str | bytes:
    """What `godeps graph` would write: bytes for PNG, text for the other formats.

    The keywords mean what the flags do. Raises GodepsError for a bad value.
    """
    from godeps.render import render
    from godeps.view_and_style import style_of

    arguments = GivenOptions.parse(
        {
            options.GRAPH_FORMAT: format,
            options.THEME: theme,
            options.TITLE: title,
            options.SOURCE_URL: source_url,
            options.COLOR_BY: color_by,
            options.LAYOUT: layout,
            options.ALL_EDGES: all_edges,
            options.ALL_GENERATED: all_generated,
        }
    )
    settings = Settings(arguments)
    return render(graph, settings[options.GRAPH_FORMAT] or "svg", style_of(settings))
