"""Selectors and `[components]`, from the text of godeps.toml to the packages that they mean."""

import codecs
import json

import pytest

from godeps.architecture.model import Selector
from godeps.config.invocation import invoke
from godeps.extract import extract_with_program
from tests.support.repos import Repo, godeps_in
from tests.support.services import COMPONENTS, MODULE, SERVICE, package
from tests.support.trees import write_tree

OWN = (
    "cmd/shop internal/entity internal/entity/money internal/repo/pg internal/usecase pkg/log "
    "services/pay/api services/pay/store services/ship/api"
)


def components(root, config):
    write_tree(root, {**SERVICE, "godeps.toml": config})
    project, _, settings = invoke("graph", [str(root)], {})
    return extract_with_program(project, settings)[0].components


def run(root, config, *flags):
    write_tree(root, SERVICE)
    (root / "godeps.toml").write_bytes(config if isinstance(config, bytes) else config.encode())
    return godeps_in(root, "graph", "--level", "component", "--format", "json", *flags)


@pytest.mark.parametrize(
    ("selectors", "expected"),
    [
        ("./internal/entity", "internal/entity"),
        ("./internal/entity/", "internal/entity"),
        ("./internal/entity/...", "internal/entity internal/entity/money"),
        ("./internal/entity/**", "internal/entity internal/entity/money"),
        ("./internal/**/entity/**", "internal/entity internal/entity/money"),
        ("./**/api", "services/pay/api services/ship/api"),
        ("**/pay/**", "services/pay/api services/pay/store"),
        ("github.com/jackc/**", "github.com/jackc/pgx/v5"),
        ("./services/*/api", "services/pay/api services/ship/api"),
        ("./*/api", ""),
        ("./...", OWN),
        ("example.com/m/pkg/...", "pkg/log"),
        ("database/sql", "database/sql"),
        ("github.com/jackc/pgx/...", "github.com/jackc/pgx/v5"),
        ("github.com/jackc/pgx", ""),
        ("domain", "internal/entity internal/entity/money"),
        ("log", "pkg/log"),
        ("std/log", "log"),
        ("own", OWN),
        ("std", "database/sql log"),
        ("third-party", "github.com/jackc/pgx/v5 github.com/rs/zerolog"),
        ("std third-party !sql", "github.com/rs/zerolog log"),
        ("./services/... !./services/pay/... ./*/*/store", "services/pay/store services/ship/api"),
    ],
)
def test_what_a_list_selects(tmp_path, selectors, expected):
    matcher = components(tmp_path, COMPONENTS + 'log = ["./pkg/log"]').matcher
    listed = [Selector(s.lstrip("!"), is_negated=s[0] == "!") for s in selectors.split()]
    found = matcher.select(listed, [*matcher.index.folders, *matcher.index.imported])
    assert sorted(path.removeprefix(f"{MODULE}/") for path in found) == expected.split()


@pytest.mark.parametrize(
    ("wins", "loses", "path"),
    [
        ("./internal/entity", "./internal/entity/...", "internal/entity"),
        ("./internal/entity/...", "./internal/...", "internal/entity/money"),
        ("./internal/entity/...", "example.com/m/internal/...", "internal/entity"),
        ("example.com/m/internal/entity/...", "./internal/...", "internal/entity"),
        ("./services/pay/api", "./services/*/api", "services/pay/api"),
        ("./services/*/api", "./services/pay/...", "services/pay/api"),
        ("./services/pay/...", "./services/*/...", "services/pay/store"),
        ("./...", "own", "cmd/shop"),
        ("database/...", "std", "database/sql"),
    ],
)
def test_the_most_specific_selector_wins_in_either_order(tmp_path, wins, loses, path):
    lines = [f'a = ["{wins}"]', f'b = ["{loses}"]']
    for order in lines, lines[::-1]:
        found = components(tmp_path, "\n".join(["[components]", *order]))
        assert found.get(f"{MODULE}/{path}", found.get(path)) == "a"


@pytest.mark.parametrize(
    ("one", "other", "path"),
    [
        ("./pkg/...", "example.com/m/pkg/...", "example.com/m/pkg/log"),
        ("./services/*/api", "./services/pay/*", "example.com/m/services/pay/api"),
        ("database/sql", "std/database/sql", "database/sql"),
    ],
)
def test_a_tie_names_both_lines(tmp_path, one, other, path):
    done = run(tmp_path, f'[components]\na = ["{one}"]\nb = ["{other}"]')
    assert done.code == 2
    assert all(part in done.err for part in ("godeps.toml:2", "godeps.toml:3", f"match {path},"))


def test_two_stars_choose_packages_as_three_dots_do(tmp_path):
    assert run(tmp_path, "", "--package", "./internal/**") == run(
        tmp_path, "", "--package", "./internal/..."
    )


def test_a_negation_settles_a_tie(tmp_path):
    config = '[components]\na = ["./services/*/api", "!./services/pay/..."]\nb = "./services/pay/*"'
    found = components(tmp_path, config)
    assert [found[f"{MODULE}/services/{name}/api"] for name in ("ship", "pay")] == ["a", "b"]


@pytest.mark.parametrize(
    ("dead", "meant"),
    [
        ("./internal/entiy/...", "./internal/entity/..."),
        ("./entity", "./internal/entity"),
        ("./internal/repo", "./internal/repo/..."),
        ("internal/entity/...", "./internal/entity/..."),
        ("./internal/scheduler/...", None),
        ("./Internal/Entity", "./internal/entity"),
        ("example.com/m/internal/usecas", "example.com/m/internal/usecase"),
        ("./services/*/apis", "./services/*/api"),
        ("gzip", "compress/gzip"),
        ("std/gzip", "compress/gzip"),
        ("thirdparty", "third-party"),
        ("$gostd", "std"),
        ("github.com/jackc/pgx/..", "github.com/jackc/pgx/..."),
        ("https://github.com/rs/zerolog", "github.com/rs/zerolog"),
        ("github.com/rs/zerolog@v1.2.0", "github.com/rs/zerolog"),
    ],
)
def test_a_dead_selector_is_warned_of_with_the_nearest_name(tmp_path, dead, meant):
    done = run(tmp_path, f'[components]\na = [\n  "./cmd/...",\n  "{dead}",\n]')
    assert done.code == 0
    assert f"warning: godeps.toml:4: {dead!r}" in done.err
    assert f"did you mean {meant!r}?" in done.err if meant else "did you mean" not in done.err


@pytest.mark.parametrize("selector", ["github.com/pkg/errors", "compress/gzip", "net/...", "./win"])
def test_what_this_run_does_not_see_is_not_dead(tmp_path, selector):
    write_tree(tmp_path, {"win/a_windows.go": "package win"})
    for flags in [], ["cmd"], ["--package", "./cmd/..."], ["--exclude", "internal"]:
        done = run(tmp_path, f'{COMPONENTS}x = ["{selector}"]', *flags)
        assert (done.code, "godeps.toml" in done.err) == (0, False)


def test_selectors_start_from_the_folder_of_the_config(tmp_path):
    write_tree(tmp_path, SERVICE | {"services/godeps.toml": '[components]\napi = ["./*/api"]'})
    done = godeps_in(tmp_path, "graph", "services", "--level", "component", "--format", "json")
    sizes = {node["id"]: node["size"] for node in json.loads(done.out)["nodes"]}
    assert sizes == {"api": 2, "pay": 1}


@pytest.mark.parametrize(
    ("config", "selector", "is_dead"),
    [
        ("godeps.toml", "../cmd/...", True),
        ("godeps.toml", "./cmd/../../cmd/shop", True),
        ("services/godeps.toml", "../../cmd/...", True),
        ("services/godeps.toml", "../cmd/...", False),
    ],
)
def test_a_selector_that_leaves_the_repository_is_dead(tmp_path, git, config, selector, is_dead):
    repo = Repo(tmp_path, SERVICE | {config: f'[components]\na = ["{selector}"]'})
    done = repo.godeps("graph", "services", "--level", "component", "--format", "json")
    assert done.code == 0
    assert (f"{selector!r} matches no package of the project" in done.err) == is_dead


def test_an_unclaimed_folder_never_takes_a_declared_name(tmp_path):
    write_tree(tmp_path, package(""))
    found = components(tmp_path, '[components]\ncmd = ["./pkg/..."]\nm = ["./services/ship/..."]')
    assert [found[MODULE + path] for path in ("", "/cmd/shop", "/pkg/log")] == [".", "./cmd", "cmd"]
    assert found[f"{MODULE}/internal/repo/pg"] == "internal/repo"


SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "single quotes": lambda text: text.replace('"', "'").encode(),
    "indented": lambda text: text.replace("\n", " \n\t").encode(),
    "backslashes": lambda text: (
        text.replace('"', "'").replace("./internal/", ".\\internal\\").encode()
    ),
    "escaped": lambda text: text.replace("./internal/", ".\\\\internal\\\\").encode(),
    "padded": lambda text: text.replace('["', '[ " ').encode(),
    "comments": lambda text: text.replace("\n", ' # not "./internal/gone"\n').encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_the_config_as_people_save_it(tmp_path, save):
    assert run(tmp_path, save(COMPONENTS)) == run(tmp_path, COMPONENTS)
    done = run(tmp_path, save(f'{COMPONENTS}x = [\n"./cmd/...",\n"./internal/gone",\n]\n'))
    assert "godeps.toml:8: './internal/gone' matches no package" in done.err


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('\n[[components]]\na = "./cmd/..."', ":2: write the section as [components]"),
        ('[components]\n\nown = "./cmd/..."', ":3: 'own' reads as a selector"),
        ("[components]\na = []", ":2: a: the list is empty"),
        ('[components]\na = ["!./cmd/..."]', ":2: a: '!' takes away"),
        ('[components]\na = "./cmd/..."\nb = [1]', ":3: b: expected a selector"),
        ('\n[components.a]\nin = "./cmd/..."', ":3: a: unknown key 'in'; did you mean 'packages'"),
        ('[components]\na = { description = "x" }', ":2: the component 'a' needs its packages"),
        ("[components]\na = { packages = [] }", ":2: a: the list is empty"),
        ('[components]\na = { packages = "./cmd/...", descripton = "" }', ":2: a: unknown key"),
        (
            '[components]\nb = "own"\n[components.a]\npackages = "./cmd/..."\ndescription = 1',
            ":5: a: description: expected text in quotes",
        ),
        (
            '[components]\na = { packages = "./cmd/...", description = "\\u001b[2J" }',
            ":2: a: description: '\\x1b[2J' holds a control character",
        ),
        ('[components]\nlog = ["log"]', ":2: the component 'log' is defined by itself"),
        (
            '\n[component]\na = "./cmd/..."',
            ":2: unknown key 'component'; did you mean 'components'",
        ),
    ],
)
def test_a_malformed_section_is_refused_with_its_line(tmp_path, config, message):
    done = run(tmp_path, config)
    assert done.code == 2
    assert f"godeps.toml{message}" in done.err


@pytest.mark.parametrize(
    ("config", "line"),
    [
        ('\ncomponents = { a = "./gone" }', 2),
        ('\ncomponents.a = "./cmd/..."\ncomponents.b = "./gone"', 3),
        ('exclude = ["./gone"]\n["components"]\na = "./gone"', 3),
    ],
)
def test_a_line_is_found_in_any_form_of_the_section(tmp_path, config, line):
    assert f"godeps.toml:{line}: './gone' matches no" in run(tmp_path, config).err


@pytest.mark.parametrize(
    "table",
    [
        'a = { packages = ["./cmd/..."], description = "The programs" }',
        'a.packages = "./cmd/..."\na.description = " The programs "',
        '[components.a]\npackages = ["./cmd/..."]\ndescription = """\nThe\nprograms\n"""',
    ],
)
def test_a_component_may_be_a_table_with_a_description(tmp_path, table):
    others = '[components]\nb = "./pkg/..."\nc = { packages = "./services/..." }\n'
    assert components(tmp_path, others + table) == components(tmp_path, others + 'a = "./cmd/..."')
    write_tree(tmp_path, {"godeps.toml": others + table})
    config = invoke("graph", [str(tmp_path)], {}).config
    assert config.architecture.descriptions == {"a": "The programs"}
