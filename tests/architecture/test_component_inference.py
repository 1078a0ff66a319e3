"""The components that are inferred from folders."""

import json
from random import Random

import networkx
import pytest

from godeps.architecture.components.inference import GoFolder, covering, infer_components
from tests.support.repos import godeps_in
from tests.support.services import project
from tests.support.trees import write_tree


def folders(names, imports=()):
    """A name is a folder of one file, or "folder:files"; "." is the top."""
    sizes = {n.partition(":")[0].strip("."): int(n.partition(":")[2] or 1) for n in names.split()}
    return {
        folder: GoFolder(
            f"example.com/m/v2/{folder}".rstrip("/"),
            size,
            {target: 1 for source, target in imports if source == folder},
        )
        for folder, size in sizes.items()
    }


def many(pattern, count):
    return " ".join(pattern.format(number) for number in range(count))


@pytest.mark.parametrize(
    ("tree", "names"),
    [
        (".", "m"),
        ("cmd/tool", "tool"),
        (". cmd/a cmd/b store store/sql web", "cmd m store web"),
        (". internal/m internal/web", "m root web"),
        ("cmd/a internal/app internal/db internal/db/pg pkg/log", "app cmd db log"),
        ("src/internal/a src/internal/b src/c", "a b c"),
        ("log internal/log pkg/log web", "internal/log log pkg/log web"),
        ("cmd/a core/a:9 core/b:9 core/c:9 docs", "cmd core/a core/b core/c docs"),
        ("tsdb tsdb/index tsdb/wal tsdb/wal/x", "index tsdb wal"),
        ("std own web", "own-folder std-folder web"),
        (f"a:90 b:90 c:90 {many('pkg/p{}', 30)}", "a b c pkg"),
        (
            f"{many('common/c{}', 8)} {many('a/x/{}', 3)} a/y {many('b/x/{}', 3)} b/y web",
            "a/x a/y b/x b/y common web",
        ),
    ],
)
def test_the_names(tree, names):
    assert [component.name for component in infer_components(folders(tree))] == names.split()


def test_small_folders_gather_by_word_role_and_user():
    large = [f"big{letter}" for letter in "abcdefghijklmnopqrstuv"]
    plugins, basics = ["plugin6", "cloudplugin", "pluginshared"], ["copy", "text", "clock"]
    small = [*plugins, *basics, "scripts", "examples", "hack", "helper"]
    imports = [(user, name) for user in large[:3] for name in plugins]
    imports += [(user, name) for user in large[3:9] for name in basics]
    imports += [(name, large[-1]) for name in (*plugins, "helper")] + [("bigk", "helper")]
    imports += [(a, b) for n, a in enumerate(large) for b in large[n + 1 : n + 5]]
    tree = " ".join([*(f"{name}:30" for name in large), *small])
    found = {c.name: set(c.folders) for c in infer_components(folders(tree, imports))}
    assert {name: members for name, members in found.items() if len(members) > 1} == {
        "plugins": set(plugins),
        "basics": set(basics),
        "tooling": {"scripts", "examples", "hack"},
        "bigk": {"bigk", "helper"},
    }


@pytest.mark.parametrize(
    ("small", "name"),
    [
        ("cloudplugin plugin6", "cloudplugin+plugin6"),
        ("cloudplugin plugin6 tfplugin", "cloudplugin"),
    ],
)
def test_a_group_whose_word_is_taken_is_named_after_its_folders(small, name):
    large = ["plugin", *(f"big{letter}" for letter in "abcdefghijklmnopqrstuvw")]
    imports = [(a, b) for n, a in enumerate(reversed(large)) for b in large[-n - 2 : -n - 1]]
    imports += [(user, one) for user in large[-3:] for one in small.split()]
    imports += [(one, large[3]) for one in small.split()]
    tree = " ".join([*(f"{one}:30" for one in large), small])
    found = {c.name: set(c.folders) for c in infer_components(folders(tree, imports))}
    assert found[name] == set(small.split())


def random_tree(seed, count, upward=0):
    random = Random(seed)
    names = [f"{random.choice(['', 'internal/'])}p{number}" for number in range(count)]
    random.shuffle(names)
    pairs = [sorted(random.sample(range(count), 2)) for _ in range(3 * count)]
    pairs += [(b, a) for a, b in pairs[:upward]]
    imports = [(names[a], names[b]) for a, b in pairs]
    return folders(" ".join(f"{name}:{random.randint(1, 9)}" for name in names), imports), imports


@pytest.mark.parametrize(("seed", "count"), [*enumerate([26, 30, 40, 60, 60, 90, 400])])
def test_gathering_makes_no_cycle(seed, count):
    tree, imports = random_tree(seed, count)
    found = infer_components(tree)
    assert 6 <= len({component.name for component in found}) == len(found) <= 25
    assert sorted(f for component in found for f in component.folders) == sorted(tree)
    name_of = {folder: component.name for component in found for folder in component.folders}
    between = [(name_of[a], name_of[b]) for a, b in imports if name_of[a] != name_of[b]]
    assert networkx.is_directed_acyclic_graph(networkx.DiGraph(between))
    assert infer_components(dict(reversed(tree.items()))) == found


@pytest.mark.parametrize("seed", range(6))
def test_a_component_is_on_a_cycle_only_if_one_of_its_folders_is(seed):
    def cyclic(pairs):
        found = networkx.strongly_connected_components(networkx.DiGraph(pairs))
        return {node for nodes in found if len(nodes) > 1 for node in nodes}

    tree, imports = random_tree(seed, 45 + 15 * seed, upward=3 + 3 * seed)
    found = infer_components(tree)
    name_of = {folder: component.name for component in found for folder in component.folders}
    assert len(found) <= 25
    between = cyclic([(name_of[a], name_of[b]) for a, b in imports])
    assert between <= {name_of[folder] for folder in cyclic(imports)}


def test_the_selectors_declare_the_same_components(tmp_path):
    tree = folders(f". cmd/a core core/x {many('core/y/{}', 40)} {many('internal/p{}', 30)} std")
    write_tree(tmp_path, project(dict.fromkeys(tree, "")))

    def sizes():
        done = godeps_in(tmp_path, "graph", "--level", "component", "--format", "json")
        return {node["id"]: node["size"] for node in json.loads(done.out)["nodes"]}

    inferred = sizes()
    lines = (f'"{c.name}" = {json.dumps(c.selectors)}' for c in infer_components(tree))
    write_tree(tmp_path, {"godeps.toml": "\n".join(["[components]", *lines])})
    assert sizes() == inferred
    assert sum(inferred.values()) == len(tree)


def test_folders_of_other_builds_join_a_component_or_get_their_own():
    tree = {name: GoFolder(f"m/{name}", 1, {}) for name in ("cmd", "internal/a", "internal/b")}
    more = ["", "cmd/win", "internal", "internal/c/x", "internal/c/y"]
    assert {c.name: c.selectors for c in covering(infer_components(tree), [*tree, *more])} == {
        **{c.name: c.selectors for c in infer_components(tree)},
        "root": (".",),
        "internal": ("./internal",),
        "internal/c": ("./internal/c/...",),
    }
