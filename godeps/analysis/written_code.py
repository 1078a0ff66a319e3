"""Reduces a picture to the code that people wrote, and to what that code names.

A generator's output can outnumber the written types many times over, and its runtime support, such
as protobuf's `SizeCache`, would be the most used type of the project.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from godeps.analysis.cycles.tangles import cyclic_pairs, tangles
from godeps.analysis.search import reached
from godeps.analysis.views import subgraph
from godeps.graph import LEVELS_OF_DECLARATIONS, Graph, Node
from godeps.wording import counted


def around_written_code(graph: Graph) -> Graph:
    """Move the generated nodes that no written node names to `left_out`.

    The outside nodes that only generated ones name go with them. A view with a focus is left whole,
    since it already says what it is about, and so is a graph with no written node.
    """
    if graph.focus or graph.level not in LEVELS_OF_DECLARATIONS:
        return graph
    generated = {node.id for node in graph.nodes if node.generated and not node.external}
    written = {node.id for node in graph.nodes if not (node.generated or node.external)}
    if not generated or not written:
        return graph
    targets: dict[str, list[str]] = defaultdict(list)
    for edge in graph.edges:
        targets[edge.source].append(edge.target)
    left_out = reached(generated, targets.__getitem__, 1) - reached(written, targets.__getitem__, 1)
    if any(not written.isdisjoint(targets[node]) for node in generated):
        left_out.difference_update(_tangled_with(written, graph))
    if not left_out:
        return graph
    view = subgraph(graph, {node.id for node in graph.nodes} - left_out)
    return replace(view, left_out=tuple(node for node in graph.nodes if node.id in left_out))


def _tangled_with(written: set[str], graph: Graph) -> Iterator[str]:
    """Yield the nodes on a cycle with a written one, which the picture must show as a cycle."""
    for tangle in tangles(cyclic_pairs(graph)):
        if not written.isdisjoint(tangle):
            yield from tangle


def left_out_note(left_out: Collection[Node], level: str) -> str:
    """Return a count such as `12 generated types and 3 from outside left out`."""
    outside = sum(node.external for node in left_out)
    if outside == len(left_out):
        return f"{counted(outside, level)} from outside left out"
    generated = counted(len(left_out) - outside, level).replace(" ", " generated ", 1)
    return generated + f" and {outside:,} from outside" * bool(outside) + " left out"
