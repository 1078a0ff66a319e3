"""Class diagrams that `godeps docs` keeps, in blocks and in files."""

import pytest

from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, write_tree

SOURCE = "package m\n\ntype Cart struct{ Items []Item; secret int }\n\ntype Item int\n"


def declare(folder, flags):
    page = f"# Cart\n\n<!-- godeps: --focus Cart --members exported {flags} -->\n<!-- /godeps -->\n"
    write_tree(folder, {"go.mod": GO_MOD, "a.go": SOURCE, "README.md": page})
    assert godeps_in(folder, "docs").code == 0


def is_stale(folder, files):
    write_tree(folder, files)
    return {0: False, 1: True}[godeps_in(folder, "docs", "--check").code]


@pytest.mark.parametrize(
    ("flags", "file", "start"),
    [
        ("", "README.md", "classDiagram"),
        ("--format plantuml", "README.md", "```plantuml\n@startuml"),
        ("--format dot", "README.md", "```dot\ndigraph"),
        ("-o cart.puml", "cart.puml", "@startuml"),
        ("-o cart.svg", "cart.svg", "<svg"),
    ],
)
def test_a_changed_member_makes_it_stale_and_a_moved_line_does_not(tmp_path, flags, file, start):
    declare(tmp_path, flags)
    drawn = (tmp_path / file).read_text(encoding="utf-8")
    assert start in drawn
    assert "secret" not in drawn
    assert not is_stale(tmp_path, {"a.go": SOURCE.replace("\n\n", "\n\n\n// A comment.\n")})
    assert not is_stale(tmp_path, {"a.go": SOURCE.replace("secret", "other")})
    assert is_stale(tmp_path, {file: drawn.replace("Items ", "Edited ")})
    assert is_stale(tmp_path, {file: drawn, "a.go": SOURCE.replace("Items", "Lines")})
    assert godeps_in(tmp_path, "docs").code == 0
    redrawn = (tmp_path / file).read_text(encoding="utf-8")
    assert (redrawn.count(start), "Lines" in redrawn, "Items" in redrawn) == (1, True, False)
    assert not is_stale(tmp_path, {})


def test_the_stamp_of_plantuml_is_a_comment_within_the_diagram(tmp_path):
    declare(tmp_path, "-o cart.puml")
    *_, stamp, end = (tmp_path / "cart.puml").read_text(encoding="utf-8").splitlines()
    assert (stamp[:16], end) == ("' godeps-stamp: ", "@enduml")


@pytest.mark.parametrize("links", ["", "--source-url https://example.com"])
def test_a_method_in_another_file_matters_only_to_links(tmp_path, links):
    method = "package m\n\nfunc (Cart) Add() {}\n"
    write_tree(tmp_path, {"b.go": method})
    declare(tmp_path, f"-o cart.svg {links}")
    assert is_stale(tmp_path, {"b.go": "package m\n", "c.go": method}) == bool(links)


def test_the_title_and_the_alt_text_name_the_focus(tmp_path):
    declare(tmp_path, "-o cart.svg")
    assert "![Class diagram of Cart](cart.svg)" in (tmp_path / "README.md").read_text()
    assert ">m.Cart</text>" in (tmp_path / "cart.svg").read_text(encoding="utf-8")
