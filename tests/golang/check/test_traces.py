"""Skipping statements must not change what is found at the spots."""

import re

from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.traces import Tracer
from godeps.golang.types.model import deep_recursion
from godeps.sources.project import open_project
from tests.support.bodies import generate_bodies
from tests.support.declarations import program_in
from tests.support.trees import write_tree


def selected(traced, name):
    selections = traced.trace.selections
    return [(found.member.place, line) for found, line in selections if found.member.name == name]


def test_a_partial_trace_has_every_use_of_its_name(tmp_path):
    tree = write_tree(tmp_path, generate_bodies(range(10), with_chains=True))
    checked = CheckedProgram(program := program_in(open_project([tree])))
    whole, partial = Tracer(checked.checker), Tracer(checked.checker)
    compared = shorter = 0
    with deep_recursion():
        for package, source in program.selected_files():
            file = checked.checker.files(checked.sources.add(package))[source.path]
            for declared, _ in file.declarations:
                expected = whole.whole(file, declared)
                for name in {found.member.name for found, _ in expected.trace.selections}:

                    def find(code, name=name):
                        return [match.start() for match in re.finditer(name.encode(), code)]

                    found = partial.around(file, declared, find)
                    assert selected(found, name) == selected(expected, name)
                    compared += 1
                    shorter += len(found.uses) < len(expected.uses)
    assert compared > 50
    assert shorter
