"""Finds a build that compiles a whole chain of references, among the files of every build.

The search follows the references and narrows the builds at each step. Once it has a chain, it
checks that Go would accept the packages on it in that build. If not, it rules out the two files
that clash and starts again.
"""

import heapq
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import count, islice
from typing import NamedTuple

from godeps.golang.build.conditions import (
    ALWAYS,
    Condition,
    Conjunction,
    TooManyTermsError,
    all_of,
    any_of,
    is_met,
    negated,
)
from godeps.golang.build.every_build import EveryBuild
from godeps.golang.build.target import Target
from godeps.golang.load.declared_names import declared_names
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.graph import is_test_file
from godeps.sources.tree import parent

MOST_CHOICES = 256
"""A search gives up past this many choices of tags at one node, or this many builds in all."""
_MOST_BUILDS_TRIED = 128


class Step(NamedTuple):
    """One reference, with the builds that have it and the package that makes it."""

    target: str
    condition: Condition
    package: Package
    is_test: bool = False


Steps = Callable[[str], Iterable[Step]]

_Trail = tuple[Step, "_Trail"] | None


class BuildName(NamedTuple):
    """A build as `--platform` and `--tags` would name it."""

    platform: str
    tags: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.platform + (f" with --tags {','.join(self.tags)}" if self.tags else "")


class BuildSearch:
    """The builds of one program. If it was loaded for one build, that is the only one.

    Where a search gives up, it returns `every` in place of a build, which has all the files.
    """

    def __init__(self, program: Program) -> None:
        self._program, self.every = program, program.selection.target
        self.usual = self.every.usual if isinstance(self.every, EveryBuild) else self.every
        self._fixed_tags = self.every.tags if isinstance(self.every, EveryBuild) else ()
        self._text = cache(lambda file: program.project.tree.read(file.path))
        self._declared: dict[SourceFile, list[str]] = {}

    def has(self, build: Target, condition: Condition) -> bool:
        return condition is ALWAYS or isinstance(build, EveryBuild) or is_met(condition, build)

    def has_any(self, build: Target, steps: Iterable[Step]) -> bool:
        return any(self.has(build, step.condition) for step in steps)

    def is_in_all(self, shown: str) -> bool:
        """Tell whether every build compiles the file that has this name in output."""
        path = posixpath.normpath(posixpath.join(self._program.project.base, shown))
        files = (f for package in self._program.packages_in(parent(path)) for f in package.files)
        return all(file.condition == ALWAYS for file in files if file.path == path)

    def name(self, build: Target) -> BuildName:
        if build == self.usual or isinstance(build, EveryBuild):
            return BuildName(build.platform)
        plain = Target.of(build.platform, self._fixed_tags)
        off = {*plain.tags - build.tags}
        if build.release_limit != plain.release_limit:
            off.add(f"go1.{build.release_limit}")
        on = (build.tags - plain.tags) | ({"gccgo"} if "gc" in off else set())
        return BuildName(build.platform, (*sorted(on), *(f"!{tag}" for tag in sorted(off))))

    def with_chain(self, first: Iterable[Step], steps: Steps, goal: str) -> Target | None:
        """Return a build that has one of the `first` steps, and a way on from it to the goal."""
        allowed, first = ALWAYS, list(first)
        with suppress(TooManyTermsError):
            for _ in range(MOST_CHOICES):
                if not (found := _cheapest_chain(allowed, first, steps, goal)):
                    return None
                build = found[0].example(self._fixed_tags)
                if not (clash := next(self._clashes(build, found[1]), None)):
                    return build
                allowed = all_of([allowed, any_of(negated(file.condition) for file in clash)])
        return self.every

    def with_file(self, package: Package, file: SourceFile) -> Target | None:
        """Return a build that compiles a file, or None if Go refuses all that would."""
        if file.is_usual:
            return self.usual
        return self.with_chain(
            [Step("", file.condition, package, is_test_file(file.path))], lambda _: (), ""
        )

    def covering(
        self,
        files: Iterable[tuple[Package, SourceFile]],
        known: Mapping[Target, set[str]] = {},
        also_without: bool = False,
    ) -> dict[Target, set[str]]:
        """Return a few builds that between them compile all the files, with the usual one first.

        Each has the paths of the packages that it is needed for. They include the `known`
        ones. With `also_without`, each file that some build lacks is also missing from one.
        """
        found = {build: set(known.get(build, ())) for build in (self.usual, *known)}
        for package, file in files:
            wanted = [file.condition] if not file.is_usual else []
            with suppress(TooManyTermsError):
                wanted += [negated(file.condition)] if also_without else []
            for condition in filter(None, wanted):
                # Trying every build for each file would be quadratic in the number of tags.
                tried = (*islice(found, _MOST_BUILDS_TRIED), *islice(reversed(found), 1))
                build = next((other for other in tried if self.has(other, condition)), None)
                build = build or self.with_chain([Step("", condition, package)], lambda _: (), "")
                if build and build is not self.every:
                    found.setdefault(build, set()).add(package.path)
        return found

    def _clashes(self, build: Target, chain: list[Step]) -> Iterator[tuple[SourceFile, SourceFile]]:
        """Yield the pairs of files for which Go refuses to compile a chain in this build."""
        plain = Target.of(build.platform, self._fixed_tags)
        tested = {step.package for step in chain if step.is_test}
        packages = list(dict.fromkeys(step.package for step in chain))
        # Tags that exclude each other often do so in one package, which many import.
        for package in (
            self._with_imports(packages) if len(build.tags - plain.tags) > 1 else packages
        ):
            beside = (f for other in self._program.packages_in(package.folder) for f in other.files)
            built = [f for f in beside if self.has(build, f.condition) and not is_test_file(f.path)]
            for file in built[1:]:
                if file.facts.package != built[0].facts.package:
                    yield from _unless_usual(file, built[0])
            files = [f for f in package.files if self.has(build, f.condition)]
            files = [f for f in files if package in tested or not is_test_file(f.path)]
            yield from _declaring_twice({f: [spec.name for spec in f.facts.types] for f in files})
            # Files for different ports seldom overlap, and the names of values cost more to read.
            if tagged := [file for file in files if not is_met(file.condition, plain)]:
                yield from _declaring_twice(
                    self._names_like_those_in(build, package, tagged, files)
                )

    def _with_imports(self, packages: list[Package]) -> list[Package]:
        """Add the selected packages that these import in every build, directly or not."""
        found, dependencies = dict.fromkeys(packages), self._program.dependencies
        for package in (queue := list(packages)):
            files = (file for file in package.files if file.condition is ALWAYS)
            paths = (i.path for f in files if not is_test_file(f.path) for i in f.facts.imports)
            for other in map(dependencies.get(package, {}).get, paths):
                if other and other not in found:
                    found[other] = None
                    queue.append(other)
        return queue

    def _names_like_those_in(
        self, build: Target, package: Package, tagged: list[SourceFile], files: list[SourceFile]
    ) -> dict[SourceFile, list[str]]:
        """Return the names in the tagged files, and in the others that may declare one of them."""
        program, known = self._program, self._declared
        known |= declared_names(program, (file for file in tagged if file not in known))
        wanted = {n.rpartition(".")[2].encode() for file in tagged for n in known.get(file, ())}
        alike = (
            f for f in files if f not in known and any(map(self._text(f).__contains__, wanted))
        )
        known |= declared_names(program, alike)

        @cache
        def owner(receiver: str) -> str:
            owners = package.owners(receiver) if receiver else ()
            return next((name for name, builds in owners if self.has(build, builds)), receiver)

        def without_alias(name: str) -> str:
            receiver, dot, method = name.rpartition(".")
            return owner(receiver) + dot + method

        return {file: [*map(without_alias, known[file])] for file in files if file in known}


def _declaring_twice(
    names: Mapping[SourceFile, Iterable[str]],
) -> Iterator[tuple[SourceFile, SourceFile]]:
    first: dict[str, SourceFile] = {}
    for file, declared in names.items():
        for name in declared:
            if (other := first.setdefault(name, file)) is not file:
                yield from _unless_usual(file, other)


def _unless_usual(one: SourceFile, other: SourceFile) -> Iterator[tuple[SourceFile, SourceFile]]:
    """A clash within the usual build must not hide what the other builds have."""
    if not (one.is_usual and other.is_usual):
        yield one, other


def _cheapest_chain(
    allowed: Condition, first: list[Step], steps: Steps, goal: str
) -> tuple[Conjunction, list[Step]] | None:
    """Return builds that have a chain to the goal, and its steps. Fewer tags are tried first."""
    queue: list[tuple[int, int, int, str, Conjunction, _Trail]] = []
    reached: dict[str, list[Conjunction]] = defaultdict(list)
    order = count()

    def go(term: Conjunction, onward: Iterable[Step], trail: _Trail) -> None:
        for step in onward:
            target, condition, *_ = step
            for new in (term,) if condition is ALWAYS else filter(None, map(term.meet, condition)):
                rank = len(new.on) + len(new.off), new.ports & -new.ports, next(order)
                heapq.heappush(queue, (*rank, target, new, (step, trail)))

    for term in allowed:
        go(term, first, None)
    while queue:
        *_, node, term, trail = heapq.heappop(queue)
        if node == goal:
            chain = []
            while trail:
                step, trail = trail
                chain.append(step)
            return term, chain
        if not any(known.covers(term) for known in reached[node]):
            reached[node].append(term)
            if len(reached[node]) > MOST_CHOICES:
                raise TooManyTermsError
            go(term, steps(node), trail)
    return None
