"""Tells the map in words: the components in their order, and the imports that point up."""

from collections.abc import Iterator

from godeps.analysis.layering import layering_of
from godeps.analysis.multimap import multimap
from godeps.architecture.map.best_move import best_move
from godeps.graph import Annotations, Edge, Graph
from godeps.reports.document import (
    Block,
    Code,
    Heading,
    Paragraph,
    Phrase,
    Table,
    first_rows,
    listed,
)
from godeps.reports.names import Names
from godeps.sources.tree import parent
from godeps.wording import counted


def map_blocks(components: Graph, packages: Graph | None, top: int) -> Iterator[Block]:
    """Describe a graph of components, with at most `top` upward edges. One alone has no order.

    With the graph of their `packages`, it also advises a move.
    """
    if len(components.nodes) < 2:
        return
    layering = layering_of(components, Annotations.of(components))
    ids = (node.id for node in sorted(components.nodes, key=lambda node: -node.size))
    rows = multimap(((layering.tiers[key], layering.depths[key]), key) for key in ids)
    yield Heading(f"Components: {len(components.nodes):,}, with users above what they use")
    yield Table(
        [(f"{n}", listed(rows[key], len(rows[key]))) for n, key in enumerate(sorted(rows), 1)],
        0,
        (">Row", "Components"),
    )
    upward = [edge for edge in components.edges if (edge.source, edge.target) in layering.upward]
    if not upward:
        yield Paragraph("No import points upward.")
        return
    names = Names(components.nodes, components.level)

    def row(edge: Edge) -> tuple[Phrase, ...]:
        return *names.reference(edge)[:2], counted(edge.weight, "import")

    count, total = (sum(edge.weight for edge in edges) for edges in (upward, components.edges))
    yield Heading(f"Upward: {count:,} of the {counted(total, 'import')} between components", 3)
    yield first_rows(sorted(upward, key=lambda edge: -edge.weight), top, row)
    if packages and (move := best_move(components, packages)):
        package = Code(parent(move.package.file or "") or move.package.id)
        gain = f", which removes {move.gain:,} of them."
        yield Paragraph(("Best move: ", package, " to ", Code(move.component), gain))
