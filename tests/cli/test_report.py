import json
import random

import pytest

from tests.support.graphs import run
from tests.support.repos import godeps_in, types
from tests.support.sketches import random_pairs
from tests.support.trees import FIXTURE, GO_MOD, write_tree


def report(root, source, *flags):
    write_tree(root, {"go.mod": GO_MOD, "a.go": source})
    done = godeps_in(root, "report", *flags)
    assert done.code == 0
    return json.loads(done.out) if "json" in flags else done.out


def test_a_tangle_comes_first_with_its_cure(tmp_path):
    assert report(tmp_path, types("A>B B>A B>C C>A")).startswith(
        "3 types in 1 package, 4 references, 1 tangle\n\n"
        "Tangles: 3 types lie on cycles\n\n"
        "  3 types in example.com/m\n"
        "    A, B, C\n"
        "    To untie it, remove 1 of its 4 references (touching about 1 line of the package):\n"
        "      a.go:2  A -> B  field toB  alone frees 3\n"
    )


@pytest.mark.parametrize("seed", range(8))
def test_deleting_the_lines_that_it_names_leaves_no_tangle(tmp_path, seed):
    source = types(
        " ".join(f"{a[2:]}>{b[2:]}" for a, b in random_pairs(random.Random(seed), 30, 70))
    )
    lines = source.replace("{ ", "{\n").replace("; ", "\n").replace(" }", "\n}").splitlines()
    tangles = report(tmp_path, "\n".join(lines), "--format", "json")["tangles"]
    named = {site["line"] for t in tangles for cut in t["cut"] for site in cut["edge"]["sites"]}
    assert 0 < len(named) < 20
    rest = [line for number, line in enumerate(lines, 1) if number not in named]
    assert report(tmp_path, "\n".join(rest), "--format", "json")["tangles"] == []


def test_text_is_short_and_json_whole(tmp_path):
    source = types(" ".join(f"A{n}>B{n} B{n}>A{n}" for n in range(200)))
    assert len(report(tmp_path, source).splitlines()) < 60
    assert "... and 198 more" in report(tmp_path, source, "--top", "2")
    assert len(report(tmp_path, source, "--top", "2", "--format", "json")["tangles"]) == 200


def test_implementers_are_listed_and_are_no_dependency(tmp_path):
    source = "package m\ntype I interface{ Self() *T }\ntype T struct{}\nfunc (T) Self() *T\n"
    flags = "--edges", "declared,implements"
    found = report(tmp_path, source, *flags, "--format", "json")
    assert found["interfaces"] == [{"id": "example.com/m.I", "implementers": ["example.com/m.T"]}]
    assert (found["edges"], found["tangles"]) == (1, [])
    assert report(tmp_path, source, *flags).endswith("1  m.I        m.T\n")


def test_a_stray_is_shown_with_its_evidence(tmp_path):
    users = "".join(f"type {name} struct{{ odd m.Odd }}\n" for name in "XYZ")
    write_tree(tmp_path, {"q/q.go": f'package q\nimport "example.com/m"\n{users}'})
    text = report(tmp_path, types("A>B Odd"))
    assert "  m.Odd: used only by q\n    q/q.go:3  q.X -> m.Odd  field odd\n" in text


@pytest.mark.parametrize(
    ("function", "is_stray"),
    [("func F(m.Odd) {}", False), ("func F() { m.NewOdd() }", False), ("func F(m.A) {}", True)],
)
def test_a_type_that_a_function_of_a_third_package_uses_is_no_stray(tmp_path, function, is_stray):
    users = "".join(f"type {name} struct{{ odd m.Odd }}\n" for name in "XYZ")
    files = {"q/q.go": users, "r/r.go": function}
    write_tree(tmp_path, {p: f'package {p[0]}\nimport "example.com/m"\n{files[p]}' for p in files})
    source = types("A>B Odd") + "func NewOdd() Odd { return Odd{} }\n"
    assert bool(report(tmp_path, source, "--format", "json")["strays"]) == is_stray


@pytest.mark.parametrize("level", ["type", "decl", "file", "package", "dir", "module"])
@pytest.mark.parametrize("format", ["text", "markdown"])
def test_every_level(level, format):
    done = godeps_in(FIXTURE, "report", "--level", level, "--format", format)
    assert (done.code, done.err) == (0, "")
    assert "references" in done.out.splitlines()[0]


def test_code_with_no_type(tmp_path):
    assert report(tmp_path, "package m\n") == "0 types, 0 references, 0 tangles\n"


def test_names_stay_text_in_markdown(tmp_path):
    name = "<b>|`@x\n# y"
    nodes = [{"id": key, "name": key, "package": "p", "kind": "struct"} for key in (name, "B", "C")]
    pairs = [("B", name), ("C", name), (name, "B")]
    edges = [
        {"source": a, "target": b, "kinds": ["field"], "weight": 1, "sites": []} for a, b in pairs
    ]
    write_tree(tmp_path, {"g.json": json.dumps({"schema": 1, "nodes": nodes, "edges": edges})})
    text = godeps_in(tmp_path, "report", "g.json", "--format", "markdown").out
    assert "| `` <b>\\|`@x\\n# y `` |" in text
    assert text.count("<b>") == text.count("`@x\\n# y") > 1
    assert "\n# y" not in text


def test_the_same_bytes_under_any_hash_seed(tmp_path):
    pairs = random_pairs(random.Random(1), 40, 110)
    report(tmp_path, types(" ".join(f"{a[2:]}>{b[2:]}" for a, b in pairs)))
    runs = (run("report", "--format=json", cwd=tmp_path, env={"PYTHONHASHSEED": s}) for s in "12")
    first, second = (done.stdout for done in runs)
    assert first == second != ""


def test_a_major_version_does_not_stand_for_the_module(tmp_path):
    files = {
        "go.mod": "module example.com/caddy/v2\n",
        "a.go": "package caddy\ntype Context struct{}\n",
        "web/b.go": 'package web\nimport "example.com/caddy/v2"\n'
        "type A caddy.Context\ntype B caddy.Context\n",
    }
    write_tree(tmp_path, files)
    words = set(godeps_in(tmp_path, "report").out.split())
    assert {"caddy.Context", "caddy/v2", "web"} <= words
    assert not [word for word in words if word.startswith("v2")]
