"""Finds why one thing depends on another, and puts the answer into words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from godeps.analysis.metrics import dependencies
from godeps.analysis.shortest_chain import shortest_chain
from godeps.graph import DECLARED_KINDS, INFERRED_KINDS, SYMBOL_KINDS, Edge, Graph
from godeps.query.subject import Subject
from godeps.reports.document import Block, Code, Heading, Paragraph, Table, first_rows
from godeps.reports.names import Names
from godeps.wording import counted, path_tail

MOST_HOPS = 200
_MOST_IMPORTS = 5


@dataclass(frozen=True)
class Explanation:
    """The answer of `why`. Its fields are the keys of the JSON."""

    level: str
    kinds: tuple[str, ...]
    """The kinds of edge that were followed."""
    sources: tuple[str, ...]
    targets: tuple[str, ...]
    found: bool
    chain: tuple[Edge, ...]
    references: tuple[Edge, ...] | None
    """Every edge from a source to a target, if that was the question."""
    reverse: tuple[Edge, ...] | None
    """The shortest chain the other way, if nothing was found. It is None if that search gave up."""


class ImportEvidence(NamedTuple):
    """The imports that join two sets of packages which no reference does."""

    edges: Sequence[Edge]
    """Each direct import or, if there is none, the shortest chain."""
    is_chain: bool
    is_reverse: bool
    """Whether they lead from the goal to the start."""
    names: Names


class ChainNames(Names):
    """Lays out a chain, with a row for each step."""

    def hops(self, chain: Sequence[Edge], *, shows_start: bool = True) -> Table:
        """Without `shows_start`, the text above has named the first node."""
        return first_rows(chain, MOST_HOPS, self.reference)


def import_evidence(
    packages: Graph, sources: set[str], targets: set[str], is_reverse: bool
) -> ImportEvidence | None:
    """Find how the sources import the targets, if they do."""
    direct = [e for e in packages.edges if e.source in sources and e.target in targets]
    edges = direct or shortest_chain(packages.edges, sources, targets)
    names = Names(packages.nodes, packages.level)
    return ImportEvidence(edges, not direct, is_reverse, names) if edges else None


def explain(
    graph: Graph, start: Subject, goal: Subject, kinds: tuple[str, ...], every: bool
) -> Explanation:
    """Find the shortest chain, and with `every` also each direct edge between the endpoints."""
    sources, targets = set(start.ids), set(goal.ids)
    if sources == targets and not every:
        graph, kinds = dependencies(graph), tuple(k for k in kinds if k not in INFERRED_KINDS)
    chain = tuple(shortest_chain(graph.edges, sources, targets) or ())
    direct = tuple(e for e in graph.edges if e.source in sources and e.target in targets)
    found = bool(direct if every else chain)
    reverse = None if found else shortest_chain(graph.edges, targets, sources)
    return Explanation(
        level=graph.level,
        kinds=kinds,
        sources=start.ids,
        targets=goal.ids,
        found=found,
        chain=chain,
        references=direct if every else None,
        reverse=tuple(reverse or ()),
    )


def explanation_blocks(
    answer: Explanation, names: ChainNames, start: str, goal: str, imports: ImportEvidence | None
) -> Iterator[Block]:
    """Put the answer into words. `start` and `goal` are as the user wrote them."""
    chain = answer.chain
    if not answer.found:
        first, last = _meant(start, answer.sources), _meant(goal, answer.targets)
        yield from _not_found(answer, names, first, last, imports)
    elif answer.references is not None:
        yield from _references(answer.references, names, Code(start), Code(goal))
    else:
        first, last = names.node(chain[0].source), names.node(chain[-1].target)
        steps = counted(len(chain), "step")
        if chain[0].source == chain[-1].target:
            yield Heading(("The shortest cycle through ", first, f" has {steps}:"), 1)
        else:
            is_sure = not any("dispatch" in edge.kinds for edge in chain)
            yield Heading(
                (first, " leads to " if is_sure else " may lead to ", last, f" in {steps}:"), 1
            )
        yield names.hops(chain, shows_start=False)


def _meant(name: str, ids: Sequence[str]) -> Code:
    """Tell which node a bare name was taken for, since no chain shows that."""
    is_bare = name.isidentifier() and len(ids) == 1 and ids[0].endswith(f".{name}")
    return Code(path_tail(ids[0]) if is_bare else name)


def _references(edges: tuple[Edge, ...], names: Names, start: Code, goal: Code) -> list[Block]:
    """List the mentions by file and line, so that a person can work through them."""
    mentions = sorted(((s, e) for e in edges for s in e.sites), key=lambda both: both[0][:2])
    rows = [
        *(names.mention(edge, site) for site, edge in mentions),
        *(names.reference(edge) for edge in edges if not edge.sites),
    ]
    total = f"{counted(len(edges), 'reference')} from "
    detail = f", in {counted(len(mentions), 'mention')}" if len(mentions) > len(edges) else ""
    return [Heading((total, start, " to ", goal, f"{detail}:"), 1), Table(rows)]


def _not_found(
    answer: Explanation, names: ChainNames, start: Code, goal: Code, imports: ImportEvidence | None
) -> Iterator[Block]:
    """Imports come first, or "no chain" would read as "these packages are independent"."""
    forwards = imports if imports and not imports.is_reverse else None
    if forwards:
        yield from _imports(forwards, start, goal)
    no = f"But at --level {answer.level}, no" if forwards else "No"
    is_cycle = answer.sources == answer.targets
    if is_cycle and answer.references is None:
        aside = ", though it may call itself directly" * (answer.level == "symbol")
        yield Paragraph((start, f" lies on no cycle{aside}."))
    else:
        lack = (
            "chain of references leads" if answer.references is None else "reference goes directly"
        )
        yield Paragraph((f"{no} {lack} from ", start, " to ", goal, _full_stop(goal)))
    if answer.kinds == SYMBOL_KINDS:
        yield Paragraph(
            "Calls were followed through the project's named interfaces, but not into other "
            "projects, nor from a function value to the functions that it may hold."
        )
    else:
        yield Paragraph(("Edge kinds followed: ", Code(", ".join(answer.kinds) or "none"), "."))
    if answer.level == "type" and answer.kinds == DECLARED_KINDS and not imports:
        yield Paragraph("`--edges declared,body` adds method bodies, and `--level decl` functions.")
    if answer.chain:
        yield Paragraph(f"An indirect chain has {counted(len(answer.chain), 'step')}:")
        yield names.hops(answer.chain)
    if not (is_cycle or forwards):
        yield from _reverse(answer, names, start, goal, imports)
    if imports:
        is_listed = answer.level == "type" and not imports.is_chain
        uses = ", and `--all --level decl` lists what uses them" * is_listed
        yield Paragraph(f"`--level package` follows imports{uses}.")


def _reverse(
    answer: Explanation, names: ChainNames, start: Code, goal: Code, imports: ImportEvidence | None
) -> Iterator[Block]:
    if answer.reverse:
        yield Paragraph(f"The reverse exists, in {counted(len(answer.reverse), 'step')}:")
        yield names.hops(answer.reverse)
    elif imports:
        yield from _imports(imports, goal, start)
    elif answer.reverse is None:
        yield Paragraph("The reverse was not found quickly; swap FROM and TO to search in full.")
    elif answer.chain:
        yield Paragraph(("No chain leads back from ", goal, " to ", start, _full_stop(start)))
    else:
        yield Paragraph("The reverse does not exist either.")


def _imports(imports: ImportEvidence, importer: Code, imported: Code) -> Iterator[Block]:
    edges, lead = imports.edges, "The other way, " * imports.is_reverse
    how = f" through other packages, in {len(edges):,} steps" if imports.is_chain else ""
    yield Paragraph((lead, importer, " imports ", imported, f"{how}:"))
    most = MOST_HOPS if imports.is_chain else _MOST_IMPORTS
    yield first_rows(edges, most, imports.names.reference)


def _full_stop(last_word: str) -> str:
    """A full stop after `./...` would read as part of the pattern."""
    return "" if last_word.endswith(".") else "."
