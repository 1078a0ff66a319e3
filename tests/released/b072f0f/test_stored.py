"""What the release with components, rules, maps and class diagrams stored opens whole."""

import hashlib
import json
import re
import shutil
from pathlib import Path

import pytest

import godeps
from tests.support.repos import Repo

MODULE = "example.com/clinic"
EXPORTED = [
    *(f"map.{extension}" for extension in ("svg", "json", "mmd", "dot")),
    *(f"classes.{extension}" for extension in ("svg", "json", "mmd", "puml", "dot")),
]
AUDITED = ["--tags", "audit", "--platform", "linux/amd64"]
# The baseline has entries of each of these checks, and accepts none of these changes.
BREACHES = {
    "layers": ("model", f'import _ "{MODULE}/server/events"'),
    "pure-model": ("model", 'import _ "example.com/postgres"'),
    "billing-offline": ("core/billing", f'import _ "{MODULE}/server"'),
    "core-apart": ("core/mail", f'import _ "{MODULE}/core/visits"'),
    "no-driver-in-api": ("store", 'import "example.com/postgres"\nfunc Begin() postgres.Tx'),
    "model.Ward": ("model", "type Ward struct{ b *Bed }\ntype Bed struct{ w *Ward }"),
}


@pytest.fixture(scope="session")
def released():
    return Path(__file__).parent / "testdata"


@pytest.fixture
def initialised(released, tmp_path, git):
    repo = Repo(shutil.copytree(released / "initialised", tmp_path / "initialised"))
    repo.git("init", "--quiet")
    repo.commit()
    return repo


def assert_passes(repo, *arguments):
    done = repo.godeps(*arguments)
    assert done.code == 0, done.out + done.err
    return done


def comments(repo):
    """Return the comments of the baseline, apart from the heading that godeps wrote."""
    found = re.findall(r"#.*", (repo.root / "godeps.baseline").read_text())
    return {comment for comment in found if "`godeps check`" not in comment}


def test_the_data_is_as_it_was_released(released):
    digest = hashlib.sha256()
    files = filter(Path.is_file, released.rglob("[!.]*.*"))
    for name in sorted(path.relative_to(released).as_posix() for path in files):
        digest.update(name.encode() + (released / name).read_bytes())
    assert digest.hexdigest()[:16] == "883d6994adde4609", "see tests/released/README.md"


@pytest.mark.parametrize("flags", [[], AUDITED, ["--platform", "windows/amd64"]])
def test_the_baseline_accepts_the_project(repo, flags):
    assert_passes(repo, "check", *flags)
    assert_passes(repo, "check", "--against", "HEAD", *flags)


@pytest.mark.parametrize("command", ["baseline", "baseline --accept-new"])
def test_a_rewritten_baseline_keeps_every_comment_and_accepts_every_build(repo, command):
    before = comments(repo)
    assert len(before) == 13
    assert_passes(repo, *command.split())
    assert [comment for comment in before if not any(comment in c for c in comments(repo))] == []
    assert_passes(repo, "check", "--strict")
    assert_passes(repo, "check", *AUDITED)


@pytest.mark.parametrize("is_rewritten", [False, True])
@pytest.mark.parametrize("name", BREACHES)
def test_every_rule_is_still_enforced(repo, name, is_rewritten):
    if is_rewritten:
        assert_passes(repo, "baseline")
    folder, source = BREACHES[name]
    repo.write({f"{folder}/new.go": f"package {folder.rpartition('/')[2]}\n{source}\n"})
    done = repo.godeps("check")
    assert (done.code, name in done.out) == (1, True)


def test_what_init_wrote_passes_as_it_is_and_with_its_rules(initialised):
    done = initialised.godeps("check")
    assert (done.code, done.out.count("on windows/amd64")) == (1, done.out.count("A new"))
    assert "is then the upgrade step" in " ".join(done.out.split())
    assert_passes(initialised, "check", "--platform", "linux/amd64", "--strict")
    for command in ("docs --check", "baseline --accept-new", "check --strict", "docs --check"):
        assert_passes(initialised, *command.split())
    config = initialised.root / "godeps.toml"
    text, count = re.subn(r"(?m)^# (?=\[\[rule|[a-z]+ = )", "", config.read_text())
    assert count == 14
    config.write_text(text)
    assert_passes(initialised, "check")


@pytest.mark.parametrize("command", ["docs --check", "docs"])
def test_every_diagram_is_up_to_date(repo, command):
    assert "11 diagrams" in assert_passes(repo, *command.split()).err
    assert repo.git("status", "--porcelain").stdout == ""


def test_every_diagram_follows_the_code(repo):
    stored = list(repo.root.glob("docs/*"))
    before = [path.read_bytes() for path in stored]
    repo.write(
        {
            "model/ward.go": f'package model\nimport "{MODULE}/wards"\n'
            "func (Patient) Ward() wards.Ward\n",
            "wards/wards.go": "package wards\ntype Ward int\n",
            "server/wards.go": "package server\nfunc (Server) Ward() string\n",
            "cmd/clinic/ward.go": f'package main\nimport _ "{MODULE}/model"\n',
        }
    )
    assert len(repo.godeps("docs", "--check").out.splitlines()) == 11
    assert_passes(repo, "docs")
    assert [p.name for p, old in zip(stored, before, strict=True) if p.read_bytes() == old] == []
    assert_passes(repo, "docs", "--check")
    page = (repo.root / "README.md").read_text()
    assert [page.count(part) for part in ("```mermaid", "```plantuml", "folders.svg)")] == [2, 1, 1]


def assert_holds(value, saved):
    """Compare a loaded value with its JSON, to which a later release may add."""
    if isinstance(saved, dict):
        for key, item in saved.items():
            if key != "community":
                assert_holds(getattr(value, key), item)
    elif isinstance(saved, list):
        for pair in zip(value, saved, strict=True):
            assert_holds(*pair)
    else:
        assert value == saved or (value, saved) == (0, None)  # A site with no line has 0.


PICTURES = {
    "exported/map.svg": "exported/map.json",
    "exported/classes.svg": "exported/classes.json",
    "project/docs/map.svg": "project/docs/components.json",
    "project/docs/classes.svg": "project/docs/classes.json",
}


@pytest.mark.parametrize("name", PICTURES.values())
def test_json_opens_whole(released, name):
    saved = json.loads((released / name).read_text())
    parts = {key: saved[key] for key in ("level", "nodes", "edges", "diagnostics")}
    assert saved["edges"]
    assert_holds(godeps.load_graph(released / name), parts)


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_opens_with_the_graph_of_its_json(released, name):
    def content(graph):
        nodes = [(n.id, n.name, n.kind, n.external, n.file, n.size) for n in graph.nodes]
        return graph.level, nodes, [(e.source, e.target, e.kinds, e.weight) for e in graph.edges]

    picture, data = (godeps.load_graph(released / file) for file in (name, PICTURES[name]))
    assert content(picture) == content(data)


@pytest.mark.parametrize("name", EXPORTED)
def test_an_exported_file_is_known_as_godeps_own(released, repo, name):
    shutil.copy(released / "exported" / name, repo.root)
    repo.write({"godeps.toml": f'[[diagram]]\noutput = "{name}"\n'})
    assert_passes(repo, "docs")
    assert (repo.root / name).read_bytes() != (released / "exported" / name).read_bytes()
