"""A short way to the checker of some Go source."""

from godeps.golang.build.selection import Selection
from godeps.golang.cache.by_content import FactsByContent
from godeps.golang.cache.by_path import FactsByPath
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.facts import Tier
from godeps.golang.load.program import Program
from godeps.sources.project import open_project
from tests.support.trees import GO_MOD, write_tree


def checked_program(root, files, cache=None, jobs=1):
    """Write the files of module example.com/m below root, and load it."""
    return CheckedProgram(load_program(write_tree(root, {"go.mod": GO_MOD, **files}), cache, jobs))


def load_program(root, cache=None, jobs=1):
    project = open_project([root])
    facts = FactsByPath(project.tree, FactsByContent(Tier.NAMES, jobs, None, cache))
    return Program(project, Selection(), facts)
