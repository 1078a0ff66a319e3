"""Loads programs with the cheapest facts, and asks tools/declarations about the same files."""

import json
import subprocess

from godeps.golang.api.edges import ApiEdges
from godeps.golang.build.selection import Pattern, Selection
from godeps.golang.cache.by_content import FactsByContent
from godeps.golang.cache.by_path import FactsByPath
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.facts import Tier
from godeps.golang.load.program import Program
from godeps.sources.project import open_project
from tests.support.trees import GO_MOD, write_tree


def load_program(root, **selection):
    return program_in(open_project([root]), **selection)


def program_in(project, packages=(), exclude=(), tests=False):
    facts = FactsByPath(project.tree, FactsByContent(Tier.NAMES, 1))
    packages, exclude = (
        tuple(Pattern(text, project.folders) for text in texts) for texts in (packages, exclude)
    )
    return Program(project, Selection(packages, exclude, tests=tests), facts)


def program_of(root, files, **selection):
    return load_program(write_tree(root, {"go.mod": GO_MOD, **files}), **selection)


def api_edges(program, packages):
    """Return all edges, as a transitive rule that protects every package gets them."""
    return ApiEdges(CheckedProgram(program), lambda _: True, lambda _: True).of(packages)


def read_declarations(tool, program, with_bodies=()):
    """Return the tool's report on each selected package and on all that those import."""
    units, pending = {}, list(program.packages)
    while pending:
        if (package := pending.pop()).path in units:
            continue
        paths = {found.path for file in package.files for found in file.facts.imports}
        imported = {path: program.imported(path, package).package for path in paths}
        pending += filter(None, imported.values())
        units[package.path] = {
            "Path": package.path,
            "Files": sorted(program.project.on_disk(file.path) for file in package.files),
            "Imports": {path: found.path for path, found in imported.items() if found},
            "Bodies": package in with_bodies,
        }
    listed = json.dumps(list(units.values()))
    return json.loads(subprocess.check_output([tool], input=listed, encoding="utf-8"))
