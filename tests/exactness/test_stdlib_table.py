"""The shipped tables of the standard library are the installed Go's, with Go 1.27's additions."""

import filecmp
import json
import os
import re
import subprocess
import zipfile

import pytest
import tree_sitter
import tree_sitter_go

from godeps.golang.stdlib.packages import standard_paths
from godeps.golang.stdlib.stubs import standard_source
from tests.support.oracle import build_tool, run_go
from tests.support.trees import REPOSITORY

SHIPPED = REPOSITORY / "godeps" / "golang" / "stdlib"
# Android also takes the files of Linux, and js has a package of its own.
PORTS = ["linux/amd64", "android/arm", "windows/386", "js/wasm"]
# Go 1.27 gives these structs more fields, and so another size.
EXTENDED = {
    "crypto/tls.ConnectionState",
    "crypto/tls.QUICConfig",
    "crypto/x509.Certificate",
    "crypto/x509.CertificateRequest",
    "crypto/x509.RevocationList",
    "encoding/json.UnmarshalTypeError",
    "net/http.Server",
}
REPLACED = {
    "encoding/json/jsontext.AppendFormat",
    "unicode.Version value",
    *(
        f"encoding/json/jsontext.{token}.{method}"
        for token in "Token BeginArray BeginObject EndArray EndObject False Null True".split()
        for method in ("Float", "Int", "Uint")
    ),
}


@pytest.fixture(scope="module")
def ports(go):
    everywhere = os.environ.get("GODEPS_ALL_PORTS")
    return run_go(go, "tool", "dist", "list").split() if everywhere else PORTS


@pytest.fixture(scope="module")
def same_go(go):
    """Even a patch release changes hidden fields, so only the tables' own Go can match them."""
    version = run_go(go, "env", "GOVERSION").split()[0]
    if f" {version} " not in (SHIPPED / "packages.txt").read_text(encoding="utf-8"):
        pytest.skip(f"the tables were not generated from {version}")
    return go


@pytest.fixture(scope="module")
def facts(go, ports, tmp_path_factory):
    """For each port, what go/types finds in the installed source and in the shipped stubs."""
    program = build_tool(go, "stdfacts", tmp_path_factory.mktemp("stdfacts"))
    stubs = tmp_path_factory.mktemp("stubs")
    with zipfile.ZipFile(SHIPPED / "stubs.zip") as archive:
        archive.extractall(stubs)

    def read(*arguments):
        return json.loads(subprocess.check_output([program, *arguments]))

    return {port: (read(port), read(port, stubs)) for port in ports}


def test_the_tables_are_what_the_generator_writes(same_go, tmp_path):
    run_go(same_go, "run", "./stdtable", tmp_path)
    names = ["packages.txt", "stubs.zip"]
    assert filecmp.cmpfiles(SHIPPED, tmp_path, names, shallow=False) == (names, [], [])


def test_stubs_have_all_that_the_installed_library_has(facts):
    for port, (installed, shipped) in facts.items():
        assert len(installed) > 10_000
        assert installed.keys() - shipped.keys() == set(), port


def test_stubs_differ_from_the_source_only_where_go_1_27_does(same_go, facts):
    for port, (installed, shipped) in facts.items():
        changed = {name for name, fact in installed.items() if shipped[name] != fact}
        assert changed - {f"{name} size" for name in EXTENDED} == EXTENDED | REPLACED, port


def test_an_extended_struct_keeps_its_fields(facts):
    installed, shipped = facts["linux/amd64"]
    for name in EXTENDED:
        assert shipped[name].startswith(installed[name].removesuffix("}") + "; "), name
    field = shipped["crypto/tls.QUICConfig.ClientHelloInfoConn"]
    assert field == "field ClientHelloInfoConn net.Conn"


def test_the_packages_are_those_of_go_list_and_the_new_ones(same_go):
    importable = ["-f", "{{if or .GoFiles .CgoFiles}}{{.ImportPath}}{{end}}"]
    listed = run_go(same_go, "list", *importable, "std", GOEXPERIMENT="jsonv2", CGO_ENABLED="1")
    public = {path for path in listed.split() if not {"internal", "vendor"} & set(path.split("/"))}
    assert set(standard_paths()) == public | {"syscall/js", "crypto/mldsa", "uuid"}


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
        ("bytes", "func CutLast([]byte, []byte) ([]byte, []byte, bool)"),
        ("uuid", "func (UUID) String() string"),
        ("unicode", 'const Version = "17.0.0"'),
        ("encoding/json/jsontext", "func (Token) Int() (int64, error)"),
        ("math/rand/v2", "func (r *Rand) N[Int intType](n Int) Int"),
        ("encoding/json", "type RawMessage []byte"),
        ("time", "const Second Duration = 1000000000"),
        ("io", "var EOF error"),
    ],
)
def test_a_package_declares(path, declaration):
    assert any(declaration in source.decode().splitlines() for _, source in standard_source(path))
