"""Turn the settings into the view of a graph to draw, and the style to draw it in."""

from collections.abc import Sequence

from godeps.analysis.views import View, apply_view, with_warning
from godeps.architecture.components.lazy import with_components
from godeps.config import options
from godeps.config.settings import Settings
from godeps.errors import GodepsError
from godeps.graph import Graph
from godeps.query.subject import Subject
from godeps.render import Style
from godeps.wording import noun


def view_of(graph: Graph, settings: Settings) -> Graph:
    """Apply the view options, such as `--focus`, `--hide` and `--collapse`, to a graph."""
    graph = with_components(graph)
    focus = [_with_nodes(graph, name) for name in settings[options.FOCUS]]
    for option in (options.DEPTH, options.DIRECTION):
        # Only a flag earns a warning: a value in the config may be meant for a later --focus.
        if option in settings.flags.values and not focus:
            graph = with_warning(graph, f"--{option.name} does nothing without --focus")
    hide: set[str] = set()
    for name in settings[options.HIDE]:
        try:
            hide.update(_with_nodes(graph, name).ids)
        except GodepsError as error:
            graph = with_warning(graph, f"nothing is hidden, as {error}")
    view = View(
        focus={node for found in focus for node in found.ids} if focus else None,
        exempt={found.ids[0] for found in focus if found.is_exact},
        depth=settings[options.DEPTH],
        direction=settings[options.DIRECTION],
        hide=hide,
        exported=settings[options.EXPORTED],
        cycles=settings[options.CYCLES],
        collapse=settings[options.COLLAPSE],
        is_flow=asks_for_flow(graph, focus, settings),
        outside=settings.is_meant(options.EXTERNAL),
    )
    return apply_view(graph, view)


def asks_for_flow(graph: Graph, focus: Sequence[Subject], settings: Settings) -> bool:
    """Tell whether the focus names only functions and methods, and no option asks for more."""
    if graph.level != "symbol" or not focus or any(found.packages for found in focus):
        return False
    from godeps.analysis.flows.edges import CALLS, is_function

    ids = {node for found in focus for node in found.ids}
    only_calls = not settings.is_meant(options.EDGES) or CALLS.issuperset(settings[options.EDGES])
    return only_calls and all(is_function(node) for node in graph.nodes if node.id in ids)


def _with_nodes(graph: Graph, name: str) -> Subject:
    from godeps.query.resolver import resolve, with_members

    if not (found := resolve(graph, name)).ids:
        cure = "; see --external" if name.partition("/")[0] in ("std", "third-party") else ""
        raise GodepsError(f"no {noun(graph.level)} of this graph is in {name!r}{cure}")
    return with_members(graph, found)


def style_of(settings: Settings) -> Style:
    """Collect the options that say how a graph is drawn."""
    known = (*options.STYLE_OPTIONS, options.COLOR_BY, options.LAYOUT, options.ALL_EDGES)
    # Who asks for the cycles gets them all, as in `report`.
    all_generated = settings[options.ALL_GENERATED] or settings[options.CYCLES]
    chosen = {option.keyword: settings[option] for option in known}
    return Style(**chosen, all_generated=all_generated)
