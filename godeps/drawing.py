"""From settings to a view of a graph, and to the style in which it is drawn."""

from godeps.analysis.views import View, apply_view, with_warning
from godeps.config import options
from godeps.config.settings import Settings
from godeps.graph import Graph
from godeps.render import Style


def view_of(graph: Graph, settings: Settings) -> Graph:
    view = View(
        focus=settings[options.FOCUS],
        depth=settings[options.DEPTH],
        direction=settings[options.DIRECTION],
        hide=settings[options.HIDE],
        exported=settings[options.EXPORTED],
        cycles=settings[options.CYCLES],
        collapse=settings[options.COLLAPSE],
    )
    for option in (options.DEPTH, options.DIRECTION):
        # In the config's [graph], it waits for a --focus on the command line.
        if option in settings.flags.values and not view.focus:
            graph = with_warning(graph, f"--{option.name} does nothing without --focus")
    return apply_view(graph, view)


def style_of(settings: Settings) -> Style:
    return Style(
        theme=settings[options.THEME],
        title=settings[options.TITLE],
        source_url=settings[options.SOURCE_URL],
        color_by=settings[options.COLOR_BY],
        layout=settings[options.LAYOUT],
    )
