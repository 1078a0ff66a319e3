"""A question about one declaration agrees with the whole analysis, and reads little."""

from pathlib import Path

import pytest

from godeps.config.invocation import invoke
from godeps.extract import Extractor
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sources import key_of
from godeps.golang.liveness.backward import BackwardSearch
from godeps.golang.liveness.chains import verdict
from godeps.golang.types.model import Symbol, deep_recursion
from godeps.unused_code import UnusedCode, why_live
from tests.support.trees import unpack_case


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    unpack_case(Path(__file__).with_name("rules.txtar"), root := tmp_path_factory.mktemp("rules"))
    project, _, settings = invoke("show", [str(root)], {})
    return project, settings


def ask(project, name, may_read_all=True):
    (program,) = Extractor(project[1]).programs(*project)
    path, *parts = name.split(".")
    package = next(p for p in program.packages if p.path == f"example.com/m/{path}")
    checked = CheckedProgram(program)
    found = why_live(checked, project[1], Symbol(key_of(package), *parts), may_read_all)
    return found, checked


@pytest.mark.parametrize(
    ("name", "state", "chain"),
    [
        ("api.Client.Do", "live", "Client is public API; Client.Do is public API"),
        ("api.result.Value", "live",
         "Get is public API; result is public API; result.Value is public API"),
        ("names.forInit", "live", "init@main.go runs when its package is linked; forInit"),
        ("interfaces.db.Get", "live", "main starts a program; Reader.Get; db.Get implements it"),
        ("tested.indirect", "tests-only", "TestIt is a test; forTests; indirect"),
        ("names.helper", "unused", ""),
        ("absent.reply", "possible",
         "main starts a program; Service.Handle is in reach of reflection or absent code; reply"),
    ],
)  # fmt: skip
def test_the_chain(project, name, state, chain):
    found, _ = ask(project, name)
    steps = (f"{step.id.partition('/m/')[2].partition('.')[2]} {step.how}" for step in found.chain)
    assert (found.state, "; ".join(step.strip() for step in steps)) == (state, chain)


def test_a_root_needs_only_its_own_package_and_a_dead_function_not_the_whole(project):
    _, checked = ask(project, "unexport/open.Public")
    assert len(checked.checker.loaded()) == 1
    assert ask(project, "tested.forHelper", may_read_all=False)[0].state == "unused"
    assert ask(project, "interfaces.db.Delete", may_read_all=False)[0] is None


def test_whatever_a_short_search_settles_agrees_with_the_whole(project):
    code = UnusedCode(*project, Extractor(project[1]))
    whole, checked, settled = code.liveness, CheckedProgram(code.program), []
    for fact, found in whole.by_fact.items():
        if found.file.selected and "@" not in found.name and "_" not in found.name:
            symbol = Symbol(key_of(found.package), *found.name.split("."))
            with deep_recursion():
                short = BackwardSearch(checked, code.public, symbol).thorough()
            expected = verdict(fact, whole.search, whole.by_fact, project[0]).state
            assert not short or short.state == expected, found.id
            settled += [short.state] if short else []
    assert len(settled) > 0.7 * len(whole.by_fact)
    assert {"live", "unused", "tests-only"} <= set(settled)
