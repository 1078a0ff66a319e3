"""Puts a diff into words: what could hurt, then the debts that were paid, then all the rest."""

from collections import Counter
from collections.abc import Iterator, Sequence

from godeps.analysis.diff.review import Review
from godeps.reports.diff import api_changes as diff_api
from godeps.reports.diff import graph_changes as diff_graph
from godeps.reports.diff import import_changes as diff_imports
from godeps.reports.diff.generated import split_generated
from godeps.reports.diff.moves import Move, split_moves
from godeps.reports.diff.package_names import PackageNames
from godeps.reports.diff.risks import risks_of
from godeps.reports.document import (
    Block,
    Code,
    Folded,
    Heading,
    Paragraph,
    Phrase,
    Table,
    first_rows,
    joined,
    listed,
)
from godeps.reports.names import Names
from godeps.wording import counted, noun

_NAMES = 3
_MOVES = 20
_ADVICE = "If no other project imports this one, set ", Code("public = []"), " in godeps.toml."


def summary(review: Review) -> str:
    """Count the changes in one line."""
    also = "" if review.not_compared else ", the imports or the API"
    where = " of this build" if review.unbuilt_files else ""
    return (
        _tallies(review) or f"No change in the {noun(review.difference.level)} graph{also}{where}"
    )


def _tallies(review: Review, moves: Sequence[Move] = ()) -> str:
    found, gone = review.difference, review.removed_packages
    in_api = diff_api.api_tally(diff_api.rows_of(review.api))
    is_imports = found.level == "package"
    tallies = (
        _tally("import", added=len(review.imports.added), removed=len(review.imports.removed)),
        in_api and f"API: {in_api}",
        _tally("struct tag", changed=len(review.tags)),
        _tally("implementation", lost=len(review.broken), gained=len(review.implements.added)),
        _tally("tangle", **Counter(str(tangle.change) for tangle in found.tangles)),
        _tally("package", moved=len(review.moves), removed=0 if is_imports else len(gone)),
        _tally("declaration", moved=sum(move.declarations for move in moves)),
        _tally(
            found.level,
            added=len(found.added_nodes),
            removed=len(found.removed_nodes),
            renamed=len(diff_graph.own_renames(review)),
        ),
        not is_imports
        and _tally("reference", added=len(found.added_edges), removed=len(found.removed_edges)),
    )
    return "; ".join(tally for tally in tallies if tally)


def gaps(review: Review) -> Iterator[Phrase]:
    """Say what could not be compared."""
    if review.not_compared:
        *others, last = review.not_compared
        yield f"Not compared, since a saved graph lacks them: {', '.join(others)} and {last}."
    if files := review.unbuilt_files:
        start = (
            f"Not compared: {counted(len(files), 'changed file')} for another --platform or --tags"
        )
        yield f"{start} (", *listed(files, _NAMES), ")."
    if review.skips_unused:
        yield "Unused code was not looked for: ", Code(review.skips_unused)
    if review.not_judged:
        yield "Upward imports, rules and cycles were not judged: ", Code(review.not_judged)


def review_blocks(whole: Review, labels: tuple[str, str]) -> Iterator[Block]:
    """List the changes. `labels` name the old and the new side in the heading."""
    nodes = {node.id: node for node in (*whole.old.nodes, *whole.new.nodes)}
    names = Names(list(nodes.values()), whole.difference.level)
    packages = PackageNames({p: name for p, name in whole.packages.items() if p not in whole.moves})
    generated, review = split_generated(whole, packages)
    moves, review = split_moves(review, packages)
    rows = diff_api.rows_of(review.api)
    risks = risks_of(review, rows, moves, packages)
    headlines = [risk.headline() for risk in (*risks, *generated.risks)]
    news = [*_paid(review, names, packages), *diff_imports.dependency_line(review)]
    news += [generated.line] if generated.line else []
    if whole.may_be_an_application and any(change.is_breaking for change in whole.api):
        news.append(_ADVICE)
    of_generated = [block for risk in generated.risks for block in risk.details()]
    rest = [*of_generated, *_rest(review, rows, moves, names, packages)]

    yield Heading((Code(labels[0]), " to ", Code(labels[1])), 1)
    if not (headlines or news or rest):
        yield Paragraph(f"{summary(whole)}.")
    elif not (headlines or review.not_compared or review.not_judged):
        headlines.append("No risk found.")
    if lines := [*headlines, *gaps(review), *news]:
        yield Table([[line] for line in lines])
    for risk in risks:
        yield from risk.details()
    if rest:
        tallies = filter(None, (_tallies(review, moves), "generated code" * bool(of_generated)))
        yield Folded(f"Details: {'; '.join(tallies)}.", rest)


def _paid(review: Review, names: Names, packages: PackageNames) -> Iterator[Phrase]:
    debts: list[Phrase] = [
        (Code(lower), " no longer depends on ", Code(upper))
        for lower, upper in sorted(review.parted)
    ]
    gone = {(edge.source, edge.target) for edge in review.imports.removed}
    for edge in review.upward.removed:
        if review.upward_components.get((edge.source, edge.target)) not in review.parted:
            ends = tuple(review.moves.get(end, end) for end in (edge.source, edge.target))
            how = " is gone" if ends in gone else " is on no cycle now"
            debts.append(("the upward import ", packages.arrow(edge), how))
    for rule, count in Counter(rule for rule, *_ in review.mended).items():
        source, target = next(ends for name, *ends in review.mended if name == rule)
        first = Code(f"{packages.package(source)} -> {packages.package(target)}")
        who = (
            (first, f" and {count - 1:,} more no longer break")
            if count > 1
            else (first, " no longer breaks")
        )
        debts.append((*who, " the rule ", Code(rule)))
    for tangle in review.difference.tangles:
        if tangle.change == "untied":
            group = names.group(tangle.members, review.difference.level)
            debts.append(("a tangle of ", *group, " is untied"))
    if debts:
        parts = [part for debt in debts[:_NAMES] for part in ("; ", debt)][1:]
        more = f"; and {len(debts) - _NAMES:,} more" if debts[_NAMES:] else ""
        yield joined("Paid: ", *parts, more, ".")


def _rest(
    review: Review,
    rows: Sequence[diff_api.Row],
    moves: Sequence[Move],
    names: Names,
    packages: PackageNames,
) -> Iterator[Block]:
    yield from diff_imports.new_dependency_blocks(review, packages)
    yield from diff_graph.tangle_blocks(review, names)
    harmless = [move for move in moves if not move.is_breaking]
    for title, its in (
        ("Moved packages", [move for move in harmless if not move.declarations]),
        ("Moved declarations", [move for move in harmless if move.declarations]),
    ):
        if its:
            yield Heading(title)
            yield first_rows(its, _MOVES, lambda move: (move.location, move.phrase))
    yield from diff_api.harmless_blocks(rows, packages)
    yield from diff_api.implementation_blocks(review.implements.added, packages)
    yield from diff_imports.other_import_blocks(review, packages)
    yield from diff_graph.graph_blocks(
        review, names, {c.id for move in moves for c in move.changes}
    )


def _tally(word: str, **counts: int) -> str:
    """Count as in `3 types added, 1 removed`."""
    parts = [(number, verb) for verb, number in counts.items() if number]
    return ", ".join(
        f"{number:,} {verb}" if index else f"{counted(number, word)} {verb}"
        for index, (number, verb) in enumerate(parts)
    )
