"""Keeps the edges of each package's API on disk, so that a warm run needs no type checker."""

import hashlib
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TYPE_CHECKING

from godeps.golang.load.answers import Answers
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.graph import Edge, Site

if TYPE_CHECKING:
    from godeps.golang.api.edges import ApiEdges


def stored_edges(
    program: Program,
    packages: Collection[Package],
    only_selected: bool,
    key: str,
    finder: Callable[[], "ApiEdges"],
) -> list[Edge]:
    """Return `finder().of(packages, only_selected)`. `key` must determine what that looks for.

    Sites move with any edit, so edges rest on the bytes of a package and of all that it imports.
    Most packages have no edge into a rule's targets. That rests only on the declarations, so an
    edit of a body leaves it known.
    """
    if not (program.cache_folder and key):
        return finder().of(packages, only_selected)
    asked = ["api", hashlib.sha1(key.encode(), usedforsecurity=False).hexdigest(), only_selected]
    needs = {package: [*program.with_imports(package)] for package in packages}
    answers = Answers(
        program, {p: (on, [asked, p.path, program.project.base]) for p, on in needs.items()}
    )
    if missing := [package for package in packages if package not in answers.known]:
        outlines = _outlines(program, {other for p in missing for other in needs[p]})
        empty = Answers(
            program,
            {p: ((), [asked, p.path, sorted(outlines[o] for o in needs[p])]) for p in missing},
        )
        found = {
            p: finder().of([p], only_selected, logs=False) for p in missing if p not in empty.known
        }
        if found and finder().log_errors():
            return finder().of(packages, only_selected)  # Broken source is reported in each run.
        new = {
            package: ([(e.source, e.target, e.sites) for e in its], finder().notes(package))
            for package, its in found.items()
        }
        answers.add(empty.known | new)
        empty.add({package: answer for package, answer in new.items() if not any(answer)})
    edges: list[Edge] = []
    for package in packages:
        stored, notes = answers.known[package]
        edges += (Edge.from_sites(a, b, [Site(*site) for site in sites]) for a, b, sites in stored)
        for path, note in notes:
            program.log.add_notes(path, [note])
    return edges


def _outlines(program: Program, packages: Collection[Package]) -> dict[Package, str]:
    """Hash the imports and declarations of each package, without the bodies of its functions."""
    answers = Answers(program, {package: ([package], "outline") for package in packages})
    answers.add({p: _outline(program, p) for p in packages if p not in answers.known})
    return answers.known


def _outline(program: Program, package: Package) -> str:
    from godeps.golang.syntax.outline import outline_digest

    digest = hashlib.sha1(f"{package.path} {package.name}".encode(), usedforsecurity=False)
    for file in package.files:
        imports = [(found.alias, found.path) for found in file.facts.imports]
        digest.update(repr((file.path, file.selected, imports)).encode())
        with suppress(OSError):  # The file's facts have the problem.
            digest.update(outline_digest(program.project.tree.read(file.path)))
    return digest.hexdigest()
