import pytest

from godeps.golang.scan.file import read_facts
from godeps.golang.syntax.outline import outline
from tests.fuzz.targets import TARGETS

FINDS = [
    ("baseline", b"godeps baseline 1\nlevels typo\nedges declared"),
    ("config", b'[components]\na = "' + b"*" * 120 + b'm/b.T"'),
    ("config", b'[components]\na = "#*****/db"'),
    ("git-index", b""),
    ("go-details", b"package)safe\ntype (\n\t`` */\n~)"),
    ("reformatted", b"<![ [1]}"),
]


@pytest.mark.parametrize(("target", "data"), FINDS)
def test_what_the_fuzzer_found(target, data):
    TARGETS[target].check(data)


@pytest.mark.parametrize("keyword", [b"type", b"var", b"const"])
def test_a_declaration_of_which_nothing_parses_is_a_problem(keyword):
    source = b"package p\n%b (\n`` `` `` ~)" % keyword
    assert read_facts(source).problems or outline(source).problems
    TARGETS["go"].check(source)


@pytest.mark.parametrize("target", TARGETS)
def test_each_target_passes_on_its_seeds(target):
    seeds = TARGETS[target].seeds()
    assert seeds
    for seed in seeds:
        TARGETS[target].check(seed)
