"""Puts the change of the graph itself into words: its tangles, nodes and edges."""

from collections.abc import Collection, Iterator

from godeps.analysis.diff.difference import Rename, TangleChange
from godeps.analysis.diff.review import Review
from godeps.graph import Node
from godeps.reports.document import Block, Code, Heading, Paragraph, Phrase, first_rows
from godeps.reports.names import Names, location
from godeps.wording import counted, noun

_TANGLES = 10
_CAUSES = 5
_MEMBERS = 8
_ROWS = 10
_LEAST_ROWS = 3


def tangle_blocks(review: Review, names: Names) -> Iterator[Block]:
    """Tell how each tangle changed, and by which references."""
    found = review.difference
    for tangle in found.tangles[:_TANGLES]:
        yield from _tangle(tangle, names, found.level)
    if more := len(found.tangles[_TANGLES:]):
        yield Heading(f"... and {counted(more, 'more tangle')}")


def own_renames(review: Review) -> list[Rename]:
    """Return the renames that are more than the move of a whole package."""
    before, after = ({node.id: node for node in graph.nodes} for graph in (review.old, review.new))

    def is_carried(was: Node, now: Node) -> bool:
        is_namesake = was.name == now.name or was.id == was.package
        return is_namesake and review.moves.get(was.package) == now.package

    renames = review.difference.renamed_nodes
    return [rename for rename in renames if not is_carried(before[rename.old], after[rename.new])]


def graph_blocks(review: Review, names: Names, moved: Collection[str]) -> Iterator[Block]:
    """List the nodes and edges that came and went, except those in the API's changes or `moved`."""
    found = review.difference
    nodes = {node.id: node for node in (*review.old.nodes, *review.new.nodes)}
    in_api = {change.id for change in review.api if not change.member}.union(moved)

    def node_row(node: Node) -> tuple[Phrase, ...]:
        kind = "" if node.kind in (found.level, "unknown") else node.kind
        return _location_of(node), names.node(node.id), Code(kind)

    def rename_row(rename: Rename) -> tuple[Phrase, ...]:
        change = Code(f"{names.node(rename.old)} => {names.node(rename.new)}")
        return _location_of(nodes[rename.new]), change

    plural = f"{noun(found.level)}s"
    for verb, changed in ("Added", found.added_nodes), ("Removed", found.removed_nodes):
        if untold := [node for node in changed if node.id not in in_api]:
            is_all = len(untold) == len(changed)
            yield Heading(f"{verb} {plural}" if is_all else f"Other {verb.lower()} {plural}")
            untold.sort(key=lambda node: not node.name[:1].isupper())
            yield first_rows(untold, _ROWS, node_row)
    if renames := own_renames(review):
        yield Heading(f"Renamed or moved {plural}")
        renames.sort(key=lambda rename: nodes[rename.new].external)
        yield first_rows(renames, _ROWS, rename_row)
    if found.level == "package":
        return  # Its edges are the imports.
    for verb, edges, changed in (
        ("Added", found.added_edges, found.added_nodes),
        ("Removed", found.removed_edges, found.removed_nodes),
    ):
        # A node is expected to bring its edges and to take them along, so those come last.
        ids = {node.id for node in changed}
        ranked = sorted(
            edges,
            key=lambda e: (e.source in ids, nodes[e.target].external),
        )
        if ranked:
            yield Heading(f"{verb} references")
            unexpected = sum(edge.source not in ids for edge in edges)
            yield first_rows(ranked, min(max(unexpected, _LEAST_ROWS), _ROWS), names.reference)


def _location_of(node: Node) -> Code:
    return location(node.file, node.line) if node.kind != "file" else Code()


def _tangle(tangle: TangleChange, names: Names, level: str) -> Iterator[Block]:
    before, after = (_sizes(sizes) for sizes in (tangle.sizes_before, tangle.sizes_after))
    history = {"grown": f" (was {before})", "shrunk": f" (now {after})"}.get(tangle.change, "")
    yield Heading((f"Tangle {tangle.change}: ", *names.group(tangle.members, level), history))
    local = names.among([*tangle.members, *tangle.freed])
    if tangle.change in ("made", "tightened", "untied"):
        yield Paragraph(local.some(tangle.members, _MEMBERS))
    elif tangle.joined:
        yield Paragraph(("Now on a cycle: ", *local.some(tangle.joined, _MEMBERS)))
    if tangle.freed and tangle.change != "untied":
        yield Paragraph(("No longer on one: ", *local.some(tangle.freed, _MEMBERS)))
    if tangle.causes:
        verb = "removing" if tangle.change in ("shrunk", "untied") else "adding"
        yield Paragraph(f"By {verb} {counted(len(tangle.causes), 'reference')}:")
        yield first_rows(tangle.causes, _CAUSES, local.reference)


def _sizes(sizes: tuple[int, ...]) -> str:
    if len(sizes) > _CAUSES:
        return f"{sum(sizes):,} in {counted(len(sizes), 'tangle')}"
    return " + ".join(f"{size:,}" for size in sizes)
