"""An Extractor that is used more than once."""

from collections import Counter

import pytest

from godeps.config import options
from godeps.config.settings import GivenOptions, Settings
from godeps.extract import Extractor
from godeps.golang.scan import file as parse_file
from godeps.sources.folder import FolderTree
from godeps.sources.project import open_project
from tests.support.repos import types
from tests.support.trees import GO_MOD, write_tree

SETTINGS = Settings(GivenOptions({options.CACHE: False}))


@pytest.fixture
def project(tmp_path):
    files = {"go.mod": GO_MOD, "a.go": types("A"), "b.go": types("B")}
    return open_project([write_tree(tmp_path, files)])


@pytest.fixture
def reads(monkeypatch):
    counts, read = Counter(), FolderTree.read

    def counting_read(tree, path):
        counts[path.rpartition("/")[2]] += 1
        return read(tree, path)

    monkeypatch.setattr(FolderTree, "read", counting_read)
    return counts


def new_extractor(**keywords):
    return Extractor(SETTINGS, **keywords)


def test_it_sees_edited_added_and_deleted_files(project, tmp_path):
    extractor = new_extractor()

    def names():
        return {node.name for node in extractor.graph(project, SETTINGS).nodes}

    assert names() == {"A", "B"}
    write_tree(tmp_path, {"a.go": types("C")})
    assert names() == {"B", "C"}
    write_tree(tmp_path, {"d.go": types("D"), "sub/e.go": types("E")})
    assert names() == {"B", "C", "D", "E"}
    (tmp_path / "b.go").unlink()
    assert names() == {"C", "D", "E"}


def test_only_the_changed_file_is_parsed_again(project, tmp_path, monkeypatch):
    extractor = new_extractor()
    extractor.programs(project, SETTINGS)
    parsed, read = [], parse_file.read_all_facts
    monkeypatch.setattr(parse_file, "read_all_facts", lambda *a: parsed.extend(a[0]) or read(*a))
    write_tree(tmp_path, {"a.go": types("C")})
    extractor.programs(project, SETTINGS)
    assert parsed == [(tmp_path / "a.go").read_bytes()]


def test_several_platforms_read_each_file_once(project, reads):
    settings = SETTINGS.overriding({options.PLATFORM: ("linux/amd64", "windows/amd64")})
    assert len(new_extractor().programs(project, settings)) == 2
    assert reads["a.go"] == 1


def test_several_graphs_of_one_moment_read_each_file_once(project, reads):
    extractor = new_extractor(files_may_change=False)
    assert extractor.graph(project, SETTINGS) == extractor.graph(project, SETTINGS)
    assert reads["a.go"] == 1
