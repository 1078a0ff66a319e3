"""The release's commands, flags, config keys, JSON keys and Python names are all still there."""

import inspect
import json
import pkgutil
import re
import shutil

import pytest

import godeps
from godeps.markdown import GodepsExtension
from tests.conftest import find_tool

COMMANDS = {
    "graph": "graph",
    "check": "check",
    "baseline": "baseline --accept-new",
    "why": "why * *",
    "report": "report",
    "diff": "diff HEAD .",
    "split": "split ./shop",
    "docs": "docs",
}
WITH_OUTPUT = ["graph", "check", "why", "report", "diff", "split"]
# Each file in answers/, with the state of the project and the command that gave it.
ANSWERS = {
    "graph": ("clean", "graph --external all --edges declared,body,implements"),
    "graph-unread": ("broken", "graph --focus Cart"),
    "check": ("changed", "check --against HEAD"),
    "why": ("clean", "why Order Price"),
    "why-all": ("clean", "why ./store ./shop --all"),
    "why-none": ("clean", "why Price Order"),
    "report": ("broken", "report --edges declared,implements"),
    "diff": ("changed", "diff HEAD ."),
    "split": ("clean", "split ./shop --apart discount,Coupon --apart discount,Receipt"),
    "split-knot": ("clean", "split ./shop --together Cart,Receipt,Price"),
}
# CHANGELOG.md has an upgrade step for each of these.
CHANGED_DEFAULTS = {("render_graph", "layout"): "None"}


def read_json(path):
    return json.loads(path.read_text())


@pytest.mark.parametrize("flag", ["--version", "--help", "-h"])
def test_the_programs_own_flags(repo, flag):
    done = repo.godeps(flag)
    assert done.code == 0
    assert "godeps" in done.out


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_takes_every_value(released, repo, command):
    if command == "graph":
        find_tool("dot")
    baseline = repo.root / "godeps.baseline"
    stored = baseline.read_bytes()
    refused = {}
    for flag in read_json(released / "flags.json")[command]:
        baseline.write_bytes(stored)
        if flag.startswith(("--level", "--edges")):
            baseline.unlink()  # The gate refuses a baseline of other levels or edges.
        output = ["-o", "picture"] if flag == "--format png" else []
        done = repo.godeps(*COMMANDS[command].split(), *flag.split(), *output)
        if done.code == 2:
            refused[flag] = done.err
    assert refused == {}


@pytest.mark.parametrize("command", WITH_OUTPUT)
def test_every_extension_chooses_its_format(released, repo, command):
    for extension, format in read_json(released / "extensions.json")[command].items():
        inferred, chosen = repo.root / f"inferred{extension}", repo.root / "chosen"
        assert repo.godeps(*COMMANDS[command].split(), "-o", inferred).code == 0
        assert repo.godeps(*COMMANDS[command].split(), "-o", chosen, "--format", format).code == 0
        assert inferred.read_bytes() == chosen.read_bytes(), extension


@pytest.mark.parametrize("command", [*WITH_OUTPUT, "docs"])
def test_every_config_key_is_taken(released, repo, command):
    shutil.copy(released / "every-key.toml", repo.root / "godeps.toml")
    done = repo.godeps(*COMMANDS[command].split())
    assert done.code == 0, done.err
    assert read_json(repo.root / f"out/{command}.json")["schema"] == 1


def keys(value, path=""):
    """Yield the path of each value, such as `.edges[].weight`, and its type unless it is null."""
    yield path
    if value is not None:
        yield f"{path}: {type(value).__name__}"
    if isinstance(value, dict):
        for key, item in value.items():
            yield from keys(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")


@pytest.mark.parametrize("name", ANSWERS)
def test_every_json_key_is_written(released, repo, name):
    state, command = ANSWERS[name]
    if state == "changed":
        repo.git("apply", released / "change.patch")
    elif state == "broken":
        repo.write({"shop/broken.go": "package shop\n\ntype Broken struct {\n"})
    answer = json.loads(repo.godeps(*command.split(), "--format", "json").out)
    assert set(keys(read_json(released / f"answers/{name}.json"))) - set(keys(answer)) == set()


def test_every_call_that_the_release_took_is_still_taken(released):
    for name, old in read_json(released / "signatures.json").items():
        assert name in godeps.__all__
        now = [
            [p.name, p.kind.name, "required" if p.default is p.empty else repr(p.default)]
            for p in inspect.signature(getattr(godeps, name)).parameters.values()
        ]
        old = [[*p[:2], CHANGED_DEFAULTS.get((name, p[0]), p[2])] for p in old]
        positional = [parameter for parameter in old if parameter[1] != "KEYWORD_ONLY"]
        assert now[: len(positional)] == positional, name
        assert [parameter for parameter in old if parameter not in now] == [], name
        assert [p for p in now if p not in old and p[2] == "required"] == [], name


def test_every_field_can_be_read(released):
    graph = godeps.load_graph(released / "answers/graph-unread.json")
    edge = graph.edges[0]
    signatures = read_json(released / "signatures.json")
    for value in graph, graph.nodes[0], edge, edge.sites[0], graph.diagnostics[0]:
        name = type(value).__name__
        fields = {field: getattr(value, field) for field, _, _ in signatures[name]}
        assert getattr(godeps, name)(**fields) == value
    assert graph.to_networkx().edges[edge.source, edge.target]["sites"] == edge.sites


def test_the_error_and_the_version(tmp_path):
    assert "GodepsError" in godeps.__all__
    with pytest.raises(godeps.GodepsError):
        godeps.extract_graph(tmp_path)
    assert re.match(r"\d+\.\d+", godeps.__version__)


@pytest.mark.parametrize(
    "name",
    [
        "godeps.cli:main",
        "godeps.markdown:GodepsExtension",
        "godeps.markdown:makeExtension",
        "godeps.sphinx:GodepsDirective",
        "godeps.sphinx:setup",
    ],
)
def test_the_entry_points(name):
    assert callable(pkgutil.resolve_name(name))


def test_the_extensions_settings():
    assert GodepsExtension(path="server").getConfig("path") == "server"
