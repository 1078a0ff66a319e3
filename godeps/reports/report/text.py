"""Puts a survey into words, with the most useful parts first."""

from collections.abc import Iterator

from godeps.analysis.cycles.costs import lines_touched
from godeps.analysis.cycles.cuts import CutEdge, Tangle
from godeps.analysis.metrics import Coupling, Hub, ImplementedInterface
from godeps.graph import LEVELS_OF_SOURCE, Graph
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
from godeps.reports.names import Names, location, touching
from godeps.reports.report.components import map_blocks
from godeps.reports.report.data import CommunitySummary, Survey
from godeps.wording import DIR_EDGES, counted, noun

_NAMES_IN_A_ROW = 3
_MEMBERS = 6
_LEAST_ROWS = 3

_Row = tuple[Phrase, ...]


def report_blocks(
    survey: Survey, graph: Graph, top: int, components: Graph | None, packages: Graph | None
) -> Iterator[Block]:
    """Write the report. Each list has `top` rows; those with more detail have half as many."""
    writer = _ReportWriter(survey, graph, top)
    yield Heading(summary(survey), 1)
    if unread := {found.file for found in survey.diagnostics if found.severity == "error"}:
        yield Paragraph(f"{counted(len(unread), 'file')} could not be read in full.")
    if survey.level == "dir":
        yield Paragraph(
            f"At this level, {DIR_EDGES}. `--level package` counts all the users of a package."
        )
    if components:
        yield from map_blocks(components, packages, top)
    yield from writer.tangles()
    yield from writer.hubs()
    yield from writer.communities()
    yield from writer.move_candidates()
    yield from writer.packages()
    yield from writer.interfaces()


def summary(survey: Survey) -> str:
    """Give the size of the graph in one line."""
    size = counted(survey.nodes, survey.level)
    if survey.level in LEVELS_OF_SOURCE and survey.packages:
        size += f" in {counted(len(survey.packages), 'package')}"
    return f"{size}, {counted(survey.edges, 'reference')}, {counted(len(survey.tangles), 'tangle')}"


class _ReportWriter:
    def __init__(self, survey: Survey, graph: Graph, top: int) -> None:
        self._survey, self._top = survey, top
        self._half = max(min(top, _LEAST_ROWS), top // 2)
        self._generated = {node.id for node in graph.nodes if node.generated}
        self._names = Names(graph.nodes, graph.level)
        self._degree = {hub.id: hub.used_by + hub.uses for hub in survey.hubs}
        self._noun = noun(survey.level).capitalize()
        self._unit = "Component" if self._noun == "Component" else "Package"

    def tangles(self) -> Iterator[Block]:
        if not (tangles := self._survey.tangles):
            return
        members = counted(sum(len(tangle.members) for tangle in tangles), self._survey.level)
        yield Heading(f"Tangles: {members} lie on cycles")
        for tangle in tangles[: self._half]:
            yield from self._tangle(tangle)
        if rest := tangles[self._half :]:
            yield Heading("Other tangles", 3)
            columns = (f">{self._noun}s", ">To remove", "Members")
            yield first_rows(rest, self._half, self._tangle_row, columns)

    def _tangle(self, tangle: Tangle) -> Iterator[Block]:
        names = self._names.among(tangle.members)

        def row(cut: CutEdge) -> _Row:
            cost = counted(cut.lines, "line") if cut.lines and tangle.cut[1:] else ""
            gain = f"alone frees {cut.frees:,}" if cut.frees else ""
            return *names.reference(cut.edge), ", ".join(filter(None, [cost, gain]))

        title = self._names.group(tangle.members, self._survey.level)
        yield Heading((*title, ", all generated" * tangle.generated), 3)
        yield Paragraph(names.some(self._best_connected_first(tangle.members), _MEMBERS))
        share = f"{len(tangle.cut):,} of its {counted(tangle.references, 'reference')}"
        mentions = sum(cut.edge.weight for cut in tangle.cut)
        detail = f" ({counted(mentions, 'mention')})" if mentions > len(tangle.cut) else ""
        detail = touching(lines_touched(cut.lines for cut in tangle.cut)) or detail
        yield Paragraph(f"To untie it, remove {share}{detail}:")
        yield first_rows(tangle.cut, self._half, row)

    def _tangle_row(self, tangle: Tangle) -> _Row:
        members = self._names.some(self._best_connected_first(tangle.members), _NAMES_IN_A_ROW)
        note = " (generated)" * tangle.generated
        return f"{len(tangle.members):,}", f"{len(tangle.cut):,}", (*members, note)

    def hubs(self) -> Iterator[Block]:
        hubs = [hub for hub in self._survey.hubs if hub.id not in self._generated]
        if used := [hub for hub in hubs if hub.used_by > 1]:
            yield Heading("Hubs: the most used, where a change reaches far")
            yield Table([*map(self._used_row, used[: self._top])], 0, self._hub_columns("Used by"))
        if using := sorted((hub for hub in hubs if hub.uses > 1), key=lambda hub: -hub.uses):
            yield Heading("Hubs: those that use the most, which many changes reach")
            yield Table([*map(self._using_row, using[: self._half])], 0, self._hub_columns("Uses"))

    def _hub_columns(self, degree: str) -> tuple[str, ...]:
        if self._unit == "Component":
            return f">{degree}", self._noun
        return f">{degree}", ">Packages", self._noun, "Declared at"

    def _used_row(self, hub: Hub) -> _Row:
        return f"{hub.used_by:,}", *self._details(hub, hub.used_by_packages)

    def _using_row(self, hub: Hub) -> _Row:
        return f"{hub.uses:,}", *self._details(hub, hub.uses_packages)

    def _details(self, hub: Hub, packages: int) -> _Row:
        if self._unit == "Component":
            return (self._names.node(hub.id),)
        return f"{packages:,}", self._names.node(hub.id), location(hub.file, hub.line)

    def communities(self) -> Iterator[Block]:
        if communities := [found for found in self._survey.communities if found.members[1:]]:
            score = _figure(self._survey.modularity)
            yield Heading(f"Communities: {len(communities):,}, with a modularity of {score}")
            columns = (f">{self._noun}s", "Community", f"{self._unit}s, the main one first")
            yield first_rows(communities, self._top, self._community_row, columns)

    def _community_row(self, found: CommunitySummary) -> _Row:
        packages = listed([*map(self._names.package, found.packages)], _NAMES_IN_A_ROW)
        return f"{len(found.members):,}", Code(found.name), packages

    def move_candidates(self) -> Iterator[Block]:
        if not (candidates := self._survey.strays):
            return
        yield Heading("May belong with another package")
        caveat = " Functions may still tie it; `--level decl` sees them."
        yield Paragraph(
            "Each has no tie to the rest of its package, and one other package alone uses it."
            + caveat * (self._survey.level == "type")
        )
        for found in candidates[: self._half]:
            members = self._names.some(found.members, _NAMES_IN_A_ROW)
            yield Heading((*members, ": used only by ", self._names.package(found.belongs_with)), 3)
            yield first_rows(found.evidence, _LEAST_ROWS, self._names.reference)
        if more := len(candidates[self._half :]):
            yield Heading(f"... and {more:,} more", 3)

    def packages(self) -> Iterator[Block]:
        if coupled := [found for found in self._survey.packages if found.instability is not None]:
            yield Heading(f"{self._unit}s: the most coupled")
            columns = (">Afferent", ">Efferent", ">Instability", ">Abstractness", ">Distance")
            yield first_rows(coupled, self._top, self._package_row, (*columns, self._unit))

    def _package_row(self, found: Coupling) -> _Row:
        ratios = map(_figure, (found.instability, found.abstractness, found.distance))
        name = self._names.package(found.package)
        return f"{found.afferent:,}", f"{found.efferent:,}", *ratios, name

    def interfaces(self) -> Iterator[Block]:
        if interfaces := self._survey.interfaces:
            yield Heading("Interfaces: the most implemented")
            columns = (">Types", "Interface", "Implemented by")
            yield first_rows(interfaces, self._top, self._interface_row, columns)

    def _interface_row(self, found: ImplementedInterface) -> _Row:
        implementers = self._names.some(
            self._best_connected_first(found.implementers), _NAMES_IN_A_ROW
        )
        return f"{len(found.implementers):,}", self._names.node(found.id), implementers

    def _best_connected_first(self, ids: tuple[str, ...]) -> list[str]:
        """Sort nodes by their number of edges, since a reader is likeliest to know the busiest."""
        return sorted(ids, key=lambda node: -self._degree.get(node, 0))


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"
