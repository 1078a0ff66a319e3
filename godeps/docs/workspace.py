"""A project and its config, from which any number of diagrams are drawn with one extraction."""

import os
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from godeps.analysis.views import NO_EFFECT
from godeps.config import options
from godeps.config.file import load_config
from godeps.config.settings import Layer, Settings
from godeps.docs.confined_tree import ConfinedTree
from godeps.errors import GodepsError
from godeps.extract import Extractor
from godeps.golang.cache.by_content import Progress
from godeps.golang.graphs.levels import detail_for
from godeps.graph import Graph
from godeps.sources.project import open_project
from godeps.unread import refuse_unread


@contextmanager
def with_location(place: str) -> Iterator[None]:
    """Start the message of an error with the place that declares the diagram."""
    try:
        yield
    except GodepsError as error:
        error.args = (f"{place}: {error}",)
        raise


class Workspace:
    def __init__(
        self, path: str | os.PathLike[str], flags: Layer, progress: Progress | None = None
    ) -> None:
        """The whole project that `path` lies in. The flags say how to read, not what."""
        around = open_project([path])
        around = replace(around, tree=ConfinedTree(around.root, around.root / around.outermost))
        self.config = load_config(around)
        self.root = around.outermost if self.config.folder is None else self.config.folder
        """The config's folder, or else the root of the repository or module."""
        self.project = replace(around, folders=(self.root,))
        self._reading = Settings(flags, self.config.top)
        self._progress = progress
        self._levels: set[str] = set()
        self._kinds: set[str] = set()
        self._extractor: Extractor | None = None
        self._graphs: dict[Hashable, Graph] = {}

    def settings(self, diagram: Layer) -> Settings:
        if diagram.values.get(options.PLATFORM, ())[1:]:
            raise GodepsError("a diagram shows one build; give one platform")
        return Settings(diagram, self.config.top)

    def shown(self, path: Path) -> str:
        return self.project.shown(path.absolute().relative_to(self.project.root).as_posix())

    def prepare(self, diagrams: Iterable[Settings]) -> Extractor:
        """Get ready for these diagrams, so that no file is parsed again for a later one."""
        before = detail_for(self._levels, self._kinds)
        for settings in diagrams:
            self._levels.add(settings[options.LEVEL])
            self._kinds.update(settings[options.EDGES])
        if self._extractor is None or detail_for(self._levels, self._kinds) != before:
            self._extractor = Extractor(self._reading, self._levels, self._kinds, self._progress)
        return self._extractor

    def graph(self, settings: Settings) -> Graph:
        """The graph before any view. Raises GodepsError unless all that is selected was read."""
        key = tuple(settings[option] for option in options.EXTRACTION_OPTIONS)
        if key not in self._graphs:
            self._graphs[key] = self.prepare([settings]).graph(self.project, settings)
        refuse_unread(self._graphs[key].diagnostics)
        return self._graphs[key]


def view_warnings(view: Graph) -> list[str]:
    """What a view adds to the diagnostics, such as a --hide that hides nothing."""
    return [found.message for found in view.diagnostics if found.code == NO_EFFECT]
