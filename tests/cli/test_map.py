"""The map in `graph`, `docs` and `report`, from Go source and a config."""

import subprocess

import pytest

from godeps import extract_graph, render_graph
from tests.conftest import find_tool
from tests.support.maps import DrawnMap, box_of
from tests.support.repos import Repo


def package(name, *imported, doc=""):
    paths = (path if "." in path else f"example.com/m/{path}" for path in imported)
    return f"{doc}\npackage {name}\n" + "".join(f'import _ "{path}"\n' for path in paths)


SHOP = {
    "web/a.go": package("web", "app", "domain", doc="// Package web serves <pages>. It is old."),
    "app/a.go": package("app", "domain"),
    "app/b.go": package("app", "domain"),
    "app/jobs/a.go": package("jobs"),
    "domain/a.go": package("domain", "app/jobs", "example.org/uuid"),
}
RULES = """
[[rule]]
name = "order"
layers = ["./web/...", "./app/...", "./domain/..."]

[[rule]]
name = "pure"
from = ["./domain/..."]
only = ["own"]
"""
MARKER = "<!-- godeps: --level component -o map.svg {} -->\n<!-- /godeps -->\n"
LEVEL = ("--level", "component")


@pytest.fixture
def repo(tmp_path, git):
    return Repo(tmp_path, SHOP)


def output(repo, *arguments):
    done = repo.godeps(*arguments)
    assert done.code == 0, done.err
    return done.out


def drawn(repo, *options):
    return DrawnMap(output(repo, "graph", "--format", "svg", *options))


@pytest.mark.parametrize("level", ["component", "module", "dir", "package", "file"])
def test_the_map_is_the_default_from_packages_up(repo, level):
    svg = output(repo, "graph", "--format", "svg", "--level", level)
    assert bool(DrawnMap(svg).boxes) == (level != "file")
    assert not drawn(repo, "--level", level, "--layout", "board").boxes
    assert render_graph(extract_graph(repo.root, level=level)) == svg


def test_too_many_packages_keep_the_board(repo):
    repo.write({f"p{n}/a.go": package(f"p{n}") for n in range(60)})
    assert not drawn(repo, "--level", "package").boxes
    assert len(drawn(repo, "--level", "package", "--layout", "layers").boxes) == 65


def test_a_box_has_its_size_and_its_first_sentence(repo):
    found = drawn(repo, *LEVEL)
    assert {"2 packages", "Package web serves <pages>."} <= set(found.texts("box-notes"))
    assert found.edges_with("data-upward") == {("domain", "app")}
    assert found.texts("edge-counts") == ["1"]


@pytest.mark.parametrize(
    ("level", "prefix", "breaches"),
    [
        ("component", "", {("domain", "app")}),
        ("dir", "example.com/m/", {("domain", "app")}),
        ("package", "example.com/m/", {("domain", "app/jobs"), ("domain", "example.org/uuid")}),
    ],
)
def test_layers_are_bands_and_breaches_are_marked(repo, level, prefix, breaches):
    repo.write({"godeps.toml": RULES})
    found = drawn(repo, "--level", level)
    # A band has a title only if that is more than the name of its one box.
    assert found.texts("bands") == ([] if level == "component" else ["app"])
    for name, band in zip(["web", "app", "domain"], found.elements("bands", "rect"), strict=True):
        assert box_of(band).holds(found.boxes[prefix + name])
    marked = found.edges_with("data-breach")
    assert {tuple(end.removeprefix(prefix) for end in pair) for pair in marked} == breaches
    assert ("breaks pure" in found.texts("box-notes")) == (level != "package")


@pytest.mark.parametrize(("format", "arrow"), [("mermaid", "> "), ("dot", " -> ")])
def test_mermaid_and_dot_leave_out_implied_edges_between_components(repo, format, arrow):
    def arrows(*options):
        text = output(repo, "graph", "--format", format, "--external", "none", *options)
        return text.replace(">|", "> |").count(arrow)

    assert (arrows(*LEVEL), arrows(*LEVEL, "--all-edges"), arrows("--level", "dir")) == (3, 4, 4)


def test_graphviz_keeps_the_order(repo):
    repo.write({"godeps.toml": RULES})
    source = output(repo, "graph", "--format", "dot", *LEVEL)
    command = [find_tool("dot"), "-Tplain"]
    plain = subprocess.run(command, input=source, capture_output=True, text=True, check=True)
    rows = [line.split() for line in plain.stdout.splitlines() if line.startswith("node")]
    assert [r[1] for r in sorted(rows, key=lambda r: -float(r[3]))] == ["web", "app", "domain"]


@pytest.mark.parametrize(
    ("change", "is_stale"),
    [
        ({"app/c.go": package("app", "domain")}, False),
        ({"domain/b.go": package("domain", "app/jobs")}, True),
        ({"app/doc.go": package("app", doc="// Package app takes orders.")}, True),
        ({"godeps.toml": RULES}, True),
        (
            {"README.md": MARKER.format("--all-edges")},
            True,
        ),
        (
            {"README.md": MARKER.format("--layout board")},
            True,
        ),
    ],
)
def test_a_map_goes_stale_when_what_it_shows_changes(repo, change, is_stale):
    repo.write({"README.md": MARKER.format("")})
    output(repo, "docs")
    repo.write(change)
    checked = repo.godeps("docs", "--check")
    assert (checked.code, "map.svg" in checked.out + checked.err) == (is_stale, is_stale)


@pytest.mark.parametrize("name", ["map.svg", "map.mmd"])
def test_a_committed_board_stays_one_until_fresh(repo, name):
    def is_map():
        text = (repo.root / name).read_text()
        return 'id="boxes"' in text or "flowchart TB" in text

    config = f'[[diagram]]\noutput = "{name}"\nlevel = "package"\n'
    repo.write({"godeps.toml": config + 'layout = "board"\n'})
    output(repo, "docs")
    repo.write({"godeps.toml": config})
    output(repo, "docs", "--check")
    repo.write({"mail/a.go": package("mail", "domain")})
    output(repo, "docs")
    assert "mail" in (repo.root / name).read_text()
    assert not is_map()
    output(repo, "docs", "--fresh")
    assert is_map()
    output(repo, "docs", "--check")


def test_the_report_opens_with_the_map_in_words(repo):
    lines = [" ".join(line.split()) for line in output(repo, "report").splitlines() if line]
    assert lines[1:9] == [
        "Components: 3, with users above what they use",
        "Row Components",
        "1 web",
        "2 app",
        "3 domain",
        "Upward: 1 of the 5 imports between components",
        "domain/a.go:3 domain -> app 1 import",
        "Best move: app/jobs to domain, which removes 1 of them.",
    ]


def test_a_stale_map_names_the_new_dependency(repo):
    repo.write({"README.md": MARKER.format(""), "util/a.go": package("util")})
    output(repo, "docs")
    repo.write({"web/b.go": package("web", "util")})
    assert "map.svg: out of date: it lacks web -> util\n" in repo.godeps("docs", "--check").out


@pytest.mark.parametrize(
    ("component", "text"),
    [
        ('web = ["./web", "./domain"]', "domain, web"),
        ('app = ["./app/...", "./web"]', "app, web"),
        ('core = ["./app/...", "./domain"]', "app, domain"),
        ('ui = ["./web"]', "Package web serves &lt;pages&gt;."),
        (
            'web = { packages = ["./web"], description = "HTTP & <gRPC>" }',
            "HTTP &amp; &lt;gRPC&gt;",
        ),
    ],
)
def test_a_box_tells_the_folders_that_its_name_does_not(repo, component, text):
    repo.write({"godeps.toml": f"[components]\n{component}"})
    assert f">{text}</text>" in output(repo, "graph", "--format", "svg", *LEVEL)


def test_a_box_does_not_repeat_the_folders_in_its_name(repo):
    repo.write({f"cmd/{name}/a.go": package(name) for name in ("alias", "config")})
    repo.write({"godeps.toml": '[components]\n"cmd/alias+cmd/config" = ["./cmd/..."]'})
    svg = output(repo, "graph", "--format", "svg", *LEVEL)
    assert (">cmd/alias+cmd/config<" in svg, "alias, config" in svg) == (True, False)


def test_a_module_with_an_unrelated_path_lengthens_no_label(repo):
    repo.write({"tools/go.mod": "module tools", "tools/a.go": package("tools")})
    svg = output(repo, "graph", "--format", "svg", "--level", "package")
    assert all(f">{label}</text>" in svg for label in ("web", "app/jobs", "tools"))


def test_modules_that_share_no_path_still_have_a_title(repo):
    repo.write({"tools/go.mod": "module tools", "tools/a.go": package("tools")})
    assert "example.com/m" in drawn(repo, *LEVEL).texts("heading")
    repo.write({f"{n}/go.mod": f"module {n}" for n in "xyz"})
    repo.write({f"{n}/a.go": package(n) for n in "xyz"})
    assert "Component map" in drawn(repo, *LEVEL).texts("heading")


@pytest.mark.parametrize(
    ("files", "caption"),
    [
        ({"a": "// nolint:unused"}, None),
        ({"a": "//nolint"}, None),
        ({"a": "/* #nosec G101 */"}, None),
        ({"doc": "// +k8s:deepcopy-gen=package\n// +groupName=apps"}, None),
        ({"doc": "// nolint: all\n// Package scan reads.\n// +build linux"}, "Package scan reads."),
        ({"a": "// Code generated by x. DO NOT EDIT."}, None),
        ({"a": "// SPDX-License-Identifier: MIT"}, None),
        ({"a": "// Package other was here first."}, None),
        ({"a": "// A red-black tree.", "b": ""}, None),
        ({"a": "// A red-black tree.", "doc": "// Reads disks."}, "Reads disks."),
        ({"doc": "// Reads disks.", "z": "// Package scan reads."}, "Package scan reads."),
        ({"a": "// Package scan reads media (e.g. disks)."}, "Package scan reads media."),
    ],
)
def test_a_caption_is_a_sentence_about_the_package(tmp_path, git, files, caption):
    sources = {f"scan/{name}.go": package("scan", doc=doc) for name, doc in files.items()}
    repo = Repo(tmp_path, {**sources, "app/a.go": package("app", "scan")})
    notes = set(drawn(repo, *LEVEL).texts("box-notes"))
    assert notes - {"1 package"} == {caption} - {None}


def test_a_description_shows_in_a_crowded_row_and_makes_the_map_stale(repo):
    config = '[components]\np3 = {{ packages = ["./p3"], description = "{}" }}'
    repo.write({f"p{n}/a.go": package(f"p{n}") for n in range(14)})
    repo.write({"godeps.toml": config.format("Mail"), "README.md": MARKER.format("")})
    output(repo, "docs")
    assert ">Mail</text>" in (repo.root / "map.svg").read_text()
    repo.write({"godeps.toml": config.format("Post")})
    assert repo.godeps("docs", "--check").code == 1


@pytest.mark.parametrize("level", ["component", "package"])
@pytest.mark.parametrize("imported", [[], ["domain"], ["app"], ["web"]])
def test_what_only_tests_import_is_not_on_top(repo, level, imported):
    repo.write(
        {
            "cmd/a.go": package("main", "web"),
            "samples/a.go": package("samples", *imported),
            "web/a_test.go": package("web", "samples"),
        }
    )
    found = drawn(repo, "--level", level)
    tops = {name.rpartition("/")[2]: box.top for name, box in found.boxes.items()}
    assert tops["samples"] > tops["cmd"]
    assert all(tops["samples"] < tops[name] for name in imported)
    assert found.texts("box-notes").count("Only tests import it.") == 1


@pytest.mark.parametrize(
    ("folder", "tests", "is_helper"),
    [
        ("client", "client", False),
        ("client", "e2e", False),
        ("internal/seed", "e2e", True),
        ("e2e/cluster", "e2e", True),
    ],
)
def test_a_library_with_tests_is_no_helper(repo, folder, tests, is_helper):
    repo.write({f"{folder}/a.go": package("x"), f"{tests}/a_test.go": package("x_test", folder)})
    assert ("Only tests import it." in drawn(repo, *LEVEL).texts("box-notes")) == is_helper


def test_a_user_in_another_build_or_outside_the_selection_makes_it_no_helper(repo):
    repo.write({"app/seed/a.go": package("seed"), "app/a_test.go": package("app", "app/seed")})

    def has_helper(*options):
        return "Only tests import it." in drawn(repo, "--level", "package", *options).texts(
            "box-notes"
        )

    assert has_helper()
    repo.write({"web/a_windows.go": package("web", "app/seed")})
    assert (has_helper(), has_helper("app"), has_helper("--package", "./app/...")) == (False,) * 3


def test_the_inside_of_a_part_has_no_arrows_to_many_other_components(repo):
    names = [f"p{n}" for n in range(20)]
    repo.write({f"{name}/a.go": package(name) for name in names})
    repo.write({"app/jobs/b.go": package("jobs", *names)})
    repo.write({"godeps.toml": "[components]\n" + "".join(f'{n} = "./{n}"\n' for n in names)})
    found = drawn(repo, *LEVEL, "--package", "./app/...")
    assert found.edges_with("display") == {("jobs", name) for name in names}


SERVER = {
    "server/a.go": package("server", "server/api", "server/app"),
    "server/api/a.go": package("api", "app"),
    "server/app/a.go": package("app"),
}


@pytest.mark.parametrize(
    ("components", "selection", "boxes"),
    [
        ('server = "./server/..."', "--package ./server/...", "api server server/app"),
        ('server = "./server/..."', "server", "api server server/app"),
        ('web = "./web"', "--package ./server/...", "api server server/app"),
        ('s = "./server/..."\napp = "./app"', "--package ./server/...", "api app s/app server"),
        (
            's = "./server/..."\nrest = "./server/api"',
            "--package ./server/...",
            "rest s/app server",
        ),
        ('s = ["./server/...", "./web"]', "--package ./server/api", "api"),
        ('s = "./server/..."', "--package ./server/... --package ./web", "s web"),
        ('all = "./..."', "--package ./...", "all"),
    ],
)
def test_a_map_of_one_declared_part_shows_its_inside(repo, components, selection, boxes):
    repo.write({**SERVER, "godeps.toml": f"[components]\n{components}"})
    assert sorted(drawn(repo, *LEVEL, *selection.split()).boxes) == boxes.split()


def test_the_advised_move_removes_as_many_upward_imports_as_it_says(repo):
    repo.write({f"domain/{name}.go": package("domain", "web/events") for name in "bc"})
    repo.write({f"web/{name}.go": package("web", "domain") for name in "bcd"})
    repo.write({"web/events/a.go": package("events"), "web/x/a.go": package("x", "domain", "app")})
    report = output(repo, "report")
    assert "Upward: 3 of" in report
    assert "Best move: web/events to domain, which removes 2 of them." in report
    repo.write({"godeps.toml": '[components]\ndomain = ["./domain", "./web/events"]'})
    assert "Upward: 1 of" in output(repo, "report")
