"""Extract the graphs for all of a project's diagrams, parsing each Go file only once."""

import os
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from godeps.analysis.views import NO_EFFECT
from godeps.config import options
from godeps.config.file import load_config
from godeps.config.settings import GivenOptions, Settings
from godeps.docs.symlink_guard import ConfinedTree
from godeps.errors import GodepsError
from godeps.extract import Extractor
from godeps.golang.cache.by_content import Progress
from godeps.golang.load.program import Program
from godeps.graph import Graph
from godeps.questions import Questions
from godeps.sources.project import open_project, with_tracked_files
from godeps.unread_source import refuse_unread


@contextmanager
def with_location(location: str) -> Iterator[None]:
    """Start the message of any GodepsError with the file and line that declare the diagram."""
    try:
        yield
    except GodepsError as error:
        error.args = (f"{location}: {error}",)
        raise


class ProjectGraphs:
    """A project, its config, and the graphs that have been extracted from it so far."""

    def __init__(
        self, path: str | os.PathLike[str], flags: GivenOptions, progress: Progress | None = None
    ) -> None:
        """Open the whole project that contains `path`. `flags` holds options such as --jobs."""
        around = open_project([path])
        disk = ConfinedTree(around.root, around.root / around.outermost)
        around = replace(around, tree=with_tracked_files(disk) if around.in_git else disk)
        self.config = load_config(around)
        self.root = around.outermost if self.config.folder is None else self.config.folder
        """The config's folder, or else the root of the repository or module."""
        self.project = replace(around, folders=(self.root,))
        self._extractor = Extractor(self.config.settings(flags), progress, files_may_change=False)
        self._graphs: dict[Hashable, Graph] = {}
        self._programs: dict[Hashable, Program] = {}

    def settings(self, diagram: GivenOptions) -> Settings:
        """Return a diagram's own options on top of the config's top-level keys."""
        if diagram.values.get(options.PLATFORM, ())[1:]:
            raise GodepsError("a diagram shows one build; give one platform")
        return self.config.settings(diagram)

    def shown(self, path: Path) -> str:
        """Return a path as messages name it."""
        return self.project.shown(path.absolute().relative_to(self.project.root).as_posix())

    def to_view(self, settings: Settings) -> tuple[Graph, Settings]:
        """Return a graph that holds the diagram's view, and the settings that take that view.

        Raises GodepsError if some source was not read.
        """
        if not settings[options.FOCUS]:
            return self._graph(settings), settings
        key = tuple(settings[option] for option in options.SOURCE_OPTIONS)
        if key not in self._programs:
            platform = settings[options.PLATFORM][0]
            self._programs[key] = self._extractor.program(self.project, settings, platform)
        questions = Questions(self._programs[key], settings, self._graph)
        try:
            return questions.graph_to_view()[0], questions.settings
        finally:  # A name may be unknown because its file was not read.
            refuse_unread(questions.diagnostics())

    def _graph(self, settings: Settings) -> Graph:
        key = tuple(settings[option] for option in options.GRAPH_OPTIONS)
        key += (settings.is_meant(options.EDGES),)  # The level `symbol` has its own default.
        if key not in self._graphs:
            self._graphs[key] = self._extractor.graph(self.project, settings)
        refuse_unread(self._graphs[key].diagnostics)
        return self._graphs[key]


def view_warnings(view: Graph) -> list[str]:
    """Return the warnings about options that had no effect, such as a --hide with no match."""
    return [found.message for found in view.diagnostics if found.code == NO_EFFECT]
