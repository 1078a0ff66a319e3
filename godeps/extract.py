"""Sources in, graph out."""

from collections.abc import Collection

from godeps import options
from godeps.golang.levels import build_graph, detail_for
from godeps.golang.program import NothingSelectedError, Program
from godeps.golang.store import FactPool, FactStore, Progress
from godeps.golang.workers import usable_cores
from godeps.graph import Graph
from godeps.settings import Settings
from godeps.sources.project import Project
from godeps.sources.tree import Tree


def extract(project: Project, settings: Settings, progress: Progress | None = None) -> Graph:
    level, kinds = settings[options.LEVEL], settings[options.EDGES]
    return Extractor(settings, [level], kinds, progress).graph(project, settings)


class Extractor:
    """Reads any number of trees and selections, and parses each content once."""

    def __init__(
        self,
        settings: Settings,
        levels: Collection[str],
        kinds: Collection[str],
        progress: Progress | None = None,
    ) -> None:
        """`levels` and `kinds` are all those that its graphs will have."""
        self._settings = settings
        jobs = settings[options.JOBS] or usable_cores()
        self._pool = FactPool(detail_for(levels, kinds), jobs, progress)
        self._stores: dict[Tree, FactStore] = {}

    def graph(self, project: Project, settings: Settings) -> Graph:
        """The graph of the first platform in the settings."""
        program = self.program(project, settings, settings[options.PLATFORM][0])
        level, kinds = settings[options.LEVEL], settings[options.EDGES]
        return build_graph(program, level, kinds, settings[options.EXTERNAL])

    def program(self, project: Project, settings: Settings, platform: str) -> Program:
        store = self._stores.setdefault(project.tree, FactStore(project.tree, self._pool))
        return Program(project, settings.selection(project.folders, project.base, platform), store)

    def programs(self, project: Project) -> list[Program]:
        """One for each platform that builds any file."""
        programs, failures = [], []
        for platform in self._settings[options.PLATFORM]:
            try:
                programs.append(self.program(project, self._settings, platform))
            except NothingSelectedError as error:
                failures.append(error)
        if not programs:
            raise failures[0]
        return programs
