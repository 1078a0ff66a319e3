"""Condenses the graph of declarations into its strongly connected components (SCCs).

No plan can separate the members of a component. Must-links and `--together` pins count as edges in
both directions, so they join components just as cycles of references do.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import chain, combinations

from godeps.analysis.cycles.tangles import tangles
from godeps.analysis.shortest_chain import shortest_chain
from godeps.errors import GodepsError
from godeps.graph import Edge
from godeps.split.model.package import MustLink, PackageModel

_REASONS = {
    "const": "one const group",
    "var": "set by one expression",
    "alias": "methods are declared on the alias",
    "cgo": "both use cgo",
    "bodyless": "both are implemented outside Go",
    "embed": "both embed the folder's files",
    "together": "--together",
    "main": "package main cannot be imported",
}


@dataclass(frozen=True)
class Condensation:
    """The components of a package, numbered by position. The edges between them form no cycle."""

    members: list[list[str]]
    scc_of: dict[str, int]
    """The number of each declaration's component."""
    constraints: list[Edge]
    """Added edges which, like references, put the source in the target's part or above it."""
    cannot_link: list[tuple[int, int]]
    """The pairs of components that `--apart` puts in different parts."""
    pinned: frozenset[str] = frozenset()
    """The declarations that `--together` and `--apart` name."""

    def pairs(self, edges: Iterable[Edge]) -> Iterator[tuple[int, int]]:
        """Yield the components at the ends of each edge that leaves its component."""
        ends = ((self.scc_of[edge.source], self.scc_of[edge.target]) for edge in edges)
        return (pair for pair in ends if pair[0] != pair[1])


def condense(model: PackageModel, together: Sequence[str], apart: Sequence[str]) -> Condensation:
    """Find the components, and refuse an `--apart` pin that names two members of one.

    Each pin is a list of names, joined by commas.
    """
    joined = [_pinned(model, "--together", pin) for pin in together]
    constraints = list(_constraints(model, joined))
    edges = [*model.references, *constraints]
    members = tangles((edge.source, edge.target) for edge in edges)
    tangled = {name for scc in members for name in scc}
    members = sorted([*members, *([name] for name in model.decls if name not in tangled)])
    scc_of = {name: number for number, scc in enumerate(members) for name in scc}
    pairs = [pair for pin in apart for pair in combinations(_pinned(model, "--apart", pin), 2)]
    for a, b in pairs:
        if scc_of[a] == scc_of[b]:
            raise GodepsError(
                f"--apart: {a} and {b} cannot be in different packages, since each would import "
                f"the other: {_chain(edges, a, b)}, and {_chain(edges, b, a)}"
            )
    cannot_link = [(scc_of[a], scc_of[b]) for a, b in pairs]
    return Condensation(
        members, scc_of, constraints, cannot_link, frozenset(chain(*joined, *pairs))
    )


def _pinned(model: PackageModel, flag: str, pin: str) -> list[str]:
    names = list(dict.fromkeys(_declared(model, flag, n) for n in pin.replace(",", " ").split()))
    if len(names) < 2:
        raise GodepsError(f"{flag}: {pin!r} needs two or more names, joined by commas")
    return names


def _declared(model: PackageModel, flag: str, name: str) -> str:
    for prefix in ("", f"{model.path}.", f"{model.name}."):
        if (bare := name.removeprefix(prefix)) in model.decls:
            return bare
    message = f"{flag}: {model.path} declares no {name!r}"
    if (owner := name.partition(".")[0]) in model.decls:
        raise GodepsError(f"{message}; fields and methods stay with their type, so give {owner!r}")
    close = get_close_matches(name, sorted(model.decls), n=1)
    raise GodepsError(f"{message}; did you mean {close[0]!r}?" if close else message)


def _constraints(model: PackageModel, together: Iterable[Sequence[str]]) -> Iterator[Edge]:
    # The compiler accepts a linkname in any package, so the plan only warns of those.
    links = [link for link in model.must_links if link.reason != "linkname"]
    links += [MustLink("together", tuple(names)) for names in together]
    for reason, names in links:
        for name in names[1:]:
            yield Edge(source=names[0], target=name, kinds=(reason,))
            yield Edge(source=name, target=names[0], kinds=(reason,))
    if main := model.entry_point:
        yield from (
            Edge(source=main, target=name, kinds=("main",)) for name in model.decls if name != main
        )


def _chain(edges: Sequence[Edge], source: str, target: str) -> str:
    hops = shortest_chain(edges, [source], [target]) or []
    return " -> ".join([source, *(f"{hop.target} ({_why(hop)})" for hop in hops)])


def _why(hop: Edge) -> str:
    return f"{hop.sites[0].file}:{hop.sites[0].line}" if hop.sites else _REASONS[hop.kinds[0]]
