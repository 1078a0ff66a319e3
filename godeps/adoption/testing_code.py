"""Finds the packages that exist for tests, so that a rule can keep them out of production code."""

import re
from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase

from godeps.adoption.project_folders import ProjectFolders, is_in

_SURELY_FOR_TESTS = re.compile(r"test[-_]?(util|helper|kit|support|fixture)s?|mocks?")
_PERHAPS_FOR_TESTS = re.compile(
    r"test\w*|(?!(la|con|at|pro)test)\w+test(s|ing|utils?)?|\w*(mock|fake|fixture)s?"
)
_USUAL_NAMES = ("mocks", "testutil")
_FREE_NAMES = ("test*", "*test", "*mock*", "*fake*", "*fixture*")
"""The rule does not bind folders with such names, so that adding a new helper passes."""
_FRAMEWORKS = (
    "github.com/frankban/quicktest", "github.com/golang/mock", "github.com/onsi/ginkgo",
    "github.com/onsi/gomega", "github.com/stretchr/testify", "go.uber.org/mock", "gotest.tools",
)  # fmt: skip


def lists_against_test_helpers(
    project: ProjectFolders, side_code: Collection[str]
) -> dict[str, Sequence[str]]:
    """Return the `from` and `deny` of the rule, or nothing if the project has nothing to ban."""
    required = (path for path in project.index.modules if is_in(path, _FRAMEWORKS))
    frameworks = sorted(set(map(project.module_pattern, required)))
    found = names_of_test_helpers(project, side_code)
    if not (found or frameworks):
        return {}
    helpers = project.folders_in(found)
    outermost = {top.rpartition("/")[2] for top in project.trees_named(found)}
    # Tools, examples and programs that are named for tests may use the helpers.
    others = project.folders_in(_likely_names(project)).union(side_code)
    testing = project.importing(("testing", *_FRAMEWORKS))
    users = {f for f in others if f in testing or not helpers.isdisjoint(project.imported_by([f]))}
    return {
        "from": ["own", *(f"!{selector}" for selector in _free(project, helpers | users))],
        "deny": ["testing", *frameworks, *_banned(project, {*outermost, *_USUAL_NAMES})],
    }


def names_of_test_helpers(project: ProjectFolders, side_code: Collection[str]) -> list[str]:
    """Return the names of the folders that hold helpers for tests."""
    names = _likely_names(project)
    likely = project.folders_in(names) & project.importable
    testing = project.importing(("testing", *_FRAMEWORKS))
    used = project.imported_by(project.folders.keys() - side_code - likely)

    def is_helper(name: str) -> bool:
        """A name such as `speedtest` needs more evidence than one such as `testutil`."""
        tree = project.folders_in([name]) & project.importable
        has_evidence = used.isdisjoint(tree) or not testing.isdisjoint(tree)
        return bool(tree and (has_evidence or _SURELY_FOR_TESTS.fullmatch(name)))

    return list(filter(is_helper, names))


def _likely_names(project: ProjectFolders) -> set[str]:
    names = {name for folder in project.folders for name in folder.split("/")}
    return set(filter(_PERHAPS_FOR_TESTS.fullmatch, names))


def _free(project: ProjectFolders, folders: set[str]) -> list[str]:
    globs = [glob for glob in _FREE_NAMES if not _has_element(_own_modules(project), glob)]
    left = (f for f in folders if not any(_has_element([f], glob) for glob in globs))
    return [*(f"**/{glob}/**" for glob in globs), *project.selectors(left)]


def _banned(project: ProjectFolders, names: set[str]) -> list[str]:
    """Ban each name wherever it stands, which outlasts today's folders, unless others have it."""
    paths = set(_own_modules(project)).union(*project.outside.values())
    taken = [name for name in names if _has_element(paths, name)]
    anywhere = (f"**/{name}/**" for name in sorted(names.difference(taken)))
    return [*anywhere, *project.selectors(project.folders_in(taken))]


def _own_modules(project: ProjectFolders) -> list[str]:
    return [path for path, folder in project.index.modules.items() if folder is not None]


def _has_element(paths: Collection[str], glob: str) -> bool:
    return any(fnmatchcase(element, glob) for path in paths for element in path.split("/"))
