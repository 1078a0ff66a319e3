import pytest

from tests.fuzz.targets import TARGETS

FINDS = [
    ("baseline", b"godeps baseline 1\nlevels typo\nedges declared"),
    ("config", b'[components]\na = "' + b"*" * 120 + b'm/b.T"'),
    ("config", b'[components]\na = "#*****/db"'),
    ("git-index", b""),
    ("reformatted", b"<![ [1]}"),
]


@pytest.mark.parametrize(("target", "data"), FINDS)
def test_what_the_fuzzer_found(target, data):
    TARGETS[target].check(data)


@pytest.mark.parametrize("target", TARGETS)
def test_each_target_passes_on_its_seeds(target):
    seeds = TARGETS[target].seeds()
    assert seeds
    for seed in seeds:
        TARGETS[target].check(seed)
