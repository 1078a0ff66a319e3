"""Puts a diff into words, with what a reviewer cares most about first."""

from collections import Counter
from collections.abc import Iterator

from godeps.analysis.diff.review import Review
from godeps.reports.diff import api_changes as diff_api
from godeps.reports.diff import graph_changes as diff_graph
from godeps.reports.diff import import_changes as diff_imports
from godeps.reports.document import Block, Code, Heading, Paragraph, Phrase, listed
from godeps.reports.names import Names
from godeps.wording import counted, noun

_FILES = 3


def summary(review: Review) -> str:
    """Count the changes in one line."""
    found = review.difference
    api = Counter(row.change.change for row in diff_api.rows_of(review.api))
    in_api = ", ".join(
        f"{api[verb]:,} {verb}" for verb in ("changed", "removed", "added") if api[verb]
    )
    is_imports = found.level == "package"
    tallies = (
        _tally("import", added=len(review.imports.added), removed=len(review.imports.removed)),
        in_api and f"API: {in_api}",
        _tally("implementation", lost=len(review.broken), gained=len(review.implements.added)),
        _tally("tangle", **Counter(str(tangle.change) for tangle in found.tangles)),
        _tally("package", moved=len(review.moves)),
        _tally(
            found.level,
            added=len(found.added_nodes),
            removed=len(found.removed_nodes),
            renamed=len(diff_graph.own_renames(review)),
        ),
        not is_imports
        and _tally("reference", added=len(found.added_edges), removed=len(found.removed_edges)),
    )
    also = "" if review.not_compared else ", the imports or the API"
    where = " of this build" if review.unbuilt_files else ""
    unchanged = f"No change in the {noun(found.level)} graph{also}{where}"
    return "; ".join(t for t in tallies if t) or unchanged


def gaps(review: Review) -> Iterator[Phrase]:
    """Say what could not be compared."""
    if review.not_compared:
        *others, last = review.not_compared
        yield f"Not compared, since a saved graph lacks them: {', '.join(others)} and {last}."
    if files := review.unbuilt_files:
        start = (
            f"Not compared: {counted(len(files), 'changed file')} for another --platform or --tags"
        )
        yield f"{start} (", *listed(files, _FILES), ")."


def review_blocks(review: Review, labels: tuple[str, str]) -> Iterator[Block]:
    """List the changes. `labels` name the old and the new side in the heading."""
    nodes = {node.id: node for node in (*review.old.nodes, *review.new.nodes)}
    names = Names(list(nodes.values()), review.difference.level)
    packages = diff_imports.PackageNames(
        {path: name for path, name in review.packages.items() if path not in review.moves}
    )
    rows = diff_api.rows_of(review.api)
    yield Heading((Code(labels[0]), " to ", Code(labels[1])), 1)
    yield Paragraph(f"{summary(review)}.")
    yield from map(Paragraph, gaps(review))
    yield from diff_imports.new_dependency_blocks(review, packages)
    yield from diff_api.breaking_blocks(rows, packages)
    yield from diff_api.implementation_blocks("Lost implementations", review.broken, packages)
    yield from diff_graph.tangle_blocks(review, names)
    yield from diff_graph.move_blocks(review)
    yield from diff_api.added_blocks(rows, packages)
    yield from diff_api.implementation_blocks(
        "New implementations", review.implements.added, packages
    )
    yield from diff_imports.other_import_blocks(review, packages)
    yield from diff_graph.graph_blocks(review, names)


def _tally(word: str, **counts: int) -> str:
    """Count as in `3 types added, 1 removed`."""
    parts = [(number, verb) for verb, number in counts.items() if number]
    return ", ".join(
        f"{number:,} {verb}" if index else f"{counted(number, word)} {verb}"
        for index, (number, verb) in enumerate(parts)
    )
