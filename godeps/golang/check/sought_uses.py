"""Finds the uses of some symbols in each build of a file. It checks only what they rest on."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from godeps.analysis.search import breadth_first
from godeps.golang.build.target import Target
from godeps.golang.check.build_variants import Variants
from godeps.golang.check.results import AS_TYPE, ROLE_MASK, ROLE_NAMES, Note
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sought_symbols import Sought, SymbolName, WordFilter
from godeps.golang.check.sources import is_absent
from godeps.golang.check.spots import Words
from godeps.golang.check.traces import Traced, Tracer
from godeps.golang.load.build_search import BuildSearch
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.names.scopes import Scopes
from godeps.golang.syntax.outline import Declared
from godeps.golang.types.lookup import Embedding, FoundMember
from godeps.golang.types.model import Interface, Named, Object, Symbol, Type, TypeParam, member_key
from godeps.golang.types.type_sets import type_set

_Use = tuple[str, str, int, str, str | None]
"""A use has the symbol's import path and name, and its site's line, kind and member."""


class FileUses(NamedTuple):
    """What one file uses, as JSON data."""

    uses: list[tuple[_Use, list[str]]]
    """A build has a use only if it has one of the other files listed with it. "" is in all."""
    unresolved: list[tuple[str, int]]
    """This has the name and line of each possible use on a value whose type is not known."""
    errors: list[Note]


class _InOneBuild(NamedTuple):
    uses: list[_Use]
    unresolved: list[tuple[str, int]]
    errors: list[Note]
    rests_on: set[Object]


class UseFinder:
    """Serves all the builds of one program. Use it inside `deep_recursion`."""

    def __init__(self, program: Program, scopes: Scopes) -> None:
        self._search = BuildSearch(program)
        self._checked = cache(lambda build: CheckedProgram(program.in_build(build), scopes))
        self._filter = WordFilter(self._checked(self._search.every))
        self._variants = Variants(program)

    def of(self, sought: Sought, package: Package, file: SourceFile) -> FileUses:
        """Check a file in one build, and in each other where what it rests on is different."""
        if not any(words := self._filter.words(sought, package, file)):
            return FileUses([], [], [])
        build = self._search.with_file(package, file) or self._search.every
        first = self._in_build(build, sought, package, file, words)
        found = [("", first)]
        for own, other, its_build in self._variants.of(package, file, build, first.rests_on):
            found += (own, first), (other, self._in_build(its_build, sought, package, file, words))
        having = defaultdict(list)
        for path, its in found[1:] or found:
            for use in dict.fromkeys(its.uses):
                having[use].append(path)
        everywhere = len(found[1:] or found)
        uses = [(u, sorted({*by}) if len(by) < everywhere else [""]) for u, by in having.items()]
        return FileUses(uses, first.unresolved, first.errors)

    def _in_build(
        self,
        build: Target,
        sought: Sought,
        package: Package,
        file: SourceFile,
        words: Words,
    ) -> _InOneBuild:
        checked = self._checked(build)
        beside = checked.program.packages_in(package.folder)
        home = next((found for found in beside if file.path in _paths(found)), package)
        loaded = checked.checker.files(checked.sources.add(home))[file.path]
        result = _InOneBuild([], [], [], set())
        for declared, user, traced in Tracer(checked.checker).using(loaded, words):
            result.uses.extend(_sought(checked, sought, words, traced, declared, user))
            result.unresolved.extend(_doubtful(checked, sought, traced, words))
            result.errors.extend(note for note in traced.notes if note.severity == "error")
            result.rests_on.update(_objects(checked, traced))
        return result


@lru_cache(1)
def _paths(package: Package) -> set[str]:
    return {file.path for file in package.files}


def _objects(checked: CheckedProgram, traced: Traced) -> Iterator[Object]:
    """Yield the declarations that gave the checked code its types."""
    yield from (selection.member for selection, _ in traced.trace.selections)
    named = {symbol for symbol, *_ in traced.uses if not symbol.member}
    yield from filter(None, map(checked.checker.find, named))


def _doubtful(
    checked: CheckedProgram, sought: Sought, traced: Traced, words: Words
) -> list[tuple[str, int]]:
    """Return the sought names on values of unknown type, in code that uses a sought package.

    Elsewhere a common name such as `Close` is far more likely another's.
    """
    found = [(name, line) for name, line, _ in traced.unresolved if name.encode() in words.members]
    absent = (symbol.package for symbol, *_ in traced.uses if is_absent(symbol.package))
    paths = (checked.sources.identify(key)[0] for key in absent)
    return found if found and any(map(sought.is_home, paths)) else []


def _sought(
    checked: CheckedProgram,
    sought: Sought,
    words: Words,
    traced: Traced,
    declared: Declared,
    user: Object,
) -> Iterator[_Use]:
    def name_of(symbol: Symbol) -> SymbolName:
        return SymbolName(checked.sources.identify(symbol.package)[0], symbol.full_name)

    selections = defaultdict(list)
    for selection, line in reversed(traced.trace.selections):
        selections[selection.member.symbol, line].append(selection)
    # A declaration may name itself, and a method its type.
    itself = (user.symbol, user.symbol._replace(member="")) if user.symbol else ()
    for symbol, role, holder, line in traced.uses:
        if not words.has(symbol):
            continue
        waiting = selections.get((symbol, line))
        symbols = [symbol, *(_promoted_as(waiting.pop()) if waiting else ())]
        if symbol not in itself and (name := sought.choose([*map(name_of, symbols)])):
            kind = holder.kind if role == AS_TYPE else ROLE_NAMES[role & ROLE_MASK]
            yield *name, line, kind, holder.member
    for builtin, line in traced.trace.builtins:
        if name := sought.builtin(builtin):
            yield *name, line, "call", declared.name if declared.receiver else None


def _promoted_as(selection: FoundMember) -> Iterator[Symbol]:
    """Yield a member's name in each type that the selector passes through, innermost first."""
    member = selection.member
    types = _interfaces_with(member_key(member.name, member.package), selection.holder.type)
    step: Embedding | None = selection.holder
    while step:
        types.append(step.type)
        step = step.outer
    for found in types:
        if isinstance(found, Named) and found.name.symbol:
            yield found.name.symbol._replace(member=member.name)


def _interfaces_with(key: str, start: Type) -> list[Type]:
    """Return the interfaces that have a method, among all that a type or constraint embeds."""

    def having(outer: Type) -> list[Type]:
        if isinstance(outer, Named) and key in outer.name.methods:  # It need not be parsed.
            return []
        under = outer.underlying()
        embedded = under.embedded if isinstance(under, Interface) else []
        embedded = [under.constraint] if isinstance(under, TypeParam) else embedded
        return [inner for inner in embedded if key in type_set(inner).methods]

    return [found for found, _ in breadth_first([start], having)][:0:-1]
