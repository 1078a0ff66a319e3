"""Components and selectors in `graph`, `why`, `report`, `diff`, `docs` and the Python API."""

import json
import pickle
from dataclasses import asdict

import pytest

from godeps import extract_graph, load_graph, render_graph, view_graph
from godeps.config import formats
from tests.support.repos import Repo
from tests.support.services import COMPONENTS, MODULE, SERVICE, package

LEVEL = ("--level", "component")
INFERRED = ["cmd", "entity", "log", "repo", "services", "usecase"]


@pytest.fixture
def plain(tmp_path, git):
    return Repo(tmp_path, SERVICE)


@pytest.fixture
def repo(plain):
    plain.commit({"godeps.toml": COMPONENTS})
    return plain


def answer(repo, *arguments):
    done = repo.godeps(*arguments, "--format", "json")
    assert done.code in (0, 1), done.err
    return json.loads(done.out)


def ids(graph):
    return [node["id"].removeprefix(f"{MODULE}/") for node in graph["nodes"]]


def arrows(edges):
    return " ".join(f"{edge['source']}>{edge['target']}" for edge in edges)


def test_the_graph_of_declared_components(repo):
    graph = answer(repo, "graph", *LEVEL)
    assert {n["id"]: n["size"] for n in graph["nodes"]} == {
        "adapters": 1, "app": 1, "cmd": 1, "domain": 2, "pkg/log": 1, "services": 3, "sql": 2
    }  # fmt: skip
    assert {n["kind"] for n in graph["nodes"]} == {graph["level"]} == {"component"}
    assert [n["id"] for n in graph["nodes"] if n["external"]] == ["sql"]
    assert arrows(graph["edges"]) == (
        "adapters>domain adapters>sql app>domain app>pkg/log cmd>adapters cmd>app cmd>services"
    )
    sites = [(site["file"], site["line"], site["kind"]) for site in graph["edges"][2]["sites"]]
    assert sites == [("internal/usecase/code.go", line, "import") for line in (2, 3)]
    assert "sql" not in ids(answer(repo, "graph", *LEVEL, "--external", "none"))


def test_a_part_shows_only_the_declared_components_around_it(repo):
    graph = answer(repo, "graph", *LEVEL, "internal/usecase")
    assert {node["id"]: node["external"] for node in graph["nodes"]} == {
        "app": False,
        "domain": True,
    }


def test_inference_follows_the_selection(plain):
    assert ids(answer(plain, "graph", *LEVEL)) == INFERRED
    assert ids(answer(plain, "graph", *LEVEL, "--package", "./services/pay/...")) == [
        "api",
        "store",
    ]
    assert ids(answer(plain, "graph", *LEVEL, "pkg/log")) == ["log"]


@pytest.mark.parametrize("format", formats.GRAPH)
def test_every_format_draws_components(repo, format):
    for flags in LEVEL, ("--collapse", "component"), ("--color-by", "component"):
        assert repo.godeps("graph", *flags, "--format", format, "-o", "out").code == 0
        is_named = format != "png" and (
            flags[0] != "--color-by" or format in ("svg", "html", "dot")
        )
        assert not is_named or "domain" in (repo.root / "out").read_text()
        (repo.root / "out").unlink()


@pytest.mark.parametrize("name", ["map.json", "map.svg"])
def test_a_saved_map_opens_whole(repo, name):
    repo.godeps("graph", *LEVEL, "-o", name)
    saved, source = answer(repo, "graph", name), answer(repo, "graph", *LEVEL)
    assert (saved["level"], saved["nodes"]) == ("component", source["nodes"])
    assert arrows(answer(repo, "why", "cmd", "sql", name)["chain"]) == "cmd>adapters adapters>sql"
    assert "No change" in repo.godeps("diff", name, ".").out


@pytest.mark.parametrize("level", ["type", "decl", "file", "package"])
def test_a_finer_level_collapses_to_the_same_components(repo, level):
    flags = "--level", level, "--collapse", "component", "--external", "none"
    collapsed, rolled_up = answer(repo, "graph", *flags), answer(repo, "graph", *LEVEL, *flags[4:])
    assert (ids(collapsed), arrows(collapsed["edges"])) == (
        ids(rolled_up),
        arrows(rolled_up["edges"]),
    )


def test_saved_graphs_and_the_api_infer_components(repo):
    repo.godeps("graph", "--external", "none", "-o", "types.json")
    assert ids(answer(repo, "graph", "types.json", "--collapse", "component")) == INFERRED
    assert [node.id for node in extract_graph(repo.root, level="component").nodes] == INFERRED
    for graph in load_graph(repo.root / "types.json"), extract_graph(repo.root, external="none"):
        assert [node.id for node in view_graph(graph, collapse="component").nodes] == INFERRED
        part = view_graph(graph, focus=["services"], depth=0)
        assert [node.id for node in view_graph(part, collapse="component").nodes] == ["services"]
        assert "label=services" in render_graph(graph, "dot", color_by="component")
        assert pickle.loads(pickle.dumps(part)).components == part.components
        assert json.dumps(asdict(part))


@pytest.mark.parametrize("level", ["type", "package"])
@pytest.mark.parametrize(
    ("name", "packages"),
    [
        ("domain", "internal/entity internal/entity/money"),
        ("services", "services/pay/api services/pay/store services/ship/api"),
        ("./services/*/api", "services/pay/api services/ship/api"),
        ("./services/*/...", "services/pay/api services/pay/store services/ship/api"),
        ("github.com/jackc/pgx/...", "github.com/jackc/pgx/v5"),
        ("third-party", "github.com/jackc/pgx/v5 github.com/rs/zerolog"),
        ("std", "database/sql log"),
        ("std/log", "log"),
        ("sql", "database/sql github.com/jackc/pgx/v5"),
        ("entity", "internal/entity"),
    ],
)
def test_what_a_name_selects(repo, level, name, packages):
    repo.write({"cmd/shop/log.go": 'package shop\nimport "log"\ntype L log.Logger'})
    repo.write({"internal/repo/pg/db.go": 'package pg\nimport "database/sql"\ntype D sql.DB'})
    flags = "--level", level, "--external", "all"
    focused = answer(repo, "graph", *flags, "--focus", name, "--depth", "0")["nodes"]
    assert sorted({n["package"].removeprefix(f"{MODULE}/") for n in focused}) == packages.split()
    meant = [node["id"] for node in focused]
    assert answer(repo, "why", "own", name, *flags)["targets"] == meant
    left = answer(repo, "graph", *flags, "--hide", name)["nodes"]
    assert left
    assert {node["id"] for node in left}.isdisjoint(meant)


def test_only_a_declared_component_wins_over_a_package(plain):
    def sources():
        return answer(plain, "why", "entity", "cmd", "--level", "package")["sources"]

    assert sources() == [f"{MODULE}/internal/entity"]
    plain.write({"godeps.toml": '[components]\nentity = ["./internal/entity/..."]'})
    assert sources() == [f"{MODULE}/internal/entity", f"{MODULE}/internal/entity/money"]


def test_why_tells_nothing_from_not_shown(repo):
    repo.write({"godeps.toml": COMPONENTS + 'zip = ["archive/zip"]'})
    assert repo.godeps("why", "app", "zip").code == 1
    assert repo.godeps("why", "app", "zip", *LEVEL).code == 1
    assert "--external none lacks it" in repo.godeps("why", "app", "sql", "--external", "none").err
    assert repo.godeps("why", "app", "github.com/typo/...").code == 2


def test_a_pattern_stands_for_whole_components_only(repo):
    assert answer(repo, "why", "./cmd/...", "./internal/entity/...", *LEVEL)["targets"] == [
        "domain"
    ]
    done = repo.godeps("why", "cmd", "./services/*/api", *LEVEL)
    assert "only a part of the component 'services'" in done.err


def test_the_report_keeps_components_of_one_folder_apart(repo):
    repo.write({"godeps.toml": '[components]\na = ["./cmd/...", "./pkg/..."]\nb = ["own"]'})
    report = answer(repo, "report", *LEVEL)
    assert [(p["package"], p["uses"]) for p in report["packages"]] == [("a", ["b"]), ("b", ["a"])]


def test_a_diff_shows_the_new_import_between_components(repo):
    repo.commit(package("internal/entity/money", "database/sql"))
    for sides in ["HEAD~1", "."], ["HEAD~1", "HEAD"]:
        assert arrows(answer(repo, "diff", *sides, *LEVEL)["added_edges"]) == "domain>sql"
    repo.write({"godeps.toml": COMPONENTS + 'x = ["./gone"]'})
    done = repo.godeps("diff", "HEAD~1", "HEAD", *LEVEL)
    assert (done.code, "'./gone' matches no" in done.err) == (0, True)


def test_inferred_components_do_not_shift_within_a_diff(plain):
    plain.write({f"services/pay/api/f{n}.go": "package api" for n in range(20)})
    assert "services" not in ids(answer(plain, "graph", *LEVEL))
    assert "No change" in plain.godeps("diff", "HEAD", ".", *LEVEL).out


@pytest.mark.parametrize("option", ["level", "color-by", "collapse"])
def test_a_diagram_goes_stale_with_its_components(repo, option):
    diagram = f'\n[[diagram]]\noutput = "map.svg"\n{option} = "component"'
    repo.write({"godeps.toml": COMPONENTS + diagram})
    assert (repo.godeps("docs").code, repo.godeps("docs", "--check").code) == (0, 0)
    assert "adapters" in (repo.root / "map.svg").read_text()
    repo.write({"godeps.toml": COMPONENTS + 'money = ["./internal/entity/money"]' + diagram})
    assert repo.godeps("docs", "--check").code == 1


def test_an_absent_package_draws_no_arrow_between_modules_with_one_path(tmp_path, git):
    files = {"godeps.toml": '[components]\na = ["./a/..."]\nb = ["./b/..."]\n'}
    for folder in "ab":
        files[f"{folder}/go.mod"] = "module example.com/tool\n"
        files[f"{folder}/main.go"] = 'package main\nimport _ "example.com/tool/generated"\n'
    graph = answer(Repo(tmp_path, files), "graph", *LEVEL)
    assert [(node["id"], node["size"]) for node in graph["nodes"]] == [("a", 1), ("b", 1)]
    assert not graph["edges"]
