"""Tells what is newly unused, against an earlier revision or a list of ids, and which use went."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple

from godeps.analysis.renames.dead_code import Dead, match_dead_code
from godeps.golang.check.sources import key_of
from godeps.golang.liveness.analysis import Liveness
from godeps.golang.liveness.declarations import Declaration
from godeps.golang.liveness.facts import ONCE, short_hash
from godeps.golang.load.packages import Package


class LostUse(NamedTuple):
    """A use that an earlier revision had. Its place is in that revision."""

    source: str
    target: str
    """These are ids, or the paths of packages if the use is an import."""
    file: str
    line: int


def inherited(now: Liveness, old: Liveness, unused: Collection[Declaration]) -> dict[str, str]:
    """Return the old id of each of these declarations that was unused before too."""
    before = {found.id: found for found in old.unused()}
    kept = {found.id: found.id for found in unused if old.is_unused(found.id)}
    gone = {key: _dead(found, old, now) for key, found in before.items() if key not in now.by_id}
    added = {found.id: _dead(found, now, old) for found in unused if found.id not in old.by_id}
    return kept | match_dead_code(gone, added)


def listed(now: Liveness, ids: Collection[str], unused: Collection[Declaration]) -> dict[str, str]:
    """Return the listed id of each of these declarations that has one. Only names can tell."""
    kept = {found.id: found.id for found in unused if found.id in ids}
    gone = {}
    for key in (key for key in ids if key not in now.by_id):
        path, name = now.split_id(key)
        owner = name.partition("@")[0].rpartition(".")[0]
        gone[key] = Dead(path, name, bool(owner) and f"{path}.{owner}" not in now.by_id)
    added = {d.id: Dead(d.package.path, d.name, bool(d.owner)) for d in unused if d.id not in kept}
    return kept | match_dead_code(gone, added)


def _dead(found: Declaration, own: Liveness, other: Liveness) -> Dead:
    owner = own.by_fact.get(found.owner)
    is_lone = bool(owner and owner.id not in other.by_id)
    return Dead(found.package.path, found.name, is_lone, "\n".join(own.lines(found)))


class LostUses:
    """Follows what kept a declaration alive back to the last step that still holds, or is gone."""

    def __init__(self, now: Liveness, old: Liveness) -> None:
        self._now, self._old = now, old
        self._packages = {short_hash(key_of(package)): package for package in old.packages}
        self._found: dict[str, LostUse | None] = {}
        self._described = cache(self._describe)

    def of(self, declarations: Iterable[Declaration]) -> list[LostUse]:
        rounds = self._old.search.rounds
        found = (self._of(each.fact) for each in declarations if each.fact in rounds)
        return list(dict.fromkeys(filter(None, found)))

    def _of(self, start: str) -> LostUse | None:
        passed, fact = [start], start
        while fact not in self._found:
            user = self._user(fact)
            if user is None:
                self._found[fact] = None
            elif user in self._now.search.rounds or not self._exists(user):
                self._found[fact] = self._described(user, fact)
            else:
                passed.append(fact := user)
        self._found |= dict.fromkeys(passed, self._found[fact])
        return self._found[start]

    def _exists(self, fact: str) -> bool:
        return fact in self._now.by_fact or fact in self._now.package_facts

    def _user(self, fact: str) -> str | None:
        """Return the nearest declaration or package before a fact in its old chain."""
        causes = self._old.search.causes
        while fact in causes:
            condition = fact.split(ONCE)[1] if fact[0] == ONCE else None
            is_lost = condition and condition not in self._now.search.rounds
            fact = condition if condition and is_lost else causes[fact]
            if fact in self._old.by_fact or fact in self._packages:
                return fact
        return None

    def _describe(self, user: str, used: str) -> LostUse | None:
        old, shown = self._old, self._old.program.project.shown
        if user in self._packages:
            return _lost_import(old, self._packages[user], self._packages.get(used))
        source, target = old.by_fact[user], old.by_fact.get(used)
        if not target:
            return None
        word = re.compile(rf"\b{re.escape(target.name.rpartition('.')[2])}\b")
        lines = enumerate(old.lines(source), source.line)
        line = next((number for number, text in lines if word.search(text)), source.line)
        return LostUse(source.id, target.id, shown(source.file.path), line)


def _lost_import(old: Liveness, importer: Package, imported: Package | None) -> LostUse | None:
    program = old.program
    for file in importer.files if imported else ():
        for spec in file.facts.imports:
            if imported and program.imported(spec.path, importer).package is imported:
                shown = program.project.shown(file.path)
                return LostUse(importer.path, imported.path, shown, spec.line)
    return None
