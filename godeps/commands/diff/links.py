"""Finds the packages with side effects that a program no longer links.

The compiler misses nothing when a driver, a codec or a plugin that registers itself is left out.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from godeps.analysis.diff.review import Unlinked
from godeps.analysis.search import reached
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.liveness.effects import runs_at_start
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.golang.types.model import deep_recursion
from godeps.graph import is_test_file

_FOR_THE_COMPILER = ("C", "embed", "unsafe")


class _Import(NamedTuple):
    file: str
    line: int
    is_blank: bool


class _Links:
    """The imports of one build's production code, by the paths of the newer revision."""

    def __init__(self, program: Program, moves: Mapping[str, str]) -> None:
        self.imports: dict[str, dict[str, _Import]] = defaultdict(dict)
        self.programs: set[str] = set()
        self.packages: dict[str, Package] = {}
        self._checked = CheckedProgram(program)
        # A package outside the selection may well be what still links another.
        for package in program.with_imports(*program.packages):
            source = moves.get(package.path, package.path)
            for file in (file for file in package.files if not is_test_file(file.path)):
                self.packages[source] = package
                self.programs.update([source] * (package.name == "main" and file.selected))
                for spec in file.head.imports:
                    target = program.imported(spec.path, package).path
                    target = moves.get(target, target)
                    if spec.alias == "_" or target not in self.imports[source]:
                        shown = program.project.shown(file.path)
                        self.imports[source][target] = _Import(shown, spec.line, spec.alias == "_")

    def linked(self, *roots: str) -> set[str]:
        return reached(roots, lambda path: self.imports.get(path, ()))

    @deep_recursion()
    def has_init(self, path: str) -> bool:
        """`var _ = f()` counts as one. With a type, it only asserts what the value implements."""
        if not (package := self.packages.get(path)):
            return False
        checker = self._checked.checker
        for name, file in checker.files(self._checked.sources.add(package)).items():
            for declared, found in () if is_test_file(name) else file.declarations:
                spec = (
                    declared.spec() if (declared.keyword, declared.name) == ("var", "_") else None
                )
                may_run = declared.name == "init" or (spec and not spec.type)
                if may_run and runs_at_start(checker, file, declared, found):
                    return True
        return False


def unlinked_packages(old: Program, new: Program, moves: Mapping[str, str]) -> Iterator[Unlinked]:
    """Compare one build."""
    before, after = _Links(old, moves), _Links(new, {})
    cut: dict[tuple[str, str], _Import] = {}
    importers, blank_importers = defaultdict(set), defaultdict(set)
    for source, targets in before.imports.items():
        for target, found in targets.items():
            importers[target].add(source)
            if found.is_blank and target not in _FOR_THE_COMPILER:
                blank_importers[target].add(source)
            if source in after.packages and target not in after.imports[source]:
                cut[source, target] = found
    has_init, linked = cache(after.has_init), cache(before.linked)
    concerned = reached({source for source, _ in cut}, importers.__getitem__)
    for program in sorted(before.programs & after.programs & concerned):
        had, has = linked(program), after.linked(program)
        for path in sorted(had - has):
            if not had.isdisjoint(blank_importers[path]) or has_init(path):
                ways = [pair for pair in cut if pair[0] in had and path in linked(pair[1])]
                # Code that does not compile may still import a package that is gone.
                if way := min(ways, key=lambda pair: (pair[0] not in has, pair), default=None):
                    yield Unlinked(program, path, cut[way].file, cut[way].line)
    # A library that no program here links stands for the programs that import it.
    in_programs = before.linked(*before.programs)
    for (library, path), found in sorted(cut.items()):
        is_wanted = library in blank_importers[path] and library not in in_programs
        if is_wanted and path not in after.linked(library):
            yield Unlinked(library, path, found.file, found.line)
