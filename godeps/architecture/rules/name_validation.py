"""Refuses a name in `deny-names` that does not exist, since it would ban nothing."""

import re
from collections.abc import Collection, Iterator
from copy import copy
from fnmatch import fnmatchcase
from functools import cached_property

from godeps.analysis.renames.name_similarity import unversioned
from godeps.architecture.model import Selector
from godeps.architecture.rules.name_patterns import BUILTIN, fixed_text, may_start_with, split_id
from godeps.architecture.selectors.matcher import Matcher
from godeps.architecture.selectors.validation import dead_message, is_dead
from godeps.errors import GodepsError
from godeps.golang.build.every_build import EveryBuild
from godeps.golang.build.selection import is_relative
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sought_symbols import ANY_EXPORTED, members_in_any_build
from godeps.golang.check.sources import standard_key
from godeps.golang.load.program import Program
from godeps.golang.stdlib.packages import is_standard_package, standard_paths
from godeps.golang.types.model import (
    Builtin,
    Named,
    PackageScope,
    TypeName,
    deep_recursion,
    pointed_at,
)
from godeps.golang.types.predeclared import IOTA, UNIVERSE
from godeps.sources.tree import below, join

_BUILTINS = [name for name, it in UNIVERSE.items() if isinstance(it, Builtin) and it is not IOTA]
_REGULAR_EXPRESSION = re.compile(r"[\\^$|]")


class DeclaredNames:
    """What the packages of a project declare in any build, even if the run reads only some."""

    def __init__(self, matcher: Matcher, program: Program) -> None:
        self._matcher, self._index = matcher, matcher.index
        self._checked = CheckedProgram(program)

    def check(self, name: Selector) -> Iterator[str]:
        """Yield warnings. Raise GodepsError if no symbol can have the name."""
        text = name.text
        if _REGULAR_EXPRESSION.search(text.replace("[^", "[")) or "(" in text:
            raise _refusal(name, "is no id or glob, such as 'fmt.Print*' or 'os.File.Close'")
        path, rest = split_id(text, self._index)
        if path == BUILTIN or not re.search(r"[./]", text):
            if not any(fnmatchcase(builtin, rest or text) for builtin in _BUILTINS):
                meant = (
                    f"{text}.*" if is_standard_package(text) else _nearest(rest or text, _BUILTINS)
                )
                raise _refusal(name, "is no built-in function", meant)
        elif is_relative(text):
            raise _refusal(name, "is no full id", self._full_id(path, rest))
        elif path == fixed_text(path):
            if text in self._index.paths or not rest:
                raise _refusal(name, "is a package and no name", f"{text}.*")
            yield from self._check_in_package(name, path, rest)

    def has(self, symbol_id: str) -> bool:
        """Tell whether a symbol is declared, or may be for all that is known."""
        path, name = split_id(symbol_id, self._index)
        with deep_recursion():
            scope = self._scope_for(path, name)
            return _matches(scope, name) if scope else path in self._index.paths

    def _check_in_package(self, name: Selector, path: str, rest: str) -> Iterator[str]:
        index = self._index
        with deep_recursion():
            if scope := self._scope_for(path, rest):
                _check_in_scope(name, scope, rest)
                return
        if path not in index.paths and is_dead(self._matcher, package := name._replace(text=path)):
            if meant := self._full_id(path, rest):
                raise _refusal(name, "is no full id", meant)
            raise GodepsError(dead_message(self._matcher, package))
        if rest[0].islower() and not index.is_own(path):
            raise _refusal(name, "is no exported name", f"{name.text}.*")
        # With no source, nothing shows whether the name exists. Only the path can be compared.
        alike = (
            p for p in index.paths if unversioned(p).lower() in (path.lower(), unversioned(path))
        )
        if (
            path not in index.paths
            and path == unversioned(path)
            and (near := min(alike, default=""))
        ):
            yield f"{name.location}: {name.text!r} is not in {near}; did you mean '{near}.{rest}'?"

    def _scope_for(self, path: str, name: str) -> PackageScope | None:
        """Return a package's scope, or None if its source is absent."""
        scope = self._scope(self._checked, path)
        return self._scope(self._widest, path) if scope and not _matches(scope, name) else scope

    @cached_property
    def _widest(self) -> CheckedProgram:
        """A name is no mistake just because the builds of this run lack it."""
        program = copy(self._checked.program)
        program.selection = program.selection._replace(target=EveryBuild.of())
        return CheckedProgram(program.with_tests())

    def _scope(self, checked: CheckedProgram, path: str) -> PackageScope | None:
        index, program = self._index, checked.program
        for old, new in index.forks.items():
            if (rest := below(path, old)) is not None:
                path = join(new, rest) if rest else new
        if (folder := index.folder_of(path)) is None:
            importers = (p for p in program.packages if path in program.imports[p])
            folder = program.modules.vendored(path, next((p.folder for p in importers), self._home))
        if folder is not None:
            package = program.packages_in(folder)[0]
            is_whole = package.files and not any(file.facts.problems for file in package.files)
            return checked.scope(package) if is_whole else None
        return checked.checker.package(standard_key(path)) if is_standard_package(path) else None

    @property
    def _home(self) -> str:
        return self._matcher.architecture.folder

    def _full_id(self, short: str, rest: str) -> str | None:
        """Complete `sql.DB` or `./store.Open`. Prefer a package that has the name and is in use."""
        tail = "/" + short.removeprefix("./")
        paths = [
            p for p in {*self._index.paths, *standard_paths()} if unversioned(p).endswith(tail)
        ]
        paths.sort(key=lambda p: (not self.has(f"{p}.{rest}"), p not in self._index.paths, p))
        return f"{paths[0]}.{rest or '*'}" if paths else None


def _check_in_scope(name: Selector, scope: PackageScope, rest: str) -> None:
    top, _, member = rest.partition(".")
    found = scope.objects.get(top)
    if member and isinstance(found, TypeName) and found.is_alias:
        named = found.type()
        named = pointed_at(named)
        if isinstance(named, Named) and named.name.package:
            real = f"{named.name.package.path}.{named.name.name}"
            raise _refusal(name, f"names a member of an alias for {real}", f"{real}.{member}")
    if _matches(scope, rest):
        return
    start = name.text.removesuffix(rest)
    if member == "*" and found and not isinstance(found, TypeName):  # As in a regular expression.
        raise _refusal(name, f"matches nothing, since {top} is no type", f"{start}{top}*")
    top = top if found else _nearest(top, scope.objects)
    known = members_in_any_build(scope, top) - {ANY_EXPORTED} if member and top else ()
    member = member if member == "*" else _nearest(member, known)
    meant = start + top + f".{member}" * bool(member and known) if top else None
    raise _refusal(name, f"matches nothing that {scope.path} declares", meant)


def _matches(scope: PackageScope, glob: str) -> bool:
    if any(fnmatchcase(name, glob) for name in scope.objects):
        return True
    return any(
        member == ANY_EXPORTED or fnmatchcase(f"{name}.{member}", glob)
        for name in scope.objects
        if may_start_with(glob, f"{name}.")
        for member in members_in_any_build(scope, name)
    )


def _nearest(word: str, known: Collection[str]) -> str:
    from difflib import get_close_matches

    # Of two names that differ only in case, the exported one sorts first, and so wins.
    by_lower_case = {name.lower(): name for name in sorted(known, reverse=True)}
    return (
        by_lower_case[near[0]]
        if (near := get_close_matches(word.lower(), by_lower_case, 1, 0.5))
        else ""
    )


def _refusal(name: Selector, fault: str, meant: str | None = None) -> GodepsError:
    hint = f"; did you mean {meant!r}?" if meant else ""
    return GodepsError(f"{name.location}: deny-names: {name.text!r} {fault}{hint}")
