"""The fingerprint of a diagram: a digest of the nodes, edges and options that it shows.

Positions, colours and communities are left out, so the fingerprint is the same on every machine and
after an upgrade. Users commit these digests, so any change to what goes into one makes all their
diagrams stale.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from godeps.analysis.communities.given_groups import node_components
from godeps.analysis.flows.cards import calls_in_order
from godeps.analysis.layering import layering_of
from godeps.config import options
from godeps.config.settings import GivenOptions, Settings
from godeps.graph import Annotations, Context, Edge, Graph, Node
from godeps.render import PICTURES
from godeps.view_and_style import view_of

# The other options need no place in the digest, because they change the nodes and edges.
_OPTIONS = (*options.VIEW_OPTIONS, *options.STYLE_OPTIONS, options.COLOR_BY, options.ALL_GENERATED)
MAP_PREFIX = "map-"
"""A map's fingerprint starts with this, so that a committed picture tells which layout it has."""


def fingerprint(whole: Graph, settings: Settings, format: str, layout: str = "board") -> str:
    """Return the digest of the view that the settings take of the whole graph.

    Communities may come out differently on another machine. A view that is collapsed by community
    therefore has the digest of the nodes and edges before the collapse.
    """
    collapse = settings[options.COLLAPSE]
    if collapse == "community":
        uncollapsed = {option: settings[option] for option in options.VIEW_OPTIONS}
        view = view_of(whole, Settings(GivenOptions({**uncollapsed, options.COLLAPSE: "none"})))
    else:
        view = view_of(whole, settings)

    def details_of(edge: Edge) -> Sequence[object]:
        """Return each mention for a data format, and the edge's weight for a collapsed picture."""
        if format not in PICTURES:
            return sorted([site.file, site.kind, site.member or ""] for site in edge.sites)
        is_collapsed = collapse != "none" or view.level == "component"
        return [edge.weight] if is_collapsed and layout != "layers" else []

    by_component = settings[options.COLOR_BY] == "component"
    # Defaults are left out, so that adding an option to godeps changes no digest.
    chosen = {o.name: _unordered(settings[o]) for o in _OPTIONS if settings[o] != o.default}
    if layout != "board":
        chosen[options.LAYOUT.name] = layout
    if settings[options.ALL_EDGES] and (
        layout in ("layers", "classes") or view.level == "component"
    ):
        chosen[options.ALL_EDGES.name] = True
    return MAP_PREFIX * (layout == "layers") + digest(
        [
            format,
            view.level,
            chosen,
            [
                [
                    n.id,
                    n.name,
                    n.package_name,
                    n.kind,
                    n.external,
                    n.file,
                    n.size,
                    *_texts(n, format),
                ]
                for n in view.nodes
            ],
            [[e.source, e.target, sorted(e.kinds), *details_of(e)] for e in view.edges],
            *([node_components(view)] if by_component else []),
            *(_shown_on_map(view) if layout == "layers" else []),
            *(_shown_in_page(view) if format == "html" and view.context else []),
            *(_call_order(view) if layout == "flow" else []),
            *(_member_files(view) if layout == "classes" and settings[options.SOURCE_URL] else []),
            *(_unexported_facts(view) if layout == "classes" else []),
        ]
    )


def without_lines(graph: Graph) -> Graph:
    """Drop line numbers and diagnostics, so that moving code changes no committed diagram."""
    return replace(
        graph,
        context=graph.context and cache(partial(_context_without_lines, graph)),
        nodes=tuple(map(_node_without_lines, graph.nodes)),
        edges=tuple(map(_edge_without_lines, graph.edges)),
        diagnostics=(),
    )


def with_call_order(flow: Graph) -> Graph:
    """Drop the lines as `without_lines` does, but number the calls, whose order a flow shows."""
    numbered = {
        edge: replace(edge, sites=(edge.sites[0]._replace(line=number),))
        for edges in calls_in_order(flow).values()
        for number, edge in enumerate(edges, 1)
    }
    return replace(without_lines(flow), edges=tuple(numbered[edge] for edge in flow.edges))


def digest(value: object) -> str:
    """Return 16 hexadecimal digits of the hash of a value that JSON can hold."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _texts(node: Node, format: str) -> list[object]:
    """Return what `--members` adds. A picture has no doc sentences and no files of members."""
    if not node.description():
        return []
    if format not in PICTURES:
        return [_node_without_lines(node).description()]
    members = [[member.name, member.kind, member.type] for member in node.members or ()]
    return [node.type_parameters, node.definition, members]


def _call_order(flow: Graph) -> list[object]:
    return [[edge.target for edge in edges] for _, edges in sorted(calls_in_order(flow).items())]


def _member_files(view: Graph) -> list[object]:
    """Return the files to which a class diagram's members link."""
    return [member.file for node in view.nodes for member in node.members or ()]


def _unexported_facts(view: Graph) -> list[object]:
    from godeps.golang.classes.diagram import unexported_facts

    return list(unexported_facts(view))


def _context_without_lines(graph: Graph) -> Context:
    """The uses of members go too, or an edit of nearly any body would change the page."""
    context = Context.of(graph)
    assert context
    loops = tuple(map(_edge_without_lines, context.loops))
    return context._replace(packages=without_lines(context.packages), loops=loops, member_uses=None)


def _shown_in_page(view: Graph) -> list[object]:
    """Return what the explorer shows beyond the nodes and edges."""
    from godeps.render.explorer.imports import shown_packages

    context = _context_without_lines(view)
    packages, components = shown_packages(view, context)
    ids = {node.id for node in view.nodes}
    edges = (*packages.edges, *(loop for loop in context.loops if loop.source in ids))
    return [
        [[node.id, (packages.components or {}).get(node.id)] for node in packages.nodes],
        [[edge.source, edge.target, edge.sites] for edge in edges],
        _shown_on_map(components),
    ]


def _node_without_lines(node: Node) -> Node:
    members = node.members and tuple(replace(member, line=None) for member in node.members)
    all_members = tuple(replace(member, line=None) for member in node.all_members)
    return replace(node, line=None, members=members, all_members=all_members)


def _shown_on_map(view: Graph) -> list[object]:
    """Return what a map shows beyond the nodes and edges.

    Weights count only for the edges that point up, so that most new imports change no map.
    """
    shown = Annotations.of(view)
    ids = {node.id for node in view.nodes}
    by_node = shown.synopses, shown.files, shown.layer_of
    counted = {*layering_of(view, shown).upward, *shown.rules_broken()}
    return [
        shown.layers,
        [[known.get(node.id) for known in by_node] for node in view.nodes],
        [breach for breach in shown.breaches if ids.issuperset(breach[:2])],
        [e.weight for e in view.edges if (e.source, e.target) in counted],
    ]


def _edge_without_lines(edge: Edge) -> Edge:
    sites = (site._replace(line=0) for site in edge.sites)
    return replace(edge, sites=Edge.from_sites(edge.source, edge.target, sites).sites)


def _unordered(value: object) -> object:
    return sorted(value) if isinstance(value, tuple) else value
