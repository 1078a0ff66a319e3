"""Flags each edge that lies inside a tangle, other than idioms, and exempts what is allowed."""

from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import TYPE_CHECKING

from godeps.analysis.cycles.tangles import Pair, on_cycles
from godeps.analysis.id_globs import matches_any
from godeps.gate.checks.base import Check, MarksByPair
from godeps.gate.checks.cycles.companions import companions
from godeps.gate.run_scope import RunScope
from godeps.gate.snapshot import Snapshot
from godeps.golang.graphs.build_tangles import BuildTangle, TangleFinder

if TYPE_CHECKING:
    from godeps.gate.additions import Additions
    from godeps.gate.finding import Finding

AllowList = Sequence[Collection[str]]
"""For each `[[check.allow]]` entry, the globs of the nodes that may form cycles."""


class CycleCheck(Check):
    """Looks for cycles at one level."""

    def __init__(
        self,
        level: str,
        allow: AllowList,
        allow_generated: bool,
        snapshot: Snapshot,
        lists_companions: bool = False,
    ) -> None:
        """`lists_companions` is for a baseline of format 1, whose lines on them are not stale."""
        self._lists_companions = lists_companions
        self.name, self.graphs = level, snapshot.at(level)
        self._snapshot, self._allow, self._allow_generated = snapshot, allow, allow_generated
        self._tangles: list[BuildTangle] = []
        for program, graph in zip(snapshot.programs, self.graphs.cyclic.values(), strict=True):
            finder = TangleFinder(program, level)
            self._tangles += finder.tangles(graph.edges)
            self._tangles += finder.self_imports() if level == "package" else ()
        self._idioms = [self._among_companions(tangle) for tangle in self._tangles]
        both = zip(self._tangles, self._idioms, strict=True)
        self.flagged = {pair for tangle, idioms in both for pair in tangle.edges.keys() - idioms}

    def exempt(self) -> set[Pair]:
        return self.flagged - self._needed

    @cached_property
    def _needed(self) -> set[Pair]:
        """Return the edges that are not exempt in each build in which they are cyclic."""
        both = zip(self._tangles, self._idioms, strict=True)
        return set().union(*(t.edges.keys() - self._allowed(t) - idioms for t, idioms in both))

    def undecided(self, accepted: Collection[Pair], scope: RunScope) -> set[Pair]:
        if self._needed.issuperset(accepted):
            return set()
        pairs = {p for p in accepted if not all(scope.has_read(self.name, end) for end in p)}
        if pairs:  # An edge that was read may lie on a cycle through code that was not.
            pairs |= on_cycles(self.graphs.pairs | pairs) - self.flagged
        if self._lists_companions:
            pairs |= set().union(*self._idioms).intersection(accepted)
        return pairs

    def findings(self, new: MarksByPair, additions: "Additions | None") -> "list[Finding]":
        from godeps.gate.checks.cycles.findings import explain_tangles

        offending = [tangle for tangle in self._tangles if not new.keys().isdisjoint(tangle.edges)]
        return explain_tangles(
            self.graphs, offending, set(new), additions, self._snapshot.generated_files
        )

    def _allowed(self, tangle: BuildTangle) -> set[Pair]:
        allowed: set[Pair] = set()
        if self._allow_generated and self.name in ("type", "file"):
            nodes = filter(None, map(self.graphs.node, tangle.members))
            if generated := {node.id for node in nodes if node.generated}:
                files = self._snapshot.generated_files
                # If written code joins a generated tangle, only the edges that join it count.
                allowed = on_cycles(
                    [
                        pair
                        for pair, edge in tangle.edges.items()
                        if generated.issuperset(pair) and any(s.file in files for s in edge.sites)
                    ]
                )
        for globs in self._allow:
            among = {m for m in tangle.members if matches_any(m, globs)}
            allowed |= {pair for pair in tangle.edges if among.issuperset(pair)}
        return allowed

    def _among_companions(self, tangle: BuildTangle) -> set[Pair]:
        heads = companions(tangle, self.graphs) if self.name == "type" else {}
        return {(a, b) for a, b in tangle.edges if a != b and heads.get(a, a) == heads.get(b, b)}


def short_name_warnings(
    snapshot: Snapshot, levels: Collection[str], allow: AllowList
) -> Iterator[str]:
    """Warn of each glob that uses a finding's short name, such as `ast.Node`, and not an id."""
    graphs = (
        graph for level in (levels if allow else ()) for graph in snapshot.at(level).cyclic.values()
    )
    nodes = [node for graph in graphs for node in graph.nodes]
    for glob in (glob for entry in allow for glob in entry):
        if any(fnmatchcase(node.id, glob) for node in nodes):
            continue
        for node in nodes:
            if fnmatchcase(node.id, f"*/{glob}"):
                meant = f"*/{glob}"
            elif "." in glob and fnmatchcase(f"{node.package_name}.{node.name}", glob):
                meant = f"{node.package}.{glob.partition('.')[2]}"
            else:
                continue
            message = f"[[check.allow]]: {glob!r} matches no full id, such as {node.id!r}"
            yield f"{message}; did you mean {meant!r}?"
            break
