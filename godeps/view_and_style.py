"""Turn the settings into the view of a graph to draw, and the style to draw it in."""

from godeps.analysis.views import View, apply_view, with_warning
from godeps.architecture.components import with_components
from godeps.architecture.selector_lookup import find_selected
from godeps.config import options
from godeps.config.settings import Settings
from godeps.graph import Graph
from godeps.render import Style


def view_of(graph: Graph, settings: Settings) -> Graph:
    """Apply the view options, such as `--focus`, `--hide` and `--collapse`, to a graph."""
    view = View(**{option.keyword: settings[option] for option in options.VIEW_OPTIONS})
    for option in (options.DEPTH, options.DIRECTION):
        # Only a flag earns a warning: a value in the config may be meant for a later --focus.
        if option in settings.flags.values and not view.focus:
            graph = with_warning(graph, f"--{option.name} does nothing without --focus")
    return apply_view(with_components(graph), view, find_selected)


def style_of(settings: Settings) -> Style:
    """Collect the options that say how a graph is drawn."""
    known = (*options.STYLE_OPTIONS, options.COLOR_BY, options.LAYOUT, options.ALL_EDGES)
    return Style(**{option.keyword: settings[option] for option in known})
