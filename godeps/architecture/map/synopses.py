"""Chooses the line of text under a box's name on a map."""

from collections import Counter
from collections.abc import Sequence

from godeps.architecture.components.inference import HOLDERS
from godeps.golang.graphs.package_docs import package_synopsis
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.graph import Node
from godeps.sources.tree import below
from godeps.wording import is_version, path_tail, shared_folder

_MOST_CONTENTS = 6


def file_count(package: Package) -> int:
    """Count the package's selected files."""
    return sum(file.selected for file in package.files)


def synopsis_of(node: Node, packages: Sequence[Package], program: Program) -> str:
    """Return what the node's main package says of itself, or else a list of what the node holds.

    Folders that lie beside the one that gives the node its name come first, as nothing else on the
    map tells where they went.
    """
    sentence = ""
    for package in packages:
        files = [program.project.shown(file.path) for file in package.files]
        if package.path == node.package or node.file in files:
            sentence = sentence or package_synopsis(program, package)
    shared = shared_folder([package.path for package in packages])
    namesakes = set(map(path_tail, node.id.split("+")))
    sizes, beside, skipped = Counter[str](), Counter[str](), {*HOLDERS, node.name}
    for package in packages:
        names = (below(package.path, shared) or "").split("/")
        folder = next((name for name in names if name not in skipped and not is_version(name)), "")
        sizes[folder] += file_count(package)
        if namesakes.isdisjoint(names):
            beside[folder] += file_count(package)
    is_gathered = path_tail(shared) not in namesakes and 0 < beside.total() < sizes.total()
    if is_gathered and "" not in beside:
        others = _largest(beside)
        return f"With {others}{'.' * (not others.endswith('…'))} {sentence}".rstrip()
    for name in "", *namesakes:
        del sizes[name]
    return sentence or (_largest(sizes) if len(sizes) > 1 else "")


def _largest(sizes: Counter[str]) -> str:
    names = sorted(sizes, key=lambda name: (-sizes[name], name))
    return ", ".join(names[:_MOST_CONTENTS]) + ", …" * bool(names[_MOST_CONTENTS:])
