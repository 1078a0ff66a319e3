"""Sources in, graph out."""

from godeps import options
from godeps.golang.levels import build_graph, detail_for
from godeps.golang.program import Program
from godeps.golang.store import FactPool, FactStore, Progress
from godeps.golang.workers import usable_cores
from godeps.graph import Graph
from godeps.settings import Settings
from godeps.sources.project import Project


def extract(project: Project, settings: Settings, progress: Progress | None = None) -> Graph:
    """The graph of the first platform in the settings."""
    level, kinds = settings[options.LEVEL], settings[options.EDGES]
    pool = FactPool(detail_for([level], kinds), settings[options.JOBS] or usable_cores(), progress)
    selection = settings.selection(project.folders, project.base, settings[options.PLATFORM][0])
    program = Program(project, selection, FactStore(project.tree, pool))
    return build_graph(program, level, kinds, settings[options.EXTERNAL])
