"""Puts the implications of a whole program together, and classifies each declaration."""

from collections.abc import Container, Iterator
from functools import cached_property, lru_cache
from typing import Literal

from godeps.golang.cache.on_disk import answer_cache
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sources import key_of
from godeps.golang.liveness.declarations import Declaration, declarations_in
from godeps.golang.liveness.facts import BY_NAME, KEPT, MAYBE, PRODUCTION, short_hash
from godeps.golang.liveness.files import Summariser
from godeps.golang.liveness.other_files import OtherFiles
from godeps.golang.liveness.roots import package_roots, plugin_roots
from godeps.golang.liveness.search import LIVE, TESTED, Search
from godeps.golang.liveness.summary import IN_TYPE, Listed, deserialise
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.graph import is_test_file
from godeps.wording import is_version

Class = Literal["unused", "tests-only", "unexport", "possible"]


def own_packages(checked: CheckedProgram) -> list[Package]:
    """Return the selected packages, and those that they import which are not vendored."""
    reached = checked.sources.reached()
    own = (package for package in reached if checked.sources.package(key_of(package)).is_own)
    return sorted(
        own, key=lambda p: (p.folder, p is not checked.program.packages_in(p.folder)[0], p.name)
    )


class Liveness:
    """What is live in a program that has every build and the tests."""

    def __init__(self, program: Program, public: Container[str]) -> None:
        """`public` has the import paths of the packages that other projects import."""
        self.program = program
        checked = CheckedProgram(program)
        self._read = lru_cache(64)(
            lambda path: checked.read(path).decode(errors="replace").split("\n")
        )
        self.packages = own_packages(checked)
        files = {file: package for package in self.packages for file in package.files}
        cache = answer_cache(program.cache_folder) if program.cache_folder else None
        keys = {file.path: key_of(package) for file, package in files.items()}
        answers = checked.answers(Summariser(), keys, cache)
        self.summaries = {(p, file): deserialise(answers[file.path]) for file, p in files.items()}
        others = OtherFiles(program, self.packages, checked.read)
        shared: dict[str, str] = {}
        for (package, file), summary in self.summaries.items():
            shared |= summary.shared
            for target in summary.linked:
                others.add_link(package, target)
            if summary.errors or file.facts.problems:  # What does not parse may use anything.
                program.log.add_notes(file.path, summary.errors if file.selected else ())
                others.add_words(file.path)
                others.follows[PRODUCTION].append(KEPT + short_hash(file.path))
        in_programs = (s for (p, _), s in self.summaries.items() if p.name == "main")
        declared = {fact for summary in in_programs for fact, *_ in summary.listed}
        roots = package_roots(program, self.packages, public), plugin_roots(self.packages, declared)
        parts = [summary.follows for summary in self.summaries.values()]
        self.search = Search(
            [*(r.joined() for r in roots), *parts, shared, others.follows.joined()]
        )

    @cached_property
    def by_fact(self) -> dict[str, Declaration]:
        """Return the first declaration of each fact."""
        return {found.fact: found for found in reversed(self._all)}

    @cached_property
    def by_id(self) -> dict[str, Declaration]:
        return {found.id: found for found in reversed(self._all)}

    @cached_property
    def package_facts(self) -> set[str]:
        return {short_hash(key_of(package)) for package in self.packages}

    def is_unused(self, key: str) -> bool:
        """Tell whether there is a declaration with this id, and nothing keeps it."""
        return key in self.by_id and self.by_id[key].fact not in self.search.rounds

    def split_id(self, key: str) -> tuple[str, str]:
        """Return the package and the name in an id, which may be that of nothing today."""
        start, end = key.rfind("/") + 1, len(key.partition("@")[0])
        dots = [index for index in range(start, end) if key[index] == "."][-2:] or [end]
        # The last element of a path may have a dot, as yaml.v3 has.
        known = (dot for dot in dots if key[:dot] in self._paths)
        cut = next(known, dots[-1] if is_version(key[dots[0] + 1 :]) else dots[0])
        return key[:cut], key[cut + 1 :]

    def lines(self, found: Declaration) -> list[str]:
        return self._read(found.file.path)[found.line - 1 : found.end_line]

    def classified(self, only_unused: bool = False) -> Iterator[tuple[Declaration, Class]]:
        """Yield the declarations of the selected files that are not simply live, in order."""
        rounds = self.search.rounds
        for (package, file), summary in self.summaries.items():
            is_test = is_test_file(file.path)
            listed = summary.listed if file.selected else []
            classes: dict[str, Class]
            if only_unused:
                classes = {each[0]: "unused" for each in listed if each[0] not in rounds}
            else:
                classes = {
                    each[0]: found for each in listed if (found := self._class(each, is_test))
                }
            for declared in declarations_in(package, file, listed, classes) if classes else ():
                yield declared, classes[declared.fact]

    def unused(self) -> Iterator[Declaration]:
        """Yield those of the class `unused` that do not go with their type."""
        found = (declared for declared, _ in self.classified(only_unused=True))
        return (declared for declared in found if not self.goes_with_its_type(declared))

    def goes_with_its_type(self, found: Declaration) -> bool:
        """Tell whether it is part of a type's declaration, and no more or less live than that."""
        rounds = self.search.rounds
        return found.is_in_type and rounds.get(found.fact) == rounds.get(found.owner)

    def _class(self, listed: Listed, is_test: bool) -> Class | None:
        fact, rounds = listed[0], self.search.rounds
        if (number := rounds.get(fact)) is None:
            return "unused"
        if number == TESTED:
            return None if is_test else "tests-only"
        if number != LIVE:
            return "possible"
        if is_test or not fact.rpartition(".")[2][0].isupper() or listed[1] == f"{IN_TYPE}method":
            return None
        is_needed = BY_NAME + fact in rounds or MAYBE + fact in rounds or fact in self._named
        return None if is_needed else "unexport"

    @cached_property
    def _all(self) -> list[Declaration]:
        each = self.summaries.items()
        return [
            found for place, summary in each for found in declarations_in(*place, summary.listed)
        ]

    @cached_property
    def _paths(self) -> set[str]:
        return {package.path for package in self.packages}

    @cached_property
    def _named(self) -> set[str]:
        return set(" ".join(summary.named for summary in self.summaries.values()).split())
