"""Chooses the line of text under a box's name on a map."""

from collections import Counter
from collections.abc import Sequence

from godeps.architecture.components.inference import HOLDERS, root_name, without_holders
from godeps.golang.graphs.package_docs import package_summary
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.graph import Node
from godeps.sources.tree import ancestors, below
from godeps.wording import is_version, shared_folder

_MOST_SUBFOLDERS = 6
_MOST_FOLDERS = 20


def file_count(package: Package) -> int:
    """Count the package's selected files."""
    return sum(file.selected for file in package.files)


class Synopses:
    """Says what each box of one program's map is."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._packages_in = _packages_in(program.packages)

    def of(self, node: Node, packages: Sequence[Package]) -> str:
        """Return what the box's main package says of itself, or else a list of what the box holds.

        One package can speak only for its own folder, so a box of several folders lists them.
        """
        shared = shared_folder([package.folder for package in packages])
        if self.is_mixed(node, packages):
            return self._folders(node, packages, shared)
        return self._sentence(node, packages) or _subfolders(node, packages, shared)

    def is_mixed(self, node: Node, packages: Sequence[Package]) -> bool:
        """Tell whether the box is a component of several folders, which its name may hide."""
        shared = shared_folder([package.folder for package in packages])
        held, there = len(packages), self._packages_in[shared]
        has_top = any(package.folder == shared for package in packages)
        is_named_after_it = f"/{shared}".endswith(f"/{node.name}") or has_top
        is_most_of_it = is_named_after_it and 2 * held > there
        return node.kind == "component" and not (held in (1, there) or is_most_of_it)

    def _sentence(self, node: Node, packages: Sequence[Package]) -> str:
        for package in packages:
            files = [self._program.project.shown(file.path) for file in package.files]
            is_main = package.path == node.package or node.file in files
            if is_main and (sentence := package_summary(self._program, package)):
                return sentence
        return ""

    def _folders(self, node: Node, packages: Sequence[Package], shared: str) -> str:
        """List the outermost folders of the box, unless its name does."""
        held, sizes = _packages_in(packages), Counter[str]()
        for package in packages:
            whole = [
                top for top in ancestors(package.folder) if held[top] == self._packages_in[top]
            ]
            path = below(whole[-1] if whole else package.folder, shared)
            sizes[without_holders(path) if path else root_name(package.path)] += file_count(package)
        named = [f"/{name}" for name in node.name.split("+")]
        is_told = all(any(name.endswith(f"/{path}") for name in named) for path in sizes)
        return "" if is_told else _largest(sizes, _MOST_FOLDERS)


def _packages_in(packages: Sequence[Package]) -> Counter[str]:
    return Counter(top for package in packages for top in ancestors(package.folder))


def _subfolders(node: Node, packages: Sequence[Package], shared: str) -> str:
    sizes, skipped = Counter[str](), {*HOLDERS, node.name}
    for package in packages:
        names = (below(package.folder, shared) or "").split("/")
        folder = next((name for name in names if name not in skipped and not is_version(name)), "")
        sizes[folder] += file_count(package)
    for name in "", *(part.rpartition("/")[2] for part in node.name.split("+")):
        del sizes[name]
    return _largest(sizes, _MOST_SUBFOLDERS) if len(sizes) > 1 else ""


def _largest(sizes: Counter[str], most: int) -> str:
    names = sorted(sizes, key=lambda name: (-sizes[name], name))
    return ", ".join(names[:most]) + ", …" * bool(names[most:])
