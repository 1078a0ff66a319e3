"""Finds the answer of `why` at the level `symbol`, where it is a chain of calls, and words it."""

from collections.abc import Iterable, Iterator, Sequence

from godeps.analysis.flows.chains import Goal, call_chain
from godeps.analysis.flows.edges import CALLS, EdgeSource, is_dispatch, is_function
from godeps.graph import INFERRED_KINDS, Edge
from godeps.query.subject import Subject
from godeps.reports.document import Block, Paragraph, Phrase, Table, first_rows
from godeps.reports.names import location
from godeps.reports.why import (
    MOST_HOPS,
    ChainNames,
    Explanation,
    ImportEvidence,
    explanation_blocks,
)
from godeps.wording import counted

_VERBS = {
    "call": "calls",
    "dispatch": "may call",
    "read": "reads",
    "write": "writes",
    "implements": "implements",
}


def explain_calls(
    source: EdgeSource,
    start: Subject,
    goal: Subject,
    kinds: tuple[str, ...],
    *,
    every: bool,
    reverse_effort: float = float("inf"),
) -> Explanation:
    """Find the surest chain, and with `every` also each direct edge between the ends."""
    if start.ids == goal.ids and not every:
        kinds = tuple(kind for kind in kinds if kind not in INFERRED_KINDS)
    wanted = goal_of(goal)
    chain = call_chain(source, start.ids, wanted, kinds) or ()
    edges = source.leaving(start.ids, kinds) if every else ()
    direct = sorted(
        (edge for edge in edges if wanted.has(source.node(edge.target))),
        key=lambda edge: (edge.source, edge.target),
    )
    found = bool(direct if every else chain)
    back = (
        () if found else call_chain(source, goal.ids, goal_of(start), kinds, effort=reverse_effort)
    )
    return Explanation(
        level="symbol",
        kinds=kinds,
        sources=start.ids or start.packages,
        targets=goal.ids or goal.packages,
        found=found,
        chain=tuple(chain),
        references=tuple(direct) if every else None,
        reverse=None if back is None else tuple(back),
    )


def call_blocks(
    answer: Explanation, source: EdgeSource, start: str, goal: str, imports: ImportEvidence | None
) -> Iterator[Block]:
    """Put the answer into words. `start` and `goal` are as the user wrote them."""
    edges = [*answer.chain, *(answer.reverse or ()), *(answer.references or ())]
    yield from explanation_blocks(answer, _CallNames(source, edges), start, goal, imports)
    others = (edge for edge in answer.chain if CALLS.isdisjoint(edge.kinds))
    if "call" in answer.kinds and any(is_function(source.node(edge.target)) for edge in others):
        yield Paragraph(
            "No chain has only calls. A function that is read as a value may be called later."
        )


def calls_aside(lead: str, chain: Sequence[Edge], source: EdgeSource) -> Iterator[Block]:
    """Add to an answer the chain of calls that its graph lacks, if any. `lead` says where it is."""
    if chain:
        verb = "may lead" if any(map(is_dispatch, chain)) else "leads"
        yield Paragraph(f"But {lead}, the code {verb} there in {counted(len(chain), 'step')}:")
        yield _CallNames(source, chain).hops(chain)


def goal_of(end: Subject) -> Goal:
    """An outside package's symbols are not listed, so a search tells them as it meets them."""
    listed = {key.rsplit(".", dots)[0] for key in end.ids for dots in (1, 2)}
    return Goal(frozenset(end.ids), frozenset(end.packages) - listed)


class _CallNames(ChainNames):
    """Lays out a chain like a stack trace, since two long names a row would not fit a terminal."""

    def __init__(self, source: EdgeSource, edges: Iterable[Edge]) -> None:
        ends = sorted({end for edge in edges for end in (edge.source, edge.target)})
        super().__init__([source.node(key) for key in ends], "symbol")
        self._source = source

    def hops(self, chain: Sequence[Edge], *, shows_start: bool = True) -> Table:
        table = first_rows(chain, MOST_HOPS, self._hop)
        start = [("", "from", self.node(chain[0].source))] * shows_start
        return table._replace(rows=[*start, *table.rows])

    def _hop(self, edge: Edge) -> tuple[Phrase, Phrase, Phrase]:
        # A saved picture has no sites.
        file, line, kind, _ = edge.sites[0] if edge.sites else ("", 0, edge.kinds[0], None)
        others = self._source.leaving([edge.source], [kind]) if kind == "dispatch" else ()
        count = sum(other.sites == edge.sites for other in others)
        among = f" (1 of {count:,} implementations)" * (count > 1)
        return location(file, line), _VERBS.get(kind, "names"), (self.node(edge.target), among)
