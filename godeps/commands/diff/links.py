"""Finds the packages with side effects that a program no longer links.

The compiler misses nothing when a driver, a codec or a plugin that registers itself is left out.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from godeps.analysis.diff.review import Unlinked
from godeps.analysis.search import reached
from godeps.golang.load.program import Program
from godeps.golang.syntax.outline import outline
from godeps.graph import is_test_file
from godeps.sources.tree import Excerpt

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
        self.files: dict[str, list[str]] = defaultdict(list)
        self._tree = program.project.tree
        # A package outside the selection may well be what still links another.
        for package in program.with_imports(*program.packages):
            source = moves.get(package.path, package.path)
            for file in (file for file in package.files if not is_test_file(file.path)):
                self.files[source].append(file.path)
                self.programs.update([source] * (package.name == "main" and file.selected))
                for path, alias, line, _ in file.facts.imports:
                    target = program.imported(path, package).path
                    target = moves.get(target, target)
                    if alias == "_" or target not in self.imports[source]:
                        shown = program.project.shown(file.path)
                        self.imports[source][target] = _Import(shown, line, alias == "_")

    def linked(self, *roots: str) -> set[str]:
        return reached(roots, lambda path: self.imports.get(path, ()))

    def has_init(self, path: str) -> bool:
        contents = Excerpt.of(self._tree, self.files.get(path, ())).values()
        outlines = (outline(text, without_values=True) for text in contents if b"init" in text)
        return any(d.name == "init" and not d.receiver for its in outlines for d in its.declared)


def unlinked_packages(old: Program, new: Program, moves: Mapping[str, str]) -> Iterator[Unlinked]:
    """Compare one build. A library that no program here links stands for its importers."""
    before, after = _Links(old, moves), _Links(new, {})
    cut = {
        (source, target): found
        for source, targets in before.imports.items()
        for target, found in targets.items()
        if source in after.files and target not in after.imports.get(source, ())
    }
    below = before.linked(*(target for _, target in cut))
    blank = defaultdict(set)
    for source, targets in before.imports.items():
        for target in targets.keys() & below - {*_FOR_THE_COMPILER}:
            blank[target].update([source] * targets[target].is_blank)
    has_init, linked = cache(after.has_init), cache(before.linked)
    importers = defaultdict(list)
    for source, targets in before.imports.items():
        for target in targets:
            importers[target].append(source)
    cutters = {source for source, _ in cut}
    programs = before.programs & after.programs & reached(cutters, importers.__getitem__)
    for root in sorted(programs | cutters - before.linked(*before.programs)):
        had = linked(root)
        for path in sorted(had & below - after.linked(root)):
            is_wanted = not had.isdisjoint(blank[path])
            if is_wanted or (root in programs and has_init(path)):
                ways = (pair for pair in sorted(cut) if pair[0] in had and path in linked(pair[1]))
                if way := next(ways, None):
                    yield Unlinked(root, path, cut[way].file, cut[way].line)
