"""The functions that `import godeps` offers."""

import os
from collections.abc import Iterable
from typing import Literal

from godeps import options
from godeps.golang.target import DEFAULT_PLATFORM
from godeps.graph import Graph
from godeps.render import Style, render
from godeps.settings import Layer, Settings


def extract_graph(
    *paths: str | os.PathLike[str],
    level: Literal["type", "decl", "file", "package", "dir", "module"] = "type",
    packages: Iterable[str] = (),
    exclude: Iterable[str] = (),
    platform: str = DEFAULT_PLATFORM,
    tags: Iterable[str] = (),
    tests: bool = False,
    generated: bool = True,
    edges: Iterable[str] = ("declared",),
    external: Literal["none", "modules", "all"] = "modules",
    jobs: int = 1,
) -> Graph:
    """Read the Go source below the folders (by default the current one) into a graph.

    The arguments mean what the flags of `godeps graph` do; godeps.toml is not read. Source that
    cannot be read is listed in the graph's `diagnostics`. With `jobs` above 1, a script needs
    the `if __name__ == "__main__"` guard of multiprocessing.

    Raises GodepsError for a bad argument, and when no Go file is selected.
    """
    from godeps.extract import extract
    from godeps.sources.project import open_project

    arguments = Layer.parse(
        {
            options.LEVEL: level,
            options.PACKAGE: packages,
            options.EXCLUDE: exclude,
            options.PLATFORM: platform,
            options.TAGS: tags,
            options.TESTS: tests,
            options.GENERATED: generated,
            options.EDGES: edges,
            options.EXTERNAL: external,
            options.JOBS: jobs,
        }
    )
    return extract(open_project(paths), Settings(arguments))


def render_graph(
    graph: Graph,
    format: str = "svg",
    *,
    theme: Literal["light", "dark", "gephi"] = "light",
    title: str | None = None,
    source_url: str | None = None,
) -> str:
    """The text that `godeps graph` would write. Raises GodepsError for a bad argument."""
    Layer.parse(
        {
            options.GRAPH_FORMAT: format,
            options.THEME: theme,
            options.TITLE: title,
            options.SOURCE_URL: source_url,
        }
    )
    return render(graph, format, Style(theme=theme, title=title, source_url=source_url))
