"""Puts a difference into words: first the tangles, then the nodes, then the edges."""

from collections import Counter
from collections.abc import Iterator

from godeps.analysis.diff.difference import Difference, Rename, TangleChange
from godeps.graph import Graph, Node
from godeps.reports.document import Block, Code, Heading, Paragraph, Phrase, first_rows
from godeps.reports.names import Names, place
from godeps.wording import counted, noun

_TANGLES = 10
_CAUSES = 5
_MEMBERS = 8
_ROWS = 30


def summary(found: Difference) -> str:
    """Count the changes in one line."""

    def tally(word: str, **counts: int) -> str:
        """Count as in `3 types added, 1 removed`."""
        parts = [(number, verb) for verb, number in counts.items() if number]
        return ", ".join(
            f"{number:,} {verb}" if index else f"{counted(number, word)} {verb}"
            for index, (number, verb) in enumerate(parts)
        )

    tallies = (
        tally(
            found.level,
            added=len(found.added_nodes),
            removed=len(found.removed_nodes),
            renamed=len(found.renamed_nodes),
        ),
        tally("reference", added=len(found.added_edges), removed=len(found.removed_edges)),
        tally("tangle", **Counter(str(tangle.change) for tangle in found.tangles)),
    )
    return "; ".join(filter(None, tallies)) or f"No change in the {noun(found.level)} graph"


def difference_blocks(
    found: Difference, old: Graph, new: Graph, labels: tuple[str, str]
) -> Iterator[Block]:
    """List the changes. `labels` name the old and the new side in the heading."""
    nodes = {node.id: node for node in (*old.nodes, *new.nodes)}
    names = Names(list(nodes.values()), found.level)
    yield Heading((Code(labels[0]), " to ", Code(labels[1])), 1)
    yield Paragraph(f"{summary(found)}.")
    for tangle in found.tangles[:_TANGLES]:
        yield from _tangle(tangle, names, found.level)
    if more := len(found.tangles[_TANGLES:]):
        yield Heading(f"... and {counted(more, 'more tangle')}")

    def node_row(node: Node) -> tuple[Phrase, ...]:
        kind = "" if node.kind in (found.level, "unknown") else node.kind
        return _place_of(node), names.node(node.id), Code(kind)

    def rename_row(rename: Rename) -> tuple[Phrase, ...]:
        change = Code(f"{names.node(rename.old)} => {names.node(rename.new)}")
        return _place_of(nodes[rename.new]), change

    plural = f"{noun(found.level)}s"
    for verb, changed in ("Added", found.added_nodes), ("Removed", found.removed_nodes):
        if changed:
            yield Heading(f"{verb} {plural}")
            # Written code before generated, and what other packages can use first.
            ranked = sorted(changed, key=lambda node: (node.generated, not node.name[:1].isupper()))
            yield first_rows(ranked, _ROWS, node_row)
    if found.renamed_nodes:
        yield Heading(f"Renamed or moved {plural}")
        own_first = sorted(found.renamed_nodes, key=lambda rename: nodes[rename.new].external)
        yield first_rows(own_first, _ROWS, rename_row)
    for verb, edges, changed, theirs in (
        ("Added", found.added_edges, found.added_nodes, "new"),
        ("Removed", found.removed_edges, found.removed_nodes, "removed"),
    ):
        ids = {node.id for node in changed}
        # Edges from existing nodes come first, since a new node is expected to have edges.
        for title, group in (
            (f"existing {plural}", [edge for edge in edges if edge.source not in ids]),
            (f"the {theirs} {plural}", [edge for edge in edges if edge.source in ids]),
        ):
            if group:
                yield Heading(f"{verb} references, from {title}")
                group.sort(key=lambda e: (nodes[e.source].generated, nodes[e.target].external))
                yield first_rows(group, _ROWS, names.reference)


def _place_of(node: Node) -> Code:
    return place(node.file, node.line) if node.kind != "file" else Code()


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
