"""Reduces a picture to the code that people wrote, and to what that code names.

A generator's output can outnumber the written types many times over, and its runtime support, such
as protobuf's `SizeCache`, would be the most used type of the project.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from godeps.analysis.cycles.tangles import Pair, cyclic_pairs, tangles
from godeps.analysis.views import neighbourhood, subgraph
from godeps.graph import LEVELS_OF_DECLARATIONS, Edge, Graph
from godeps.wording import counted


def around_written_code(graph: Graph) -> Graph:
    """Move the generated nodes that no written code names to `left_out`.

    The outside nodes that only generated code names go with them, and so do the edges that a
    written type has only by generated methods, such as `DeepCopyObject`. A view with a focus is
    left whole, since it already says what it is about, and so is a graph with no written node.
    """
    if graph.focus or graph.level not in LEVELS_OF_DECLARATIONS:
        return graph
    generated = {node.id for node in graph.nodes if node.generated and not node.external}
    written = {node.id for node in graph.nodes if not (node.generated or node.external)}
    if not (written and (generated or graph.generated_files)):
        return graph
    own = [edge for edge in graph.edges if edge.source in written]
    unwritten = {(e.source, e.target) for e in _made_in(set(graph.generated_files), own)}
    doubtful = {
        e.target for e in own if e.target not in written or (e.source, e.target) in unwritten
    }
    # A cycle through written code is a finding, so the picture must show all of it.
    cyclic = _cycles_through(written, graph, doubtful)
    unwritten -= cyclic
    by_people = written.union(e.target for e in own if (e.source, e.target) not in unwritten)
    by_generator = generated.union(
        [target for _, target in unwritten],
        [e.target for e in graph.edges if e.source in generated],
    )
    left_out = by_generator - by_people - {source for source, _ in cyclic}
    if not (left_out or unwritten):
        return graph
    view = subgraph(graph, {node.id for node in graph.nodes} - left_out)
    drawn = tuple(edge for edge in view.edges if (edge.source, edge.target) not in unwritten)
    return replace(
        view,
        edges=drawn,
        left_out=tuple(node for node in graph.nodes if node.id in left_out),
        edges_left_out=len(view.edges) - len(drawn),
    )


def _made_in(files: Collection[str], edges: Iterable[Edge]) -> Iterator[Edge]:
    likely = (edge for edge in edges if edge.sites and edge.sites[0].file in files)
    return (edge for edge in likely if all(site.file in files for site in edge.sites))


def _cycles_through(written: set[str], graph: Graph, starts: set[str]) -> set[Pair]:
    """Return the edges of the tangles that `starts` lead to, and that have a written node."""
    below = neighbourhood(graph, starts, -1, "out")
    pairs = cyclic_pairs(replace(graph, edges=tuple(e for e in graph.edges if e.source in below)))
    tangled = {n for tangle in tangles(pairs) if not written.isdisjoint(tangle) for n in tangle}
    return {pair for pair in pairs if pair[0] in tangled}


def left_out_note(graph: Graph) -> str:
    """Return a count such as `12 generated types and 3 from outside left out`, or ""."""
    outside = sum(node.external for node in graph.left_out)
    parts = []
    if own := len(graph.left_out) - outside:
        parts.append(counted(own, graph.level).replace(" ", " generated ", 1))
    if outside:
        parts.append(f"{f'{outside:,}' if own else counted(outside, graph.level)} from outside")
    if graph.edges_left_out:
        parts.append(counted(graph.edges_left_out, "edge").replace(" ", " generated ", 1))
    listed = " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
    return listed and f"{listed} left out"
