"""Decides what is new among folders or components: a cycle that outlasts the accepted imports."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache

from godeps.analysis.cycles.tangles import Pair
from godeps.architecture.rules.marks import TEST
from godeps.baseline.format import Comment, Entry, merge_comments
from godeps.errors import GodepsError
from godeps.gate.additions import Additions
from godeps.gate.checks.upward.imports import GroupedImports, PackageImports, Upward
from godeps.gate.checks.upward.moves import followed
from godeps.gate.comparison import BaseComparison, unrenewed
from godeps.gate.package_moves import package_moves
from godeps.gate.result import CheckResult, RenamedNode
from godeps.gate.snapshot import Snapshot
from godeps.sources.tree import parent


class UpwardEvaluation:
    """Compares the imports of the work tree at one level with the baseline and the merge bases."""

    def __init__(
        self,
        comparison: BaseComparison,
        now: GroupedImports,
        apply: Callable[[Snapshot], GroupedImports],
    ) -> None:
        self._comparison, self._now, self._apply = comparison, now, cache(apply)
        self._level = now.level
        self._entries = comparison.entries.get(now.level, {})

    def result(self, explain: bool, warn: bool) -> CheckResult:
        """Without `explain`, the result has no findings. With `warn`, they do not fail the gate."""
        now, comparison = self._now, self._comparison
        listed = self._followed(_imports(self._entries), None)
        kept, stale = self._pruned(listed)
        merge_base = next(comparison.bases(), None)
        lapsed = self._stale_at(merge_base) if merge_base and listed else set()
        if merge_base:  # The merge base knows better what moved.
            listed = {old: new for old, new in listed.items() if old == new and old not in lapsed}
        accepted = {*listed.values(), *_imports(comparison.elsewhere(self._level))}
        cut = now.cut(accepted, suspects=self._successors_of(stale))
        old: set[PackageImports] = set()
        revisions = comparison.bases()
        while cut and (revision := next(revisions, None)):
            before = self._apply(revision)
            today = self._followed(before.edge_of, before)
            old.update(today.values())
            upward = self._upward_at(before, {was for was in today if today[was] in accepted})
            listed |= {was: today[was] for was in upward - lapsed if was in today}
            accepted.update(listed.values())
            cut = now.cut(accepted, old)

        findings = []
        if cut and explain:
            from godeps.gate.checks.upward.findings import explain_upward

            base = merge_base.at("package") if merge_base else None
            additions = Additions(base, now.snapshot.at("package"), {}) if base else None
            findings = list(explain_upward(now, cut, accepted, additions))
        new = _cut_imports(cut)
        needed = ((was.pair, one.pair) for was, one in listed.items() if one in now.cyclic)
        moves = {ends for both in needed for ends in zip(*both, strict=True) if ends[0] != ends[1]}
        return CheckResult(
            comparison.run,
            findings=tuple(finding._replace(is_warning=warn) for finding in findings),
            new=tuple(map(self._entry, sorted(new))),
            kept=kept,
            stale=stale,
            lapsed=tuple(map(self._entry, sorted(lapsed & new))),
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
        cyclic = {now.edge_of[one] for one in now.cyclic}
        unsure = sorted(entry for entry in as_edges.kept if entry.pair not in cyclic)
        if unsure and self._comparison.scope.lacks_code:
            raise GodepsError(
                f"{self._comparison.run.baseline}: the line `{unsure[0]}` may be about code that "
                "is absent or does not parse, so it cannot be upgraded; provide that code for one "
                "run of `godeps baseline`, or delete the line"
            )
        unlisted = {one for one in now.cyclic if now.edge_of[one] not in comments}
        upward = _cut_imports(now.cut(()))
        if upward & unlisted:  # What the old lines accepted must stay so without the new edges.
            upward = _cut_imports(now.cut(unlisted))
        kept = {self._entry(one): comments[now.edge_of[one]] for one in upward}
        carried = {now.edge_of[one] for one in upward}
        downward = {e: comment for e, comment in as_edges.kept.items() if e.pair not in carried}
        new = tuple(map(self._entry, sorted(_cut_imports(self._now.cut(upward)))))
        return as_edges._replace(new=new, kept=kept, stale={**as_edges.stale, **downward})

    def _followed(
        self, imports: Collection[PackageImports], before: GroupedImports | None
    ) -> dict[PackageImports, PackageImports]:
        """Map each of these old imports whose packages are still joined to today's."""
        graphs, scope = self._now.snapshot.at("package"), self._comparison.scope
        ends = {end for one in imports if one not in self._now.edge_of for end in one.pair}
        gone = {p for p in ends if not (graphs.node(p) or scope.is_left_out("package", p))}
        base, pairs = before.snapshot.at("package") if before else None, {i.pair for i in imports}
        today = followed(pairs, package_moves(base, graphs, gone, pairs), self._now, before)
        return {
            one: PackageImports(*today[one.pair], one.is_test)
            for one in imports
            if one.pair in today
        }

    def _pruned(
        self, today: Mapping[PackageImports, PackageImports]
    ) -> tuple[dict[Entry, Comment], dict[Entry, Comment]]:
        """Return the entries that stay, under today's names, and the stale ones."""
        kept: dict[Entry, Comment] = {}
        stale, now, listed = {}, self._now, set(today.values())
        for entry, comment in sorted(self._entries.items()):
            successor = None
            if one := today.get(was := _import(entry)):
                # An entry goes to the worst import of its packages that is accepted and needed.
                both = PackageImports(*one.pair), PackageImports(*one.pair, is_test=True)
                needed = (i for i in both if i in now.cyclic and i.is_covered(listed))
                successor = next(needed, None)
            if successor != was and self._is_undecided(was, now) and one in (None, was):
                successor = was
            if successor:
                heir = self._entry(successor)
                kept[heir] = merge_comments(kept.get(heir, Comment()), comment)
            else:
                stale[entry] = comment
        return kept, stale

    def _is_undecided(self, one: PackageImports, imports: GroupedImports) -> bool:
        """Tell whether code that the run left out may hold an import, or the rest of its cycle."""
        scope = self._comparison.scope.over(imports.snapshot.programs)
        if one in imports.edge_of:
            return scope.is_narrowed
        return not all(scope.has_read("package", end) for end in one.pair)

    def _successors_of(self, stale: Iterable[Entry]) -> set[Pair]:
        """Return the edges at which a stale entry's package may have got an unrelated name."""
        places = defaultdict(set)
        for one, edge in self._now.edge_of.items() if stale else ():
            places[parent(one.source), one.target, 0].add(edge)
            places[one.source, parent(one.target), 1].add(edge)
        node = self._now.snapshot.at("package").node
        keys = [(parent(e.source), e.target, 0) for e in stale if not node(e.source)]
        keys += [(e.source, parent(e.target), 1) for e in stale if not node(e.target)]
        return {edge for key in keys for edge in places[key]}

    def _stale_at(self, base: Snapshot) -> set[PackageImports]:
        """Return the entries that the merge base had too, but did not need."""
        inherited = [] if base.is_broken else unrenewed(self._entries, self._listed_at(base))
        unused = (one for one in _imports(inherited) if one not in self._apply(base).cyclic)
        return {one for one in unused if not self._is_undecided(one, self._apply(base))}

    def _upward_at(
        self, before: GroupedImports, accepted: set[PackageImports]
    ) -> set[PackageImports]:
        """Return what an old revision accepts: its entries, and what breaks the cycles left."""
        accepted = accepted | _imports([*self._entries, *self._listed_at(before.snapshot)])
        accepted = {one for one in before.cyclic if one.is_covered(accepted)}
        return accepted | _cut_imports(before.cut(accepted))

    def _listed_at(self, base: Snapshot) -> Mapping[Entry, Comment]:
        return self._comparison.entries_at(base).get(self._level, {})

    def _entry(self, one: PackageImports) -> Entry:
        return Entry(self._level, *one.pair, (TEST,) * one.is_test)


def _import(entry: Entry) -> PackageImports:
    return PackageImports(*entry.pair, is_test=TEST in entry.marks)


def _imports(entries: Iterable[Entry]) -> set[PackageImports]:
    return set(map(_import, entries))


def _cut_imports(cut: Iterable[Upward]) -> set[PackageImports]:
    """Leave out a test's import if that of its production code is among them."""
    found = {one for upward in cut for one in upward.imports}
    return {one for one in found if not (one.is_test and PackageImports(*one.pair) in found)}
