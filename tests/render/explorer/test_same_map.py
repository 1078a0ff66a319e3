"""The explorer's top boxes against the SVG of `--level component`, in Chromium.

Set GODEPS_TEST_PROJECTS to folders, separated as in PATH, to compare them on more projects.
"""

import json
import os
import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.explorer import RELAY
from tests.support.maps import DrawnMap
from tests.support.repos import godeps_in
from tests.support.trees import write_tree

MORE = [path for path in os.environ.get("GODEPS_TEST_PROJECTS", "").split(os.pathsep) if path]
LAYERS = """
[[rule]]
name = "order"
layers = ["cmd", "web", "net", "engine"]
"""
DATABASE = {
    "godeps.toml": RELAY["godeps.toml"] + 'sql = ["database/sql"]\n',
    "tsdb/sql.go": 'package tsdb\n\nimport _ "database/sql"\nimport _ "x.io/driver"\n',
}


def rows_of(tops):
    rows = defaultdict(set)
    for name, top in tops.items():
        rows[top].add(name)
    return [rows[top] for top in sorted(rows)]


def assert_same_map(explore, folder, scratch, *flags, level="type"):
    for name, its_level in {
        "map.svg": "component",
        "map.json": "component",
        "page.html": level,
    }.items():
        options = ["--level", its_level, "--members", "none", "-o", str(scratch / name)]
        done = godeps_in(folder, "graph", *flags, *options)
        assert done.code == 0, done.err
    drawn = DrawnMap((scratch / "map.svg").read_text("utf-8"))
    components = json.loads((scratch / "map.json").read_text("utf-8"))
    weights = {(edge["source"], edge["target"]): edge["weight"] for edge in components["edges"]}
    upward = {pair: weights[pair] for pair in drawn.edges_with("data-upward")}
    debts = Counter()
    for (source, _), weight in upward.items():
        debts[source] += weight

    ui = explore(scratch / "page.html", "#view=map")
    shown = ui.page.locator("#map .box").evaluate_all(
        """all => all.map(box => [
            box.querySelector(".name").textContent,
            box.offsetTop,
            box.querySelector(".note")?.textContent ?? "",
        ])"""
    )
    shown = [box for box in shown if box[0] != "(outside)"]
    tops = {name: box.top for name, box in drawn.boxes.items()}
    assert rows_of({name: top for name, top, _ in shown}) == rows_of(tops)
    if level != "package":
        numbers = {name: re.findall(r"\d+", note.replace(",", "")) for name, _, note in shown}
        assert numbers == {
            node["id"]: [str(count) for count in (node["size"], debts[node["id"]]) if count]
            for node in components["nodes"]
        }
    counts = ui.page.locator("#map svg text").all_text_contents()
    assert sorted(counts) == sorted(drawn.texts("edge-counts"))
    grey = drawn.edges.keys() - drawn.edges_with("display") - upward.keys()
    expect(ui.page.locator("#map .breach")).to_have_count(len(drawn.edges_with("data-breach")))
    expect(ui.page.locator("#map .downward")).to_have_count(len(grey))

    more = ui.panel.get_by_role("group", name="Upward imports").locator(".more button")
    while more.count():
        more.click()
    listed = {f"{source} → {target} {weight:,}" for (source, target), weight in upward.items()}
    assert set(ui.rows("Upward imports")) == listed
    return ui, weights


def assert_same_counts(ui, weights, names):
    for name in names:
        ui.box(name).dispatch_event("click")
        while (more := ui.panel.locator(".section[open] > ul > .more button")).count():
            more.first.dispatch_event("click")
        rows = (row.replace(" upward ", " ") for row in ui.ties("Imports"))
        assert {row for row in rows if not row.startswith("(outside)")} == {
            f"{target} {weight:,}" for (source, target), weight in weights.items() if source == name
        }


def test_gos_own_packages(explore, go, tmp_path):
    source = Path(subprocess.check_output([go, "env", "GOROOT"], text=True).strip(), "src")
    ui, weights = assert_same_map(explore, source / "go", tmp_path)
    assert ui.rows("Upward imports")
    assert_same_counts(ui, weights, [max(weights, key=weights.get)[0]])


@pytest.mark.parametrize(
    ("files", "level"),
    [
        ({"godeps.toml": RELAY["godeps.toml"] + LAYERS}, "file"),
        (DATABASE, "type"),
        ({}, "package"),
    ],
    ids=["layers", "outside", "packages"],
)
def test_declared_components(explore, tmp_path, files, level):
    root = write_tree(tmp_path / "relay", RELAY | files)
    assert_same_map(explore, root, tmp_path, level=level)


if MORE:

    @pytest.mark.parametrize("folder", MORE)
    def test_more_projects(explore, tmp_path, folder):
        ui, weights = assert_same_map(explore, folder, tmp_path)
        assert_same_counts(ui, weights, sorted({source for source, _ in weights}))
