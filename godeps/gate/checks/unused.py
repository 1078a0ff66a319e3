"""Explains the code that is newly unused."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from godeps.gate.finding import Category, Evidence, Finding, FindingType, Reference
from godeps.golang.liveness.analysis import Liveness
from godeps.golang.liveness.changes import LostUse, LostUses
from godeps.golang.liveness.declarations import Declaration
from godeps.golang.liveness.folding import Row, folded
from godeps.graph import Site
from godeps.reports.document import Code, Phrase
from godeps.reports.unused import entry, row_kind
from godeps.wording import counted, path_tail, qualifier

_MOST_USES = 3
_UNUSED_CODE = Category(
    json_key="unused",
    summary=lambda found: counted(sum(one.size for one in found), "newly unused declaration"),
    noun="piece of unused code",
    advice="Unused code can be deleted, or kept with `//godeps:keep` above it.",
    in_full=10,
)
_WITHOUT_A_BASE = _UNUSED_CODE._replace(
    advice=f"{_UNUSED_CODE.advice} If a use of it went, `--against origin/main` tells which."
)
_TYPE = FindingType(
    id="unused",
    name="Unused code",
    description="Nothing that is live uses this declaration, in any build or test.",
    remedy="Delete it. If something uses it that godeps cannot see, put //godeps:keep above it.",
)


def unused_findings(
    new: Sequence[Declaration], now: Liveness, old: Liveness | None
) -> list[Finding]:
    """Give a finding for each row, the largest first. Only a merge base tells which use went."""
    lost = LostUses(now, old) if old else None
    name_of = partial(_short_name, [now, old] if old else [now])
    return [_finding(row, now, lost, name_of) for row in folded(new, now)]


def _short_name(revisions: Sequence[Liveness], key: str) -> str:
    """Name a declaration as `godeps unused` does. Any other id is a package's."""
    if found := next((one.by_id[key] for one in revisions if key in one.by_id), None):
        return f"{qualifier(found.package.path, found.package.name)}.{found.name}"
    return path_tail(key)


def _finding(
    row: Row, now: Liveness, lost_uses: LostUses | None, name_of: Callable[[str], str]
) -> Finding:
    shown = now.program.project.shown
    lost = lost_uses.of(row.declarations) if lost_uses else []
    references = [
        Reference(found.id, "", Site(shown(found.file.path), found.line, found.kind, None), 1)
        for found in row.declarations
    ]
    uses = [use._asdict() for use in lost]
    return Finding(
        category=_UNUSED_CODE if lost_uses else _WITHOUT_A_BASE,
        type=_TYPE,
        title=f"Unused {row_kind(row)} ({counted(row.lines, 'line')})",
        anchor=references[0]._replace(source=row.id),
        is_anchor_certain=True,
        name_of=name_of,
        evidence=lambda: [Evidence("It is declared in", references)] if references[1:] else [],
        identity=(_TYPE.id, row.id),
        data=lambda: [
            {**entry(d, "unused", now), "lost_uses": uses[:_MOST_USES]} for d in row.declarations
        ],
        size=len(row.declarations),
        notes=tuple(_notes(row, lost, name_of)),
    )


def _notes(row: Row, lost: list[LostUse], name_of: Callable[[str], str]) -> Iterator[Phrase]:
    own = {row.id, *(found.id for found in row.declarations)}
    for source, target, file, line in lost[:_MOST_USES]:
        arrow = Code(f"{name_of(source)} -> {name_of(target)}")
        start = "The use that went" if target in own else "It was reached by a use that went"
        yield f"{start}: ", arrow, ", at ", Code(f"{file}:{line}"), " in the merge base."
