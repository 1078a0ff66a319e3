"""The style, which is all that a format is told besides the graph."""

from dataclasses import dataclass

from godeps.analysis.cycles.tangles import Pair


@dataclass(frozen=True)
class Style:
    """The options that say how a graph is drawn. A format ignores those that it cannot show."""

    theme: str = "light"
    title: str | None = None
    """If this is None, the title is the packages' shared path, or the focus of a few boxes."""
    source_url: str | None = None
    color_by: str = "community"
    layout: str | None = None
    """If this is None, `layout_for` chooses."""
    all_edges: bool = False
    all_generated: bool = False
    previous: str | None = None
    """The layout starts from this SVG, which the new one replaces."""
    stamp: str | None = None
    """An SVG carries this text, by which `godeps docs` tells whether it is up to date."""
    file_name: str | None = None
    """An explorer or an overview of a saved graph takes this as its title if it has no other."""
    jobs: int = 1
    """How many processes may share the work on a large picture."""
    cyclic: frozenset[Pair] | None = None
    """The edges on cycles, if they are known, or if the graph is only a piece of a larger one."""
