"""Puts the imports that came and went into words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from godeps.analysis.diff.review import Review
from godeps.golang.stdlib.packages import is_standard_package
from godeps.graph import Edge
from godeps.reports.document import Block, Code, Heading, Phrase, first_rows, joined, listed
from godeps.reports.names import location
from godeps.sources.tree import below
from godeps.wording import counted, path_tail, shared_folder

_ROWS = 20
_OTHER_ROWS = 10
_NAMES = 6


class PackageNames:
    """Names the project's packages by their paths below the folder that most of them share."""

    def __init__(self, own: Mapping[str, str]) -> None:
        # An example's module may have a path that is unlike all others.
        hosts = Counter(path.partition("/")[0] for path in own)
        host = max(hosts, key=hosts.__getitem__, default="")
        most = [path for path in own if path.partition("/")[0] == host]
        self._own, self._top = own, shared_folder(most) if 2 * len(most) > len(own) else ""
        self._last_names = Counter(_last_name(*package) for package in own.items())

    def package(self, path: str) -> str:
        if path not in self._own or not self._top or below(path, self._top) is None:
            return path
        return path[len(self._top) + 1 :] or path_tail(path)

    def short(self, path: str) -> str:
        """Return the last element alone, if no other package of the project or of Go has it."""
        name = _last_name(path, self._own.get(path, ""))
        is_clear = path in self._own and self._last_names[name] == 1
        return name if is_clear and not is_standard_package(name) else self.package(path)

    def node(self, node_id: str) -> str:
        path, _, name = node_id.rpartition(".")
        return f"{self.short(path)}.{name}"

    def symbol(self, symbol_id: str) -> str:
        """Shorten an id that may end in a type and its member."""
        path = symbol_id.rpartition(".")[0]
        is_member = path not in self._own and path.rpartition(".")[0] in self._own
        return self.node(path) + symbol_id[len(path) :] if is_member else self.node(symbol_id)

    def member(self, node_id: str, member: str | None) -> str:
        return ".".join(filter(None, [self.node(node_id), member]))

    def arrow(self, edge: Edge) -> Code:
        return Code(f"{self.package(edge.source)} -> {self.package(edge.target)}")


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
    targets = defaultdict(list)
    for edge in edges:
        targets[names.package(edge.source)].append(names.short(edge.target))
    return [((Code(source), " -> ", *listed(found, _NAMES)),) for source, found in targets.items()]


def _location(edge: Edge) -> Code:
    return location(edge.sites[0].file, edge.sites[0].line) if edge.sites else Code()


def _last_name(path: str, name: str) -> str:
    """Return the last element. A version keeps the one before it, or gives way to that name."""
    tail = path_tail(path)
    return name if re.sub(r"/v\d+$", "", tail) == name else tail
