"""Among folders and components, the gate accepts upward imports, each a pair of packages."""

import itertools
import json
import random
import re

import networkx
import pytest

from tests.support.repos import Repo
from tests.support.services import MODULE, package, project

CONFIGS = {
    "dir": '[check]\nlevel = ["dir"]\n',
    "component": '[check]\nlevel = ["component"]\n[components]\n'
    + "".join(f'{name} = ["./{name}/..."]\n' for name in ("web", "core", "model", "util")),
}
SHOP = {
    "web": "./core ./web/events ./model",
    "web/api": "./core ./core/cart",
    "web/events": "",
    "web/dto": "",
    "core": "./model ./util",
    "core/cart": "./web/events ./model",
    "model": "./util",
    "util": "",
}
DEBT = "core/cart -> web/events"


@pytest.fixture(params=CONFIGS)
def level(request):
    return request.param


@pytest.fixture
def repo(tmp_path, git, level):
    return Repo(tmp_path, {**project(SHOP), "godeps.toml": CONFIGS[level]})


@pytest.fixture(params=["baseline", "against", "both"])
def check(request, repo):
    """Return the upward imports that a change is blamed for."""
    if request.param != "against":
        repo.godeps("baseline")
        repo.commit()

    def run(files, *flags):
        repo.write(files)
        flags += ("--against", "main") * (request.param != "baseline")
        return blamed(repo, *flags)

    return run


def blamed(repo, *flags):
    done = repo.godeps("check", "--format", "json", *flags)
    assert done.code < 2, done.err
    findings = json.loads(done.out.replace(f"{MODULE}/", ""))["findings"]
    return sorted(f"{r['source']} -> {r['target']}" for found in findings for r in found["upward"])


def entries(repo):
    text = (repo.root / "godeps.baseline").read_text().replace(f"{MODULE}/", "")
    return re.findall(r"(?m)^(?:dir|component) (.*)", text)


def moved(repo, old, new):
    """Move a package, and rewrite its imports."""
    (repo.root / new).parent.mkdir(exist_ok=True)
    repo.git("mv", old, new)
    for file in repo.root.rglob("*.go"):
        file.write_text(re.sub(f'{MODULE}/{old}(?=["/])', f"{MODULE}/{new}", file.read_text()))
    return {}


def more(folder, imports):
    lines = [f'import _ "{MODULE}/{path}"' for path in imports.split()]
    return {f"{folder}/more.go": "\n".join([f"package {folder.rpartition('/')[2]}", *lines])}


def test_the_baseline_lists_the_upward_imports(repo):
    assert blamed(repo) == [DEBT]
    repo.godeps("baseline")
    assert entries(repo) == [DEBT]
    assert repo.godeps("check", "--strict").code == 0


@pytest.mark.parametrize(
    ("folder", "imports"),
    [("core/cart", "web/dto"), ("core", "web/events"), ("model", "web/dto"), ("util", "core/x")],
)
def test_a_debt_cannot_grow(check, folder, imports):
    assert check(more(folder, imports) | package("core/x")) == [f"{folder} -> {imports}"]


def test_many_new_imports_do_not_turn_the_order_round(check):
    files = {f"core/n{n}/n.go": f'package n\nimport _ "{MODULE}/web/dto"' for n in range(9)}
    assert check(files) == [f"core/n{n} -> web/dto" for n in range(9)]


@pytest.mark.parametrize(
    "files",
    [more("web/dto", "util model core"), more("core/cart", "web/events util"), package("web/api")],
    ids=["down", "the same pair", "a deletion"],
)
def test_harmless_changes_pass(check, files):
    assert check(files) == []


def test_the_move_that_pays_the_debt_passes(check, repo):
    assert check(moved(repo, "web/events", "core/events")) == []
    repo.godeps("baseline")
    assert entries(repo) == []


def test_an_entry_follows_a_move_within_its_tangle(check, repo):
    assert check(moved(repo, "core/cart", "core/shopping/cart")) == []
    assert check(moved(repo, "web/events", "web/push/events")) == []


def test_an_entry_does_not_follow_a_move_out_of_its_tangle(check, repo):
    repo.write(package("core/cart", "./web/events"))
    assert check(moved(repo, "core/cart", "util/cart")) == ["util/cart -> web/events"]


def test_a_whole_folder_may_be_renamed(check, repo, level):
    config = {"godeps.toml": CONFIGS[level].replace("./core", "./domain")}
    assert check(moved(repo, "core", "domain") | config) == []


def test_an_entry_on_no_cycle_is_stale_and_then_accepts_nothing(repo):
    repo.godeps("baseline")
    repo.commit(package("web", "./web/events") | package("web/api") | package("model"))
    assert repo.godeps("check", "--strict").code == 1
    repo.commit(package("core/cart") | package("web/api", "./core"))
    repo.write(package("core/cart", "./web/events"))
    assert (blamed(repo), blamed(repo, "--against", "HEAD")) == ([], [DEBT])


def test_another_build_adds_only_what_it_needs(repo):
    files = {f"model/m{n}_windows.go": more("model", "core")["model/more.go"] for n in range(5)}
    repo.write(files | {"core/c_js.go": f'package core\nimport _ "{MODULE}/util"'})
    repo.godeps("baseline")
    assert entries(repo) == [DEBT, "model -> core"]


def test_fewer_pairs_come_before_fewer_files(repo):
    source = more("core/cart", "web/events")["core/cart/more.go"]
    repo.write({f"core/cart/n{n}.go": source for n in range(9)})
    assert blamed(repo) == [DEBT]


def test_an_entry_that_only_another_build_needs_is_not_stale(repo):
    repo.write({"core/w/w_windows.go": more("w", "web/dto")["w/more.go"]})
    repo.godeps("baseline")
    assert entries(repo) == [DEBT, "core/w -> web/dto"]
    assert repo.godeps("check", "--strict").code == 0


@pytest.mark.parametrize("name", ["core", "core_test"])
@pytest.mark.parametrize("against", [[], ["--against", "HEAD"]])
def test_an_accepted_test_excuses_no_production_code(repo, name, against):
    repo.write({"core/c_test.go": f'package {name}\nimport _ "{MODULE}/web/dto"'})
    repo.godeps("baseline", "--tests")
    repo.commit()
    assert entries(repo) == ["core -> web/dto (test)", DEBT]
    assert repo.godeps("check", "--tests", "--strict", *against).code == 0
    repo.write(more("core", "web/dto"))
    assert blamed(repo, "--tests", *against) == blamed(repo, *against) == ["core -> web/dto"]
    repo.godeps("baseline", "--tests", "--accept-new")
    assert entries(repo) == ["core -> web/dto", DEBT]
    repo.write({"core/more.go": None})
    repo.godeps("baseline", "--tests")
    assert entries(repo) == ["core -> web/dto (test)", DEBT]


def test_a_rename_without_evidence_is_blamed_and_keeps_its_comment(repo):
    repo.write(package("core/x", "./web/events") | package("core/y", "./web/events"))
    repo.write({f"web/{n}/n.go": more("n", "core")["n/more.go"] for n in "ab"})
    repo.godeps("baseline")
    file = repo.root / "godeps.baseline"
    file.write_text(re.sub(r"(core/cart -> .*)", r"\1  # why", file.read_text()))
    repo.commit()
    moved(repo, "web/events", "web/push")
    assert blamed(repo) == [f"core/{name} -> web/push" for name in ("cart", "x", "y")]
    repo.godeps("baseline", "--accept-new")
    assert "core/cart -> web/push  # why" in entries(repo)


def test_a_layers_rule_fixes_the_order(repo, level):
    rule = '[[rule]]\nname = "layers"\nlayers = ["./core/...", "./web/..."]\n'
    repo.write({"godeps.toml": CONFIGS[level] + rule})
    repo.godeps("baseline")
    assert entries(repo) == ["web -> core", "web/api -> core", "web/api -> core/cart"]


def test_allowed_cycles_hide_no_other(repo, level):
    allow = '[[check.allow]]\namong = ["*web", "*core"]\n'
    repo.write({"godeps.toml": CONFIGS[level] + allow})
    assert blamed(repo) == []
    repo.write(more("util", "web/dto"))
    assert blamed(repo) == ["util -> web/dto"]


def test_the_map_takes_the_baseline_out_first(repo, level):
    def upward():
        out = repo.godeps("graph", "--level", level, "--format", "svg").out
        classes = re.findall(r'<path (?=[^>]*data-upward)[^>]*class="([^"]*)"', out)
        return [[re.split(r"\W|_", end)[-1] for end in found.split()] for found in classes]

    repo.godeps("baseline")
    assert ["core", "web"] in upward()
    repo.write(project({f"core/n{n}": "./web/events" for n in range(9)}))
    lines = (f"{level} {MODULE}/core/n{n} -> {MODULE}/web/events\n" for n in range(9))
    with (repo.root / "godeps.baseline").open("a") as file:
        file.writelines(lines)
    assert (["core", "web"] in upward(), ["web", "core"] in upward()) == (True, False)
    (repo.root / "godeps.baseline").unlink()
    assert (["core", "web"] in upward(), ["web", "core"] in upward()) == (False, True)


@pytest.fixture
def first_format(repo, level):
    start = f"{MODULE}/" * (level == "dir")
    lines = [
        f"godeps baseline 1\nlevels {level}\nedges declared\nbuild linux/amd64\n",
        f"{level} {start}core -> {start}web  # until the events move",
        f"{level} {start}web -> {start}core  # the right way",
    ]
    repo.commit({"godeps.baseline": "\n".join(lines)})
    return repo


def test_format_1_is_judged_by_its_edges_until_it_is_rewritten(first_format):
    repo = first_format
    repo.write(more("core", "web/dto"))
    assert repo.godeps("check", "--strict").code == 0
    repo.write(more("model", "web/dto"))
    assert repo.godeps("check").code == 1
    assert repo.godeps("baseline").code == 0
    reason = "  # until the events move"
    assert entries(repo) == [f"core -> web/dto{reason}", DEBT + reason]
    assert "# the right way" in (repo.root / "godeps.baseline").read_text()
    assert blamed(repo) == ["model -> web/dto"]


@pytest.mark.parametrize("flags", [["model"], ["--exclude", "cart"], ["--platform", "js/wasm"]])
def test_a_run_on_a_part_upgrades_the_whole(first_format, flags):
    assert first_format.godeps("baseline", *flags).code == 0
    assert first_format.godeps("check", "--strict").code == 0


def graph_of(imports):
    return networkx.DiGraph((a[0], b[0]) for a, b in imports if a[0] != b[0])


def is_acyclic(imports):
    return networkx.is_directed_acyclic_graph(graph_of(imports))


def tree_of(imports, names):
    return project({n: " ".join(f"./{b}" for a, b in sorted(imports) if a == n) for n in names})


@pytest.mark.parametrize("seed", range(15))
def test_against_brute_force(tmp_path, git, level, seed):
    rng = random.Random(seed)
    names = [f"{top}/{inner}" for top in "abcd" for inner in "xy"]
    order = rng.sample(names, len(names))  # Go allows no cycle of packages.
    possible = [(a, b) for a, b in itertools.combinations(order, 2) if a[0] != b[0]]
    old = set(rng.sample(possible, 11))
    components = "".join(f'{top} = ["./{top}/..."]\n' for top in "abcd")
    config = f'[check]\nlevel = ["{level}"]\n[components]\n{components}'
    repo = Repo(tmp_path, {**tree_of(old, names), "godeps.toml": config})
    repo.godeps("baseline")
    accepted = {tuple(entry.split(" -> ")) for entry in entries(repo)}
    subsets = (s for n in itertools.count() for s in itertools.combinations(old, n))
    fewest = next(subset for subset in subsets if is_acyclic(old - set(subset)))
    assert (is_acyclic(old - accepted), len(accepted)) == (True, len(fewest))
    (repo.root / "godeps.baseline").rename(repo.root / "accepted")
    for _ in range(4):
        new = (old - set(rng.sample(sorted(old), 2))) | set(rng.sample(possible, 2))
        repo.write(tree_of(new, names))
        by_baseline, by_base = (
            blamed(repo, "--baseline", "accepted"),
            blamed(repo, "--against", "main"),
        )
        assert bool(by_baseline) == bool(by_base) == (not is_acyclic(new - accepted))
        added = {tuple(found.split(" -> ")) for found in by_base}
        assert added <= new - old
        assert is_acyclic(new - accepted - added)
