"""Each rule of liveness gives the class that rules.txtar marks, and what is unused can go."""

import codecs
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.oracle import build_tool, read_truth, run_go
from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, unpack_case, write_tree

RULES = Path(__file__).with_name("rules.txtar")
FOLDERS = sorted({*re.findall(r"^-- (\w+)/", RULES.read_text(), re.M)})
MARK = re.compile(r"//((?: (?:unused|tests-only|possible|unexport))+)$")
PART_OF_CMD = (
    "buildid", "internal/bio", "internal/buildid", "internal/codesign", "internal/goobj",
    "internal/hash", "internal/macho", "internal/objabi", "internal/src", "internal/sys",
)  # fmt: skip
PLATFORMS = ("linux/amd64", "windows/amd64", "darwin/arm64")


def classified(root, *flags):
    done = godeps_in(root, "unused", "--format", "json", *flags)
    assert done.code == 0, done.err
    return json.loads(done.out)["unused"]


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    unpack_case(RULES, root := tmp_path_factory.mktemp("rules"))
    return root, classified(root)


@pytest.mark.parametrize("folder", FOLDERS)
def test_the_classes_are_as_marked(rules, folder):
    root, found = rules
    marked = [
        (file.relative_to(root).as_posix(), number, name)
        for file in (root / folder).rglob("*.go")
        for number, line in enumerate(file.read_text().splitlines(), 1)
        for name in "".join(MARK.findall(line)).split()
    ]
    own = (entry for entry in found if entry["file"].startswith(f"{folder}/"))
    classes = [(entry["file"], entry["line"], entry["class"]) for entry in own]
    assert sorted(c for c in classes if c[2] != "unexport" or folder == "unexport") == sorted(
        marked
    )


def test_byte_order_marks_and_crlf_change_nothing(rules, tmp_path):
    unpack_case(RULES, tmp_path)
    for file in tmp_path.rglob("*.go"):
        file.write_bytes(codecs.BOM_UTF8 + file.read_bytes().replace(b"\n", b"\r\n"))
    assert classified(tmp_path) == rules[1]


@pytest.mark.parametrize("runs_templates", [False, True])
def test_a_template_may_call_any_method_that_its_data_leads_to(tmp_path, runs_templates):
    source = """package main
    import ("fmt"; "text/template")
    type Page struct{ Site Site }
    type Site struct{}
    func (Site) Link(Page) string { return "" }
    func render(data any) { template.New("").Execute(nil, data) }
    func main() { %s(Page{}); fmt.Print() }
    """ % ("render" if runs_templates else "fmt.Print")
    found = classified(write_tree(tmp_path, {"go.mod": GO_MOD, "main.go": source}))
    (link,) = (entry["class"] for entry in found if entry["id"].endswith(".Link"))
    assert link == ("possible" if runs_templates else "unused")


@pytest.mark.parametrize(("imported", "found"), [("plugin", "possible"), ("os", "unused")])
def test_a_program_may_be_a_plugin_if_the_project_loads_any(tmp_path, imported, found):
    files = {
        "go.mod": GO_MOD,
        "main.go": f'package main\nimport _ "{imported}"\nfunc main() {{ println() }}\nvar Own int',
        "extra/extra.go": "package main\nfunc main() { println() }\nfunc Greet() {}",
    }
    classes = {
        e["id"].rpartition(".")[2]: e["class"] for e in classified(write_tree(tmp_path, files))
    }
    assert classes == {"Own": "unused", "Greet": found}


@pytest.fixture(scope="module")
def tools(go, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tools")
    return build_tool(go, "deleteunused", folder), build_tool(go, "typegraph", folder)


def delete_unused(tools, root, *flags):
    found = [entry for entry in classified(root, *flags) if entry["class"] == "unused"]
    ids = {entry["id"] for entry in found}
    outside = [e for e in found if e["kind"] != "field" or e["id"].rpartition(".")[0] not in ids]
    answer = json.dumps({"unused": outside})
    return int(subprocess.check_output([tools[0], root], input=answer.encode()))


def type_errors(tools, root):
    flags = "--tests", "--level", "decl", "--platform"
    found = (read_truth(tools[1], root, *flags, platform)["errors"] for platform in PLATFORMS)
    # Only the first use of an absent package is an error, so its place may change.
    return [{re.sub(r":\d+:\d+", "", error) for error in errors} for errors in found]


def test_the_cases_still_compile_without_what_is_unused(tools, tmp_path):
    unpack_case(RULES, tmp_path)
    before = type_errors(tools, tmp_path)
    assert all(re.search("absent/|suites/", error) for errors in before for error in errors)
    assert delete_unused(tools, tmp_path) > 40
    assert type_errors(tools, tmp_path) == before
    assert not any(entry["class"] == "unused" for entry in classified(tmp_path))


def test_real_code_still_compiles_without_what_is_unused(go, tools, tmp_path):
    """Most of these libraries of the go command are unused, with only one of their users."""
    source = Path(run_go(go, "env", "GOROOT").strip(), "src", "cmd")
    for name in PART_OF_CMD:
        shutil.copytree(source / name, tmp_path / name, ignore=shutil.ignore_patterns("testdata"))
    write_tree(tmp_path, {"go.mod": "module cmd\n\ngo 1.26\n"})
    before = type_errors(tools, tmp_path)
    assert delete_unused(tools, tmp_path, "--public", "") > 200
    for errors, known in zip(type_errors(tools, tmp_path), before, strict=True):
        assert errors <= known
