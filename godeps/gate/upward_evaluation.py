"""Decides what is new among folders or components: a cycle that outlasts the accepted imports."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache

from godeps.analysis.cycles.tangles import Pair
from godeps.baseline.format import Comment, Entry, merge_comments
from godeps.errors import GodepsError
from godeps.gate.additions import Additions
from godeps.gate.checks.upward.imports import Cut, GroupedImports
from godeps.gate.checks.upward.moves import followed
from godeps.gate.evaluation import Comparison, unrenewed
from godeps.gate.package_moves import package_moves
from godeps.gate.result import CheckResult, RenamedNode
from godeps.gate.snapshot import Snapshot


class UpwardEvaluation:
    """Compares the imports of the work tree at one level with the baseline and the merge bases."""

    def __init__(
        self,
        comparison: Comparison,
        now: GroupedImports,
        apply: Callable[[Snapshot], GroupedImports],
    ) -> None:
        self._comparison, self._now, self._apply = comparison, now, cache(apply)
        self._level = now.level
        self._entries = comparison.entries.get(now.level, {})

    def result(self, explain: bool, warn: bool) -> CheckResult:
        """Without `explain`, the result has no findings. With `warn`, they do not fail the gate."""
        now, comparison = self._now, self._comparison
        listed = self._followed([entry.pair for entry in self._entries], None)
        kept, stale = self._pruned(listed)
        merge_base = next(comparison.bases(), None)
        lapsed = self._stale_at(merge_base) if merge_base and listed else set()
        if merge_base:  # The merge base knows better what moved.
            listed = {old: new for old, new in listed.items() if old == new and old not in lapsed}
        accepted = set(listed.values())
        cut = now.cut(accepted)
        old: set[Pair] = set()
        revisions = comparison.bases()
        while cut and (revision := next(revisions, None)):
            before = self._apply(revision)
            today = self._followed(before.edge_of, before)
            old.update(today.values())
            upward = self._upward_at(before, {was for was in today if today[was] in accepted})
            listed |= {pair: today[pair] for pair in upward - lapsed if pair in today}
            accepted.update(listed.values())
            cut = now.cut(accepted, old)

        findings = []
        if cut and explain:
            from godeps.gate.checks.upward.findings import explain_upward

            base = merge_base.at("package") if merge_base else None
            additions = Additions(base, now.snapshot.at("package"), {}) if base else None
            findings = list(explain_upward(now, cut, accepted, additions))
        new = _pairs(cut)
        needed = (both for both in listed.items() if both[1] in now.cyclic)
        moves = {ends for both in needed for ends in zip(*both, strict=True) if ends[0] != ends[1]}
        return CheckResult(
            comparison.run,
            findings=tuple(finding._replace(is_warning=warn) for finding in findings),
            new=self._as_entries(new),
            kept=kept,
            stale=stale,
            lapsed=self._as_entries(lapsed & new),
            renames=tuple(RenamedNode("package", *both) for both in sorted(moves)),
            accepted=len(accepted & now.cyclic),
            fails=bool(new) and not warn,
        )

    def upgraded(self, as_edges: CheckResult, whole: Snapshot) -> CheckResult:
        """Turn the cyclic edges that a baseline of format 1 accepts into upward imports.

        `as_edges` is the result of judging them in the old way. `whole` has all the code that they
        may be about, even if this run does not.
        """
        now, comments = self._apply(whole), {e.pair: found for e, found in as_edges.kept.items()}
        cyclic = {now.edge_of[pair] for pair in now.cyclic}
        unsure = sorted(entry for entry in as_edges.kept if entry.pair not in cyclic)
        if unsure and self._comparison.scope.lacks_code:
            raise GodepsError(
                f"{self._comparison.run.baseline}: the line `{unsure[0]}` may be about code that "
                "is absent or does not parse, so it cannot be upgraded; provide that code for one "
                "run of `godeps baseline`, or delete the line"
            )
        unlisted = {pair for pair in now.cyclic if now.edge_of[pair] not in comments}
        upward = _pairs(now.cut(()))
        if upward & unlisted:  # What the old lines accepted must stay so without the new edges.
            upward = _pairs(now.cut(unlisted))
        kept = {Entry(self._level, *pair): comments[now.edge_of[pair]] for pair in upward}
        carried = {now.edge_of[pair] for pair in upward}
        downward = {e: comment for e, comment in as_edges.kept.items() if e.pair not in carried}
        new = self._as_entries(_pairs(self._now.cut(upward)))
        return as_edges._replace(new=new, kept=kept, stale={**as_edges.stale, **downward})

    def _followed(self, pairs: Collection[Pair], before: GroupedImports | None) -> dict[Pair, Pair]:
        """Map each of these old imports that still exists to today's."""
        graphs, scope = self._now.snapshot.at("package"), self._comparison.scope
        ends = {end for pair in pairs if pair not in self._now.edge_of for end in pair}
        gone = {p for p in ends if not (graphs.node(p) or scope.is_left_out("package", p))}
        base = before.snapshot.at("package") if before else None
        moves = package_moves(base, graphs, gone, pairs)
        return followed(pairs, moves, self._now, before)

    def _pruned(
        self, today: Mapping[Pair, Pair]
    ) -> tuple[dict[Entry, Comment], dict[Entry, Comment]]:
        """Return the entries that stay, under today's names, and the stale ones."""
        kept: dict[Entry, Comment] = {}
        stale = {}
        for entry, comment in sorted(self._entries.items()):
            if (pair := today.get(entry.pair)) and pair in self._now.cyclic:
                successor = Entry(self._level, *pair)
                kept[successor] = merge_comments(kept.get(successor, Comment()), comment)
            elif self._is_undecided(entry.pair, self._now):
                kept[entry] = merge_comments(kept.get(entry, Comment()), comment)
            else:
                stale[entry] = comment
        return kept, stale

    def _is_undecided(self, pair: Pair, imports: GroupedImports) -> bool:
        """Tell whether code that the run left out may hold an import, or the rest of its cycle."""
        scope = self._comparison.scope.over(imports.snapshot.programs)
        if pair in imports.edge_of:
            return scope.is_narrowed
        return not all(scope.has_read("package", end) for end in pair)

    def _stale_at(self, base: Snapshot) -> set[Pair]:
        """Return the entries that the merge base had too, but did not need."""
        inherited = [] if base.is_broken else unrenewed(self._entries, self._listed_at(base))
        unused = (e.pair for e in inherited if e.pair not in self._apply(base).cyclic)
        return {pair for pair in unused if not self._is_undecided(pair, self._apply(base))}

    def _upward_at(self, before: GroupedImports, accepted: set[Pair]) -> set[Pair]:
        """Return what an old revision accepts: its entries, and what breaks the cycles left."""
        listed = {entry.pair for entry in (*self._entries, *self._listed_at(before.snapshot))}
        accepted = (accepted | listed) & before.cyclic
        return accepted | _pairs(before.cut(accepted))

    def _listed_at(self, base: Snapshot) -> Mapping[Entry, Comment]:
        return self._comparison.entries_at(base).get(self._level, {})

    def _as_entries(self, pairs: Iterable[Pair]) -> tuple[Entry, ...]:
        return tuple(Entry(self._level, *pair) for pair in sorted(pairs))


def _pairs(cut: Cut) -> set[Pair]:
    return {(found.source, found.target) for _, _, imports in cut for found in imports}
