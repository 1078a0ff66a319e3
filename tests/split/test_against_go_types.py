"""A plan for a package of Go's own source, judged by the references that go/types finds."""

import json
import shutil
from pathlib import Path

from tests.support.graphs import run
from tests.support.oracle import build_tool, read_truth, run_go
from tests.support.trees import GO_MOD, write_tree


def test_a_plan_for_encoding_xml_has_no_cycle(go, tmp_path):
    source = Path(run_go(go, "env", "GOROOT").strip(), "src", "encoding", "xml")
    copy = write_tree(tmp_path / "xml", {"go.mod": GO_MOD})
    for file in source.glob("*.go"):
        shutil.copyfile(file, copy / file.name)
    typegraph = build_tool(go, "typegraph", tmp_path)
    truth = read_truth(typegraph, copy, "-level", "decl")

    parts = json.loads(run("split", ".", "--format", "json", cwd=copy).stdout)["parts"]

    placed = [(f"example.com/m.{m}", layer) for layer, p in enumerate(parts) for m in p["members"]]
    assert sorted(name for name, _ in placed) == sorted(node["id"] for node in truth["nodes"])
    assert 3 <= len(parts) <= 15
    assert max(len(part["members"]) for part in parts) <= 0.6 * len(placed)
    layer = dict(placed)
    inner = [(edge["source"], edge["target"]) for edge in truth["edges"] if edge["target"] in layer]
    assert len(inner) > len(placed)
    assert [(source, target) for source, target in inner if layer[source] < layer[target]] == []

    crossing = set()
    for edge in read_truth(typegraph, copy, "-level", "symbol")["edges"]:
        source, target = (edge[end].removeprefix("example.com/m.") for end in ("source", "target"))
        owner, _, member = target.partition(".")
        is_use = any(site["kind"] in ("call", "read", "write") for site in edge["sites"])
        if is_use and target != edge["target"] and member[:1].islower():
            user = source if "@" in source else source.partition(".")[0]
            if layer[f"example.com/m.{user}"] != layer[f"example.com/m.{owner}"]:
                crossing.add((owner, member))
    listed = [found for part in parts for found in part["member_exports"]]
    assert all(found["certain"] for found in listed)
    assert crossing
    # A literal without keys uses fields too, which go/types does not count.
    assert crossing <= {(found["owner"], found["name"]) for found in listed}
