"""Explorers that `godeps docs` keeps."""

import pytest

from tests.support.explorer import RELAY
from tests.support.repos import godeps_in
from tests.support.trees import write_tree

TEMPLATE = "template/template.go"
CONFIG = RELAY["godeps.toml"] + '\n[[diagram]]\noutput = "page.html"\nmembers = "all"\n'


@pytest.fixture
def root(tmp_path):
    write_tree(tmp_path, RELAY | {"godeps.toml": CONFIG, "tsdb/chunks.go": "package tsdb\n"})
    assert godeps_in(tmp_path, "docs").code == 0
    return tmp_path


def test_a_new_import_makes_a_page_stale(root):
    write_tree(root, {"version/more.go": 'package version\n\nimport _ "r.io/relay/derp"\n'})
    assert godeps_in(root, "docs", "--check").code == 1


def test_moving_an_import_and_calling_a_method_change_no_page(root):
    before = (root / "page.html").read_bytes()
    edits = {
        TEMPLATE: "\n\n" + RELAY[TEMPLATE],
        "labels/labels.go": "\n"
        + RELAY["labels/labels.go"].replace("return b", "return b.Clone()"),
    }
    write_tree(root, edits)
    assert godeps_in(root, "docs", "--check").code == 0
    assert godeps_in(root, "docs", "--fresh").code == 0
    assert (root / "page.html").read_bytes() == before
