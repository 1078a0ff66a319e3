"""The shipped tables of the standard library agree with the installed Go."""

import json
import os
import re
import subprocess
import zipfile

import pytest
import tree_sitter
import tree_sitter_go

from godeps.golang.stdlib.packages import standard_package, standard_paths
from godeps.golang.stdlib.stubs import standard_source
from tests.support.oracle import build_tool, run_go
from tests.support.trees import REPOSITORY

SHIPPED = REPOSITORY / "godeps" / "golang" / "stdlib"
# Android also takes the files of Linux, and js has a package of its own.
PORTS = ["linux/amd64", "android/arm", "windows/386", "js/wasm"]


@pytest.fixture(scope="module")
def ports(go):
    everywhere = os.environ.get("GODEPS_ALL_PORTS")
    return run_go(go, "tool", "dist", "list").split() if everywhere else PORTS


@pytest.fixture(scope="module")
def generated(go, ports, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    run_go(go, "run", "./stdtable", "-ports", ",".join(ports), folder)
    return folder


@pytest.fixture(scope="module")
def read_facts(go, tmp_path_factory):
    program = build_tool(go, "stdfacts", tmp_path_factory.mktemp("stdfacts"))
    return lambda *arguments: json.loads(subprocess.check_output([program, *arguments]))


@pytest.fixture(scope="module")
def installed(read_facts, ports):
    return {port: read_facts(port) for port in ports}


def release(folder):
    header = (folder / "packages.txt").read_text(encoding="utf-8").partition("\n")[0]
    return tuple(map(int, re.search(r"go(\d+)\.(\d+)", header).groups()))


def unpack(folder, into):
    with zipfile.ZipFile(folder / "stubs.zip") as archive:
        archive.extractall(into)
    return into


def without_json(facts):
    """The generator undoes the aliases that Go 1.27 brought to encoding/json."""
    renamed = re.compile(r"encoding/json\.(RawMessage|Marshaler|Unmarshaler)\b")
    return {name: fact for name, fact in facts.items() if not renamed.match(name)}


def test_stubs_tell_an_importer_what_the_source_does(generated, installed, read_facts, tmp_path):
    stubs = unpack(generated, tmp_path)
    for port, facts in installed.items():
        assert len(facts) > 10_000
        assert without_json(read_facts(port, stubs)) == without_json(facts), port


def test_shipped_stubs_have_the_installed_library(generated, installed, read_facts, tmp_path):
    if release(generated) > release(SHIPPED):
        pytest.skip("the installed Go is newer than the stubs")
    stubs = unpack(SHIPPED, tmp_path)
    for port, facts in installed.items():
        shipped = read_facts(port, stubs)
        facts = without_json(facts)
        assert facts.keys() - shipped.keys() == set(), port
        # A later release may change hidden fields, the names of parameters and a few constants.
        changed = [name for name, fact in facts.items() if shipped[name] != fact]
        assert len(changed) < len(facts) / 100, (port, changed)


def test_the_table_of_packages_has_the_installed_types(generated):
    if release(generated) > release(SHIPPED):
        pytest.skip("the installed Go is newer than the table")
    for line in (generated / "packages.txt").read_text(encoding="utf-8").splitlines()[1:]:
        path, name, *types = line.split()
        package = standard_package(path)
        kinds = {f"{n}:{'alias=' * t.is_alias}{t.type_kind}" for n, t in package.types.items()}
        assert (package.name, set(types) - kinds) == (name, set())


def test_declarations_agree_with_the_installed_go(generated):
    shipped, installed = (
        set((folder / "declarations.txt").read_text(encoding="utf-8").splitlines())
        for folder in (SHIPPED, generated)
    )
    assert len(shipped & installed) > len(installed) * 0.8  # Hidden types come and go.


def test_each_package_has_source_that_the_plain_grammar_parses():
    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_go.language()))
    seen, waiting = set(), set(standard_paths())
    while waiting := waiting - seen - {"unsafe"}:
        seen.add(path := waiting.pop())
        for name, source in standard_source(path):
            waiting |= set(re.findall(r'^import \w+ "(.*)"', source.decode(), re.MULTILINE))
            has_generic_methods = source.startswith(b"//go:build go1.27")
            assert has_generic_methods or not parser.parse(source).root_node.has_error, (path, name)
    assert {"syscall/js", "plugin", "uuid", "encoding/json/v2", "internal/poll"} <= seen


@pytest.mark.parametrize("path", ["unsafe", "", "encoding/json/", "golang.org/x/net/idna", "go"])
def test_other_paths_have_no_source(path):
    assert standard_source(path) is None


@pytest.mark.parametrize(
    ("path", "declaration"),
    [
        ("bytes", "func CutLast(s []byte, sep []byte) (before []byte, after []byte, found bool)"),
        ("math/rand/v2", "func (r *Rand) N[Int intType](n Int) Int"),
        ("encoding/json", "type RawMessage []byte"),
        ("time", "const Second Duration = 1000000000"),
        ("io", "var EOF error"),
    ],
)
def test_a_package_declares(path, declaration):
    assert any(declaration in source.decode().splitlines() for _, source in standard_source(path))
