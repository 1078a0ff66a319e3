"""What a declared diagram means, as a digest that no machine, layout or upgrade changes.

Committed files hold these digests. A change in what goes into one makes them all stale.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace

from godeps.config import options
from godeps.config.settings import Layer, Settings
from godeps.drawing import view_of
from godeps.graph import Edge, Graph

# What the other options do shows in the nodes and edges.
_OPTIONS = (*options.VIEW_OPTIONS, *options.STYLE_OPTIONS, options.COLOR_BY, options.LAYOUT)
_PICTURES = ("svg", "png", "mermaid", "dot")


def meaning(whole: Graph, settings: Settings, format: str) -> str:
    """Communities may come out otherwise elsewhere, so an overview means what it sums up."""
    collapse = settings[options.COLLAPSE]
    if collapse == "community":
        uncollapsed = {option: settings[option] for option in options.VIEW_OPTIONS}
        view = view_of(whole, Settings(Layer({**uncollapsed, options.COLLAPSE: "none"})))
    else:
        view = view_of(whole, settings)

    def shown_of(edge: Edge) -> Sequence[object]:
        """An overview shows weights, and a data file each mention."""
        if format not in _PICTURES:
            return sorted([site.file, site.kind, site.member or ""] for site in edge.sites)
        return [] if collapse == "none" else [edge.weight]

    return digest(
        [
            format,
            view.level,
            # Without the defaults, so that a new option changes no digest.
            {o.name: _unordered(settings[o]) for o in _OPTIONS if settings[o] != o.default},
            [
                [n.id, n.name, n.package_name, n.kind, n.external, n.file, n.size]
                for n in view.nodes
            ],
            [[e.source, e.target, sorted(e.kinds), *shown_of(e)] for e in view.edges],
        ]
    )


def without_lines(graph: Graph) -> Graph:
    """The graph as it is committed: nothing in it moves when a line of code does."""
    return replace(
        graph,
        nodes=tuple(replace(node, line=None) for node in graph.nodes),
        edges=tuple(map(_edge_without_lines, graph.edges)),
        diagnostics=(),
    )


def digest(value: object) -> str:
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _edge_without_lines(edge: Edge) -> Edge:
    sites = (site._replace(line=0) for site in edge.sites)
    return replace(edge, sites=Edge.from_sites(edge.source, edge.target, sites).sites)


def _unordered(value: object) -> object:
    return sorted(value) if isinstance(value, tuple) else value
