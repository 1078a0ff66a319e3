"""Sources in, graph out."""

from collections.abc import Collection
from pathlib import Path

from godeps.config import options
from godeps.config.settings import Settings
from godeps.golang.cache.by_content import FactsByContent, Progress
from godeps.golang.cache.by_path import FactsByPath
from godeps.golang.graphs.levels import build_graph, detail_for
from godeps.golang.load.program import NothingSelectedError, Program
from godeps.graph import Graph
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
        self._detail = detail_for(levels, kinds)
        self._progress = progress
        self._pool: FactsByContent | None = None
        self._stores: dict[Tree, FactsByPath] = {}

    def graph(self, project: Project, settings: Settings) -> Graph:
        """The graph of the first platform in the settings."""
        program = self.program(project, settings, settings[options.PLATFORM][0])
        level, kinds = settings[options.LEVEL], settings[options.EDGES]
        return build_graph(program, level, kinds, settings[options.EXTERNAL])

    def program(self, project: Project, settings: Settings, platform: str) -> Program:
        if not self._pool:
            jobs = self._settings[options.JOBS]
            self._pool = FactsByContent(
                self._detail, jobs, self._progress, self._cache_folder(project)
            )
        store = self._stores.setdefault(project.tree, FactsByPath(project.tree, self._pool))
        return Program(project, settings.selection(project.folders, project.base, platform), store)

    def programs(self, project: Project, settings: Settings) -> list[Program]:
        """One for each platform that builds any file."""
        programs, failures = [], []
        for platform in settings[options.PLATFORM]:
            try:
                programs.append(self.program(project, settings, platform))
            except NothingSelectedError as error:
                failures.append(error)
        if not programs:
            raise failures[0]
        return programs

    def _cache_folder(self, project: Project) -> Path | None:
        if not self._settings[options.CACHE]:
            return None
        if (named := self._settings[options.CACHE_DIR]) is None:
            from godeps.sources.cache import default_cache_folder

            return default_cache_folder()
        config_folder = self._settings.layer_with(options.CACHE_DIR).config_folder
        return (
            Path(named) if config_folder is None else project.path_in_config(config_folder, named)
        )
