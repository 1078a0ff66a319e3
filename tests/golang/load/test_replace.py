"""Of several `replace` lines for one module, the one counts that the go command takes."""

import os
import random
import subprocess

import pytest

import godeps
from godeps.golang.build.gomod import highest
from tests.conftest import find_tool
from tests.support.graphs import outside
from tests.support.trees import write_tree

LIB = "x.example/lib"
# In ascending order, which is not that of their text.
VERSIONS = [
    "v0.0.0-20240101000000-abcdefabcdef",
    "v1.2.0",
    "v1.10.0-2",
    "v1.10.0-rc.2",
    "v1.10.0-rc.10",
    "v1.10.0",
    "v2.0.0+incompatible",
]
COPIES = ["one", "two", "three"]
FILES = {
    ".git/HEAD": "",
    "app/a.go": f'package app\nimport "{LIB}"\ntype A lib.L',
    **{f"{copy}/go.mod": f"module {LIB}" for copy in COPIES},
    **{f"{copy}/l.go": "package lib\ntype L int" for copy in COPIES},
}


def test_the_order_of_versions():
    for count in range(1, len(VERSIONS) + 1):
        assert highest(VERSIONS[:count]) == highest(VERSIONS[:count][::-1]) == VERSIONS[count - 1]


def random_files(chance):
    versions = chance.sample(VERSIONS[:-1], 2)

    def replaces(up):
        targets = [*(f"{up}/{copy}" for copy in COPIES), "x.example/remote v1.0.0"]
        olds = chance.sample(["", *versions], chance.randint(0, 3))
        return "".join(f"replace {LIB} {old} => {chance.choice(targets)}\n" for old in olds)

    def module(name, rest):
        return f"module {name}\ngo 1.22\nrequire {LIB} {chance.choice(versions)}\n{rest}"

    if chance.random() < 0.4:
        return {"app/go.mod": module("a.example", replaces(".."))}
    lines = chance.sample([replaces(".."), ""], 2)  # Go refuses members that disagree.
    return {
        "go.work": f"go 1.22\nuse ./app\nuse ./other\n{replaces('.')}",
        "app/go.mod": module("a.example", lines[0]),
        "other/go.mod": module("o.example", lines[1]),
    }


def test_the_folder_is_the_one_that_go_list_names(tmp_path):
    chance, go, seen = random.Random(1), find_tool("go"), set()
    for number in range(80):
        root = write_tree(tmp_path / str(number), FILES | random_files(chance))
        # The list of modules names a replacement even if it cannot be downloaded.
        listed = subprocess.run(
            [go, "list", "-m", "-e", "-f", "{{with .Replace}}{{.Path}}{{else}}none{{end}}", LIB],
            cwd=root / "app",
            env={**os.environ, "GOPROXY": "off", "GOFLAGS": "", "GOTOOLCHAIN": "local"},
            capture_output=True,
            text=True,
            check=False,
        )
        if listed.returncode:
            continue
        name = listed.stdout.strip().rpartition("/")[2]
        seen.add(name)
        (found,) = [node for node in godeps.extract_graph(root / "app").nodes if node.external]
        assert found.file == (f"{name}/l.go" if name in COPIES else None), root
    assert seen == {*COPIES, "remote", "none"}


@pytest.mark.parametrize("step", [1, -1])
def test_the_copy_that_is_in_use_keeps_the_modules_path(tmp_path, step):
    lines = [f"replace {LIB} v1.2.0 => ./one", f"replace {LIB} v1.0.0 => ./two"][::step]
    go_mod = "\n".join(["module a.example", f"require {LIB} v1.2.0", *lines])
    graph = godeps.extract_graph(write_tree(tmp_path, FILES | {"go.mod": go_mod}))
    assert [edge.target for edge in graph.edges] == [f"{LIB}.L"]
    assert [node.file for node in graph.nodes if node.package == LIB] == ["one/l.go"]
    assert not outside(graph)
