"""Assigns packages to components: the declared ones, or else those that the folders suggest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from godeps.architecture.model import Architecture
from godeps.errors import GodepsError
from godeps.graph import Graph, is_test_file
from godeps.sources.tree import below, join, parent
from godeps.wording import shared_folder

if TYPE_CHECKING:
    from godeps.architecture.component_inference import GoFolder
    from godeps.architecture.selectors import Matcher
    from godeps.golang.load.program import Program


class Components(Mapping[str, str]):
    """The component of each package that has one, by import path. It is worked out on first use."""

    def __init__(
        self,
        architecture: Architecture,
        match: Callable[[], "Matcher"],
        assign: Callable[["Components"], Mapping[str, str]],
    ) -> None:
        self.declared = architecture.components.keys()
        self._match, self._assign = match, assign

    @classmethod
    def of_programs(
        cls,
        programs: "Sequence[Program]",
        architecture: Architecture,
        *,
        validate: bool = True,
        folders: "Mapping[str, GoFolder] | None" = None,
        fixed: Mapping[str, str] | None = None,
    ) -> "Components":
        """Assign the packages of these builds of one revision.

        Turn `validate` off for a revision that the config was not written for. Components are
        inferred from `folders`, so that two revisions can share them, or else from the programs.
        `fixed` gives some packages their component, whatever the selectors say.
        """

        def match() -> "Matcher":
            from godeps.architecture.package_index import PackageIndex
            from godeps.architecture.selector_validation import check_components
            from godeps.architecture.selectors import Matcher

            matcher = Matcher(architecture, PackageIndex.of_programs(programs))
            if validate:
                check_components(matcher)
            return matcher

        def assign(components: Components) -> dict[str, str]:
            if components.declared:
                return {**_declared(components.matcher), **(fixed or {})}
            home = architecture.folder
            names = _inferred_names(folders or go_folders(programs, home))
            packages = (package for program in programs for package in program.packages)
            return {package.path: names[below(package.folder, home) or ""] for package in packages}

        return cls(architecture, match, assign)

    @classmethod
    def of_graph(cls, graph: Graph) -> "Components":
        """Return those that the graph has. For a saved graph, infer them from its own edges."""
        if isinstance(graph.components, Components):
            return graph.components

        def match() -> "Matcher":
            from godeps.architecture.package_index import PackageIndex
            from godeps.architecture.selectors import Matcher

            imported = {node.package for node in graph.nodes if node.external}
            return Matcher(Architecture(), PackageIndex(_package_folders(graph), imported))

        return cls(Architecture(), match, lambda _: graph.components or _inferred_from(graph))

    @cached_property
    def matcher(self) -> "Matcher":
        return self._match()

    def __getitem__(self, package: str) -> str:
        return self._assignment[package]

    def __iter__(self) -> Iterator[str]:
        return iter(self._assignment)

    def __len__(self) -> int:
        return len(self._assignment)

    @cached_property
    def _assignment(self) -> Mapping[str, str]:
        return self._assign(self)


def with_components(graph: Graph) -> Graph:
    """Return the graph with its `components` set, which costs nothing until they are read."""
    return replace(graph, components=Components.of_graph(graph))


def go_folders(programs: "Sequence[Program]", home: str) -> "dict[str, GoFolder]":
    """Describe the selected folders for inference, relative to `home`. Tests do not count."""
    from godeps.architecture.component_inference import GoFolder

    paths: dict[str, str] = {}
    files: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for program in programs:
        for package, file in program.selected_files():
            folder = below(package.folder, home) or ""
            paths.setdefault(folder, package.path)
            if not is_test_file(file.path):
                known = program.dependencies[package]
                targets = (known[i.path].folder for i in file.facts.imports if i.path in known)
                files[folder][file.path] = [below(target, home) or "" for target in targets]
    return {
        folder: GoFolder(
            path, len(files[folder]), Counter(t for ts in files[folder].values() for t in ts)
        )
        for folder, path in paths.items()
    }


def _inferred_names(folders: "Mapping[str, GoFolder]") -> dict[str, str]:
    from godeps.architecture.component_inference import infer_components

    return {folder: found.name for found in infer_components(folders) for folder in found.folders}


def _declared(matcher: "Matcher") -> dict[str, str]:
    """An unclaimed package goes by its folder alone, so that it stays put as the code changes."""
    from godeps.architecture.component_inference import root_name, top_folder

    index, declared = matcher.index, matcher.architecture.components
    root = matcher.architecture.folder
    modules = {f for f in index.modules.values() if f is not None and below(f, root) is not None}
    root = modules.pop() if len(modules) == 1 else root
    names = {}
    for path in sorted({*index.folders, *index.imported}):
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


def _package_folders(graph: Graph) -> dict[str, str]:
    """Tell the folder of each own package from its files, or else from its import path."""
    own = [node for node in graph.nodes if not node.external]
    if all(node.file for node in own) and graph.level in ("type", "decl", "file", "package"):
        return {node.package: parent(node.file or "") for node in own}
    shared = shared_folder({node.package for node in own})
    return {node.package: (below(node.package, shared) or "").strip("/") for node in own}


def _inferred_from(graph: Graph) -> dict[str, str]:
    from godeps.architecture.component_inference import GoFolder

    folders = _package_folders(graph)
    folder_of = {node.id: folders[node.package] for node in graph.nodes if node.package in folders}
    sizes = Counter(folder_of.values())
    imports: dict[str, Counter[str]] = defaultdict(Counter)
    for edge in graph.edges:
        if edge.source in folder_of and edge.target in folder_of and edge.kinds != ("implements",):
            imports[folder_of[edge.source]][folder_of[edge.target]] += edge.weight
    paths = {folders[path]: path for path in sorted(folders, reverse=True)}
    names = _inferred_names({f: GoFolder(path, sizes[f], imports[f]) for f, path in paths.items()})
    return {path: names[folder] for path, folder in folders.items()}
