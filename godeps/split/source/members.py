"""Finds who declares, uses and implements the fields and methods of a package."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from godeps.analysis.multimap import multimap
from godeps.golang.check.sources import key_of
from godeps.golang.check.traces import Tracer
from godeps.golang.load.answers import Answers
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.types.lookup import Embedding, FoundMember
from godeps.golang.types.model import Field, Func, Interface, Named, Object, Struct
from godeps.golang.types.package_implementers import PackageImplementers
from godeps.split.model.package import MemberUse, Method, SealedPair, TwinField, is_exported
from godeps.split.source.declarations import Declaration
from godeps.split.source.twin_fields import twin_fields


class Members(NamedTuple):
    declared: dict[str, frozenset[str]]
    """This has the names of the members that each declaration declares."""
    uses: list[MemberUse]
    sealed_pairs: list[SealedPair]
    twin_fields: list[TwinField]
    methods: dict[str, list[Method]]


def find_members(
    program: Program, package: Package, declarations: Sequence[Declaration], tracer: Tracer
) -> Members:
    """This takes checking each body once more, so it is kept on disk."""
    project = program.project
    answers = Answers(
        program, {package: (program.with_imports(package), ["members", project.base])}
    )
    if not answers.known:
        finder = _Finder(tracer, key_of(package), declarations)
        pairs, methods = [*finder.sealed_pairs()], multimap(finder.methods(project.shown))
        found = finder.declared, finder.uses(), pairs, finder.twin_fields(), methods
        answers.add({package: msgspec.to_builtins(found)})
    return msgspec.convert(answers.known[package], Members)


class _Finder:
    """A member of an anonymous type belongs to the declaration in which that type is written."""

    def __init__(self, tracer: Tracer, key: str, declarations: Sequence[Declaration]) -> None:
        self._scope, files = tracer.checker.package(key), tracer.checker.files(key)
        self._traced = [
            (d.name, tracer.whole(files[d.file.path], d.declared)) for d in declarations
        ]
        self._declarations = declarations
        self._in_file: dict[str, list[Declaration]] = defaultdict(list)
        self.declared: dict[str, set[str]] = defaultdict(set)
        for found in declarations:
            if found.lines:
                self._in_file[found.file.path].append(found)
            if found.declared.receiver and _is_private(found.declared.name):
                self.declared[found.name].add(found.declared.name)
        for name, traced in self._traced:
            for literal in traced.trace.literals:
                members = literal.fields if isinstance(literal, Struct) else literal.methods
                self.declared[name].update(m.name for m in members if _is_private(m.name))

    def uses(self) -> list[MemberUse]:
        """Return the uses by one declaration of another's members."""
        declaring = defaultdict(list)
        for name, members in self.declared.items():
            for member in members:
                declaring[member].append(name)
        is_certain: dict[tuple[str, str, str], bool] = {}
        for user, (trace, _, unresolved, *_) in self._traced:
            used: list[Object] = [selection.member for selection, _ in trace.selections]
            used += (field for struct in set(trace.unkeyed) for field in struct.fields)
            for found in set(used):
                if _is_private(found.name) and (owner := self._owner(found)):
                    is_certain[user, found.name, owner] = True
            # A missed export would break the build, so a use on an unknown type is everyone's.
            for member in {found.name for found in unresolved}:
                for owner in (owners := declaring.get(member, [])):
                    is_certain.setdefault((user, member, owner), len(owners) == 1)
        return sorted(MemberUse(*use, sure) for use, sure in is_certain.items() if use[0] != use[2])

    def twin_fields(self) -> list[TwinField]:
        flows = (traced.flows for _, traced in self._traced if traced.flows)
        converted = (pair for found in flows for pair in (*found.converted, *found.assigned))
        return sorted(
            {
                TwinField(owner, other_owner, one.name)
                for one, other in twin_fields(converted)
                if _is_private(one.name) and (owner := self._owner(one))
                if (other_owner := self._owner(other)) and other_owner != owner
            }
        )

    def methods(self, shown: Callable[[str], str]) -> Iterator[tuple[str, Method]]:
        """Yield each method after the name of its type. `shown` names a file for the user."""
        for method, (name, traced) in zip(self._declarations, self._traced, strict=True):
            if method.declared.receiver:
                owner, own = self._scope.objects.get(name), method.declared.name
                used = {_member_of(owner, selection) for selection, _ in traced.trace.selections}
                fields = sorted({found.name for found in used if isinstance(found, Field)})
                calls = sorted({found.name for found in used if isinstance(found, Func)} - {own})
                yield name, Method(own, shown(method.file.path), method.lines, fields, calls)

    def _owner(self, member: Object) -> str | None:
        if member.package is not self._scope or not (place := member.place):
            return None
        in_file = self._in_file[place.file]
        index = bisect_right(in_file, place.offset, key=lambda found: found.declared.start)
        return in_file[index - 1].name if index else None

    def sealed_pairs(self) -> Iterator[SealedPair]:
        """Yield each interface that lists unexported methods, with each type that implements it."""
        implementers = PackageImplementers(self._scope)
        for name, traced in self._traced:
            for literal in traced.trace.literals:
                if isinstance(literal, Interface):
                    listed = frozenset(m.name for m in literal.methods if _is_private(m.name))
                    for found, is_certain in implementers.of(literal) if listed else ():
                        if self._owner(found) == found.name:  # It is not in an excluded file.
                            yield SealedPair(name, listed, found.name, is_certain)


def _member_of(owner: Object | None, selection: FoundMember) -> Object | None:
    """Return the member of a type that a selector uses, if it ends in that type or passes it."""
    used: Object | None = selection.member
    step: Embedding | None = selection.holder
    while step:
        if isinstance(step.type, Named) and step.type.name is owner:
            return used
        used, step = step.field, step.outer
    return None


def _is_private(name: str) -> bool:
    return name != "_" and not is_exported(name)
