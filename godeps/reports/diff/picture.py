"""Draws a difference: the nodes and edges that changed, and their neighbours."""

from dataclasses import replace

from godeps.analysis.cycles.tangles import Pair, cyclic_pairs
from godeps.analysis.diff.review import Review
from godeps.analysis.views import neighbourhood, subgraph
from godeps.render import Style
from godeps.render.picture import make_picture
from godeps.render.svg import render_svg
from godeps.reports.diff.text import summary

# Past this, what did not change would crowd out what did.
_MOST_NODES_WITH_CONTEXT = 80


def draw_difference(review: Review, style: Style) -> str:
    """Return an SVG in which only the changes have colour."""
    found, old, new = review.difference, review.old, review.new
    changes: dict[str | Pair, str] = {
        **{node.id: "added" for node in found.added_nodes},
        **{node.id: "removed" for node in found.removed_nodes},
        **{rename.new: "renamed" for rename in found.renamed_nodes},
        **{(edge.source, edge.target): "added" for edge in found.added_edges},
        **{(edge.source, edge.target): "removed" for edge in found.removed_edges},
    }
    # A link to what is gone would lead nowhere.
    nodes = {node.id: replace(node, file=None, line=None) for node in old.nodes}
    nodes.update((node.id, node) for node in new.nodes)
    edges = sorted((*new.edges, *found.removed_edges), key=lambda e: (e.source, e.target))
    both = replace(new, nodes=tuple(nodes[key] for key in sorted(nodes)), edges=tuple(edges))
    shown = {node for key in changes for node in ([key] if isinstance(key, str) else key)}
    for context in (
        {member for tangle in found.tangles for member in tangle.members},
        neighbourhood(both, [rename.new for rename in found.renamed_nodes], 1, "both"),
    ):
        if len(shown | context) <= _MOST_NODES_WITH_CONTEXT:
            shown |= context
    cyclic = cyclic_pairs(new).difference(review.apart)
    plain = Style(style.theme, style.title or None, style.source_url, cyclic=cyclic)
    picture = make_picture(subgraph(both, shown), plain, changes=changes)
    return render_svg(picture, summary(review))
