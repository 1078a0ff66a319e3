"""Keeps the edges of each package's API on disk, so that a warm run needs no type checker.

Sites move with any edit, so edges rest on the bytes of a package and of all that it imports. Most
packages have no edge into a rule's targets. That rests only on the declarations, so an edit of a
body leaves it known.
"""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from godeps.golang.load.answers import Answers
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.graph import Edge, Site

if TYPE_CHECKING:
    from godeps.golang.api.edges import ApiEdges


def stored_edges(
    build: Program,
    packages: Collection[Package],
    only_selected: bool,
    key: str,
    finder: Callable[[], "ApiEdges"],
) -> list[Edge]:
    """Return `finder().of(packages, only_selected)`. `key` determines what that looks for."""
    if not (build.cache_folder and key):
        return finder().of(packages, only_selected)
    asked = "api", key, only_selected, build.project.base
    answers = Answers(build, {p: ([p], asked) for p in packages}, lambda package: package.name)
    if missing := [package for package in packages if package not in answers.known]:
        outlines = finder().outlines(missing)
        empty = Answers(build, {p: ((), [asked, outlines[p]]) for p in missing})
        unknown = (package for package in missing if package not in empty.known)
        found = {p: finder().of([p], only_selected, logs=False) for p in unknown}
        if found and finder().log_errors():
            return finder().of(packages, only_selected)
        new = {
            package: ([(e.source, e.target, e.sites) for e in its], finder().notes(package))
            for package, its in found.items()
        }
        answers.add(empty.known | new)
        empty.add({p: its for p, its in new.items() if not any(its)}, build.with_imports(*new))
    edges: list[Edge] = []
    for package in packages:
        stored, notes = answers.known[package]
        edges += (Edge.from_sites(a, b, map(Site._make, sites)) for a, b, sites in stored)
        for path, note in notes:
            build.log.add_notes(path, [note])
    return edges
