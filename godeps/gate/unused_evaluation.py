"""Decides what is newly unused. A declaration is no edge, so this stands beside `evaluation.py`."""

from collections.abc import Collection, Mapping

from godeps.baseline.format import UNUSED, Comment, Entry
from godeps.gate.checks.unused import unused_findings
from godeps.gate.comparison import BaseComparison, unrenewed
from godeps.gate.result import CheckResult, RenamedNode
from godeps.gate.snapshot import Snapshot
from godeps.golang.liveness.analysis import Liveness
from godeps.golang.liveness.changes import inherited, listed
from godeps.unused_code import UnusedCode


class UnusedEvaluation:
    """Compares the unused code of the work tree with the baseline and the merge bases."""

    def __init__(self, comparison: BaseComparison, code: UnusedCode) -> None:
        self._comparison, self._code, self._now = comparison, code, code.liveness
        self._entries = comparison.entries.get(UNUSED, {})
        self._unused = code.unused_by_hand()
        self._bases: dict[Snapshot, Liveness] = {}

    def result(self, explain: bool, warn: bool) -> CheckResult:
        """Without `explain`, it has the new entries but no findings. With `warn`, none fails."""
        unused, comparison = self._unused, self._comparison
        ids = {entry.source for entry in self._entries if self._is_judged(entry)}
        old_ids = listed(self._now, ids, unused)
        kept, stale = self._pruned(old_ids, ids)
        merge_base = next(comparison.bases(), None) if unused else None
        lapsed = self._stale_at(merge_base) if merge_base and old_ids else set()
        # With a merge base, its source tells what was renamed.
        old_ids = {
            k: v for k, v in old_ids.items() if v not in lapsed and (k == v or not merge_base)
        }
        revisions = comparison.bases()
        while (new := [d for d in unused if d.id not in old_ids]) and (
            base := next(revisions, None)
        ):
            old_ids |= inherited(self._now, self._at(base), new)
        new_ids = sorted({found.id for found in new})
        before = self._at(merge_base) if merge_base and new else None
        findings = unused_findings(new, self._now, before) if explain and new else []
        return CheckResult(
            comparison.run,
            findings=tuple(finding._replace(is_warning=warn) for finding in findings),
            new=tuple(map(_entry, new_ids)),
            kept=kept,
            stale=stale,
            lapsed=tuple(_entry(key) for key in new_ids if key in lapsed),
            renames=tuple(RenamedNode(UNUSED, v, k) for k, v in sorted(old_ids.items()) if k != v),
            accepted_unused=len(old_ids),
            fails=bool(new) and not warn,
        )

    def _at(self, base: Snapshot) -> Liveness:
        if base not in self._bases:
            self._bases[base] = self._code.at(base.programs[0].project).liveness
        return self._bases[base]

    def _is_judged(self, entry: Entry) -> bool:
        """Tell whether this run would list the entry's declaration, if that were unused."""
        if found := self._now.by_id.get(entry.source):
            return found.file.selected and self._code.lists(
                found.package.folder, found.package.path
            )
        path, scope = self._now.split_id(entry.source)[0], self._comparison.scope
        if (folder := self._now.program.project_folders.get(path.removesuffix("_test"))) is None:
            return not scope.is_narrowed
        return folder in self._now.program.folders and self._code.lists(folder, path)

    def _pruned(
        self, old_ids: Mapping[str, str], judged: Collection[str]
    ) -> tuple[dict[Entry, Comment], dict[Entry, Comment]]:
        """Return the entries to keep, under today's names, and the stale ones."""
        entries, needed = self._entries, set(old_ids.values())
        kept = {entry: comment for entry, comment in entries.items() if entry.source not in judged}
        stale = {e: entries[e] for e in sorted(entries) if e not in kept and e.source not in needed}
        return kept | {_entry(now): entries[_entry(was)] for now, was in old_ids.items()}, stale

    def _stale_at(self, base: Snapshot) -> set[str]:
        """Return the ids that the merge base's baseline had too, though they were not unused."""
        then = self._comparison.entries_at(base).get(UNUSED, {})
        if (
            not (ids := {entry.source for entry in unrenewed(self._entries, then)})
            or base.is_broken
        ):
            return set()
        return {key for key in ids if not self._at(base).is_unused(key)}


def _entry(declaration: str) -> Entry:
    return Entry(UNUSED, declaration, "")
