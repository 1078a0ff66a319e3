"""Holds the component of each package. Most runs never ask, so assigning them is put off."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from godeps.architecture.model import Architecture
from godeps.graph import Graph

if TYPE_CHECKING:
    from godeps.architecture.components.folders import GoFolder
    from godeps.architecture.selectors.matcher import Matcher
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
        self._architecture, self._match, self._assign = architecture, match, assign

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

        With `validate`, a dead selector is logged as a warning, and a tie is an error on first
        use. Turn it off for a revision that the config was not written for. Components are
        inferred from `folders`, so that two revisions can share them, or else from the programs.
        `fixed` gives some packages their component, whatever the selectors say.
        """

        def match() -> "Matcher":
            from godeps.architecture.selectors.matcher import Matcher
            from godeps.architecture.selectors.package_index import PackageIndex

            return Matcher(architecture, PackageIndex.of_programs(programs))

        def warn(components: Components) -> None:
            from godeps.architecture.selectors.validation import dead_component_selectors

            for message in dead_component_selectors(components.matcher):
                programs[0].log.warn("no-package", message)

        def assign(components: Components) -> dict[str, str]:
            from godeps.architecture.components.assignment import as_declared, inferred_from_source

            if components.declared:
                if validate:
                    components.matcher.known_claims()
                    warn(components)
                return {**as_declared(components.matcher), **(fixed or {})}
            return inferred_from_source(programs, architecture.folder, folders)

        components = cls(architecture, match, assign)
        project = programs[0].project if validate and components.declared else None
        # A graph has its diagnostics from the start. But a run on a part of the project would
        # have to list all the rest for this, so it waits until the components are used.
        if project and project.folders == (project.outermost,):
            warn(components)
        return components

    @classmethod
    def of_graph(cls, graph: Graph) -> "Components":
        """Return those that the graph has. For a saved graph, infer them from its own edges."""
        if isinstance(graph.components, Components):
            return graph.components

        def match() -> "Matcher":
            from godeps.architecture.components.assignment import package_folders
            from godeps.architecture.selectors.matcher import Matcher
            from godeps.architecture.selectors.package_index import PackageIndex

            imported = {node.package for node in graph.nodes if node.external}
            return Matcher(Architecture(), PackageIndex(package_folders(graph), imported))

        def assign(_: Components) -> Mapping[str, str]:
            from godeps.architecture.components.assignment import inferred_from_graph

            return graph.components or inferred_from_graph(graph)

        return cls(Architecture(), match, assign)

    def for_map(self, program: "Program") -> "Components":
        """Return the parts of a declared component instead, if a run selects just that one."""
        project = program.project
        is_narrowed = program.selection.packages or project.folders != (project.outermost,)
        if not (self.declared and is_narrowed):
            return self
        from godeps.architecture.components.inside import with_inside

        assigned = with_inside(self, program, self.matcher)
        return Components(self._architecture, lambda: self.matcher, lambda _: assigned)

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
