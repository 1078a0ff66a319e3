"""Puts the imports that came and went into words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from godeps.analysis.diff.review import Review
from godeps.analysis.multimap import multimap
from godeps.graph import Edge
from godeps.reports.diff.package_names import PackageNames
from godeps.reports.document import Block, Code, Heading, Phrase, first_rows, joined, listed
from godeps.reports.names import location
from godeps.wording import counted

_ROWS = 20
_OTHER_ROWS = 10
_NAMES = 6


def dependency_line(review: Review) -> Iterator[Phrase]:
    """Name what is new between components and on other modules, less what points up."""
    upward = {*review.upward_components.values()}
    pairs = [" -> ".join(pair) for pair in review.component_edges if pair not in upward]
    parts = [listed(found, _NAMES // 2) for found in (pairs, review.new_modules) if found]
    if parts:
        yield joined("New dependencies: ", parts[0], *(("; ", *part) for part in parts[1:]), ".")


def new_dependency_blocks(review: Review, names: PackageNames) -> Iterator[Block]:
    """List what is new between components, between packages, and on third parties."""

    def component_row(pair: tuple[str, str]) -> tuple[Phrase, ...]:
        first, *others = review.component_edges[pair]
        arrow, cause = Code(" -> ".join(pair)), names.arrow(first)
        more = f" and {counted(len(others), 'more import')}" if others else ""
        return _location(first), arrow, ("by ", cause, more) if others or cause != arrow else ""

    pairs = list(review.component_edges)
    if pairs:
        yield Heading("New dependencies between components")
        yield first_rows(pairs, _ROWS, component_row)
    told = {review.component_edges[pair][0] for pair in pairs[:_ROWS]}
    importers, edges = defaultdict(list), list[Edge]()
    of_new_packages = list[Edge]()
    for edge in review.imports.added:
        if edge.target in review.new_third_party:
            importers[edge.target].append(edge)
        elif edge.target not in review.standard and edge not in told:
            (of_new_packages if edge.source in review.new_packages else edges).append(edge)
    if edges:
        yield Heading(f"{'Other new' if told else 'New'} dependencies between packages")
        edges.sort(key=lambda edge: edge.target not in review.packages)
        yield first_rows(edges, _ROWS, lambda edge: (_location(edge), names.arrow(edge)))
    if of_new_packages:
        # A new package is expected to bring its imports, so they must not crowd out the others.
        yield Heading("Dependencies of new packages")
        of_new_packages.sort(key=lambda edge: (edge.source, edge.target not in review.packages))
        yield first_rows(_by_importer(of_new_packages, names), _ROWS, lambda row: row)

    def third_party_row(path: str) -> tuple[Phrase, ...]:
        users = [names.package(edge.source) for edge in importers[path]]
        return _location(importers[path][0]), Code(path), ("in ", *listed(users, _NAMES // 2))

    if importers:
        yield Heading("New third-party dependencies")
        yield first_rows(sorted(importers), _ROWS, third_party_row)


def other_import_blocks(review: Review, names: PackageNames) -> Iterator[Block]:
    """List the new imports of the standard library, and all that went."""
    standard = [edge for edge in review.imports.added if edge.target in review.standard]
    removed = sorted(review.imports.removed, key=lambda edge: edge.target in review.standard)
    for title, edges in ("New standard imports", standard), ("Removed imports", removed):
        if edges:
            yield Heading(title)
            yield first_rows(_by_importer(edges, names), _OTHER_ROWS, lambda row: row)


def _by_importer(edges: Sequence[Edge], names: PackageNames) -> list[tuple[Phrase, ...]]:
    targets = multimap((names.package(edge.source), names.short(edge.target)) for edge in edges)
    return [((Code(source), " -> ", *listed(found, _NAMES)),) for source, found in targets.items()]


def _location(edge: Edge) -> Code:
    return location(edge.sites[0].file, edge.sites[0].line) if edge.sites else Code()
