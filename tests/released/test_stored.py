"""What the release stored opens whole, and is still up to date."""

import hashlib
import json
import re
import shutil
from xml.etree import ElementTree

import pytest

import godeps

NODE_FIELDS = "id name package package_name kind external generated file size".split()
SITE_FIELDS = "file line kind member".split()
DIAGNOSTIC_FIELDS = "severity code message file line".split()
NEW_TYPE = {"shop/basket.go": "package shop\n\ntype Basket struct{ items []Item }\n"}


def fields(value, names):
    return {
        name: value[name] if isinstance(value, dict) else getattr(value, name) for name in names
    }


def changed_files(repo):
    return repo.git("status", "--porcelain").stdout


def test_the_data_is_as_it_was_released(released):
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(released).as_posix() for path in released.rglob("[!.]*.*")):
        digest.update(name.encode() + (released / name).read_bytes())
    assert digest.hexdigest()[:16] == "d559445f3b69fbcc", "see README.md in this folder"


@pytest.mark.parametrize(
    "name",
    [
        "exported/types.json",
        "project/docs/types.json",
        "answers/graph.json",
        "answers/graph-unread.json",
    ],
)
def test_json_opens_whole(released, name):
    saved = json.loads((released / name).read_text())
    graph = godeps.load_graph(released / name)

    def content(nodes, edges, diagnostics):
        return (
            [fields(node, [*NODE_FIELDS, "line"]) for node in nodes],
            [fields(edge, ["source", "target", "weight"]) for edge in edges],
            [fields(found, DIAGNOSTIC_FIELDS) for found in diagnostics],
        )

    assert content(graph.nodes, graph.edges, graph.diagnostics) == content(
        saved["nodes"], saved["edges"], saved["diagnostics"]
    )
    for edge, written in zip(graph.edges, saved["edges"], strict=True):
        assert list(edge.kinds) == written["kinds"]
        sites = [{**site, "line": site["line"] or 0} for site in written["sites"]]
        assert [fields(site, SITE_FIELDS) for site in edge.sites] == sites


@pytest.mark.parametrize("folder", ["exported", "project/docs"])
@pytest.mark.parametrize("name", ["types.svg", "gephi.svg", "types.pbtxt"])
def test_svg_and_graphdef_open_whole(released, folder, name):
    saved = json.loads((released / folder / "types.json").read_text())
    graph = godeps.load_graph(released / folder / name)
    names = [*NODE_FIELDS, "line"]
    assert [fields(n, names) for n in graph.nodes] == [fields(n, names) for n in saved["nodes"]]
    assert [(e.source, e.target, list(e.kinds), e.weight) for e in graph.edges] == [
        (e["source"], e["target"], e["kinds"], e["weight"]) for e in saved["edges"]
    ]


def test_a_picture_of_packages_opens_whole(released):
    graph = godeps.load_graph(released / "project/docs/packages.svg")
    shop, store, syntax = (f"example.com/market/{name}" for name in ("shop", "store", "syntax"))
    assert graph.level == "package"
    assert [node.id for node in graph.nodes] == [shop, store, syntax]
    assert [(edge.source, edge.target) for edge in graph.edges] == [(store, shop), (store, syntax)]


@pytest.mark.parametrize("command", ["docs --check", "docs"])
def test_every_diagram_is_up_to_date(repo, command):
    done = repo.godeps(*command.split())
    assert done.code == 0, done.err
    assert "16 diagrams" in done.err
    assert changed_files(repo) == ""


def test_every_diagram_follows_the_code(repo):
    stored = [repo.root / "README.md", *repo.root.glob("docs/*")]
    before = [path.read_bytes() for path in stored]
    repo.write(
        {
            "shop/tax.go": 'package shop\n\nimport "example.com/market/tax"\n\n'
            "func (Cart) Tax(Coupon) tax.Rate\nfunc (Coupon) Tax() tax.Rate\n",
            "tax/tax.go": "package tax\n\ntype Rate int\n",
            "store/bin.go": "package store\n\ntype Bin struct{ Shelf }\n\nfunc (Shelf) Bin() Bin\n",
        }
    )
    assert repo.godeps("docs", "--check").code == 1
    assert repo.godeps("docs").code == 0
    assert [p.name for p, old in zip(stored, before, strict=True) if p.read_bytes() == old] == []
    assert repo.godeps("docs", "--check").code == 0
    page = (repo.root / "README.md").read_text()
    assert (page.count("```mermaid"), page.count("```dot"), page.count("](docs/shop.svg)")) == (
        1,
        1,
        1,
    )


def places(path):
    nodes = ElementTree.parse(path).find(".//*[@id='nodes']")
    return {node.get("class"): (node.get("cx"), node.get("cy")) for node in nodes}


@pytest.mark.parametrize("name", ["types.svg", "gephi.svg"])
def test_nodes_keep_their_places_when_a_picture_is_refreshed(repo, name):
    picture = repo.root / "docs" / name
    before = places(picture)
    repo.write(NEW_TYPE)
    assert repo.godeps("docs").code == 0
    assert before.items() < places(picture).items()
    assert repo.godeps("docs", "--fresh").code == 0
    assert not before.items() < places(picture).items()


def assert_is_replaced(repo, name):
    repo.write({"godeps.toml": f'[[diagram]]\noutput = "{name}"\n'})
    before = (repo.root / name).read_bytes()
    done = repo.godeps("docs")
    assert done.code == 0, done.err
    assert (repo.root / name).read_bytes() != before


@pytest.mark.parametrize(
    "name",
    [
        "gephi.svg",
        "price.png",
        *(f"types.{e}" for e in "svg json pbtxt dot gexf graphml mmd".split()),
    ],
)
def test_an_exported_file_is_known_as_godeps_own(released, repo, name):
    shutil.copy(released / "exported" / name, repo.root)
    repo.write(NEW_TYPE)
    assert_is_replaced(repo, name)


def test_a_page_without_its_stamp_is_known_as_godeps_own(repo):
    """A page is large, so the declared one without its stamp stands in for an exported one."""
    page, count = re.subn(
        rb"<!-- godeps-stamp.*", b"", (repo.root / "docs/types.html").read_bytes()
    )
    assert count == 1
    (repo.root / "types.html").write_bytes(page)
    assert_is_replaced(repo, "types.html")


def test_the_baseline_accepts_every_entry(repo):
    done = repo.godeps("check", "--strict", "--format", "json")
    assert done.code == 0, done.err
    # The file has eight entries, and godeps.toml allows two more edges.
    assert fields(json.loads(done.out), ["accepted", "stale"]) == {"accepted": 10, "stale": []}


@pytest.mark.parametrize("command", ["baseline", "baseline --accept-new"])
def test_an_upgrade_changes_only_the_baselines_format(repo, command):
    before = (repo.root / "godeps.baseline").read_text()
    assert repo.godeps(*command.split()).code == 0
    assert (repo.root / "godeps.baseline").read_text() == before.replace("line 1\n", "line 2\n")


def test_the_baseline_keeps_its_comments_and_builds_when_it_is_rewritten(repo):
    baseline, source = repo.root / "godeps.baseline", repo.root / "shop/cart.go"
    settings, entries = baseline.read_text().split("\n\n")
    source.write_text(source.read_text().replace("Item", "ItemLine"))
    assert repo.godeps("baseline").code == 0
    new_settings, new_entries = baseline.read_text().split("\n\n")
    assert set(new_settings.splitlines()) >= set(settings.splitlines()[1:])
    assert new_entries == entries.replace("shop.Item", "shop.ItemLine")
