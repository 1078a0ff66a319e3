"""Works out the component of each package: from the declared selectors, or from the folders."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from godeps.architecture.components.folders import GoFolder
from godeps.architecture.components.inference import infer_components, root_name, top_folder
from godeps.errors import GodepsError
from godeps.graph import LEVELS_OF_SOURCE, Graph, is_test_file
from godeps.sources.tree import below, join, parent
from godeps.wording import shared_folder

if TYPE_CHECKING:
    from godeps.architecture.selectors.matcher import Matcher
    from godeps.golang.load.packages import Package
    from godeps.golang.load.program import Program


def go_folders(programs: "Sequence[Program]", home: str) -> dict[str, GoFolder]:
    """Describe the selected folders for inference, relative to `home`. Tests do not count."""
    packages: dict[str, Package] = {}
    files: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for program in programs:
        for package, file in program.selected_files():
            folder = below(package.folder, home) or ""
            packages.setdefault(folder, package)
            if not is_test_file(file.path):
                known = program.dependencies[package]
                targets = (known[i.path].folder for i in file.facts.imports if i.path in known)
                files[folder][file.path] = [below(target, home) or "" for target in targets]
    return {
        folder: GoFolder(
            package.path,
            len(files[folder]),
            Counter(target for targets in files[folder].values() for target in targets),
            package.name == "main",
        )
        for folder, package in packages.items()
    }


def inferred_from_source(
    programs: "Sequence[Program]", home: str, folders: Mapping[str, GoFolder] | None
) -> dict[str, str]:
    """Infer components from `folders`, or else from those of the programs, and assign packages."""
    from godeps.golang.load.answers import Answers

    folders = folders or go_folders(programs, home)
    # Few edits change the folders or their imports, and ordering them takes a while.
    answers = Answers(programs[0], {"names": ((), ["components", folders])})
    if not answers.known:
        answers.add({"names": _inferred_names(folders)})
    names = answers.known["names"]
    packages = (package for program in programs for package in program.packages)
    return {package.path: names[below(package.folder, home) or ""] for package in packages}


def as_declared(matcher: "Matcher") -> dict[str, str]:
    """Assign each package to the declared component that claims it.

    An unclaimed package goes by its folder alone, so that it stays put as the code changes.
    """
    index, declared = matcher.index, matcher.architecture.components
    root = matcher.architecture.folder
    modules = {f for f in index.modules.values() if f is not None and below(f, root) is not None}
    root = modules.pop() if len(modules) == 1 else root
    names = {}
    for path in sorted(index.paths):
        name = None
        # Validation has refused a tie, unless the config was not written for this revision.
        with suppress(GodepsError):
            name = matcher.component_of(path)
        if name:
            names[path] = name
        elif (folder := index.folders.get(path)) is None:
            continue
        elif folder == root:
            name = root_name(index.importable(path))
            tops = (below(f, join(root, name)) is not None for f in index.folders.values())
            names[path] = "." if name in declared or any(tops) else name
        elif inner := below(folder, root) or below(folder, matcher.architecture.folder):
            name = top_folder(inner)
            names[path] = f"./{name}" if name in declared else name
    return names


def package_folders(graph: Graph) -> dict[str, str]:
    """Tell the folder of each own package from its files, or else from its import path."""
    own = [node for node in graph.nodes if not node.external]
    if all(node.file for node in own) and graph.level in (*LEVELS_OF_SOURCE, "package"):
        return {node.package: parent(node.file or "") for node in own}
    shared = shared_folder({node.package for node in own})
    return {node.package: (below(node.package, shared) or "").strip("/") for node in own}


def inferred_from_graph(graph: Graph) -> dict[str, str]:
    """Assign the packages of a saved graph, whose edges stand in for the imports."""
    folders = package_folders(graph)
    folder_of = {node.id: folders[node.package] for node in graph.nodes if node.package in folders}
    sizes = Counter(folder_of.values())
    imports: dict[str, Counter[str]] = defaultdict(Counter)
    for edge in graph.edges:
        if edge.source in folder_of and edge.target in folder_of and edge.kinds != ("implements",):
            imports[folder_of[edge.source]][folder_of[edge.target]] += edge.weight
    paths = {folders[path]: path for path in sorted(folders, reverse=True)}
    programs = {node.package for node in graph.nodes if node.package_name == "main"}
    names = _inferred_names(
        {f: GoFolder(path, sizes[f], imports[f], path in programs) for f, path in paths.items()}
    )
    return {path: names[folder] for path, folder in folders.items()}


def _inferred_names(folders: Mapping[str, GoFolder]) -> dict[str, str]:
    return {folder: found.name for found in infer_components(folders) for folder in found.folders}
