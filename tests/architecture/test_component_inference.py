"""The components that are inferred from folders."""

from random import Random

import networkx
import pytest

from godeps.architecture.components.folders import GoFolder, Stack
from godeps.architecture.components.gathering import gather
from godeps.architecture.components.inference import covering, infer_components
from tests.support.repos import godeps_in
from tests.support.trees import write_tree


def folders(names, imports=(), programs=()):
    """A name is a folder of one file, or "folder:files"; "." is the top."""
    sizes = {n.partition(":")[0].strip("."): int(n.partition(":")[2] or 1) for n in names.split()}
    return {
        folder: GoFolder(
            f"example.com/m/v2/{folder}".rstrip("/"),
            size,
            {target: 1 for source, target in imports if source == folder},
            folder in programs,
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
        (
            "cmd/a core/a:9 core/b:9 core/c:9 docs/v1:99 docs/v2 docs/v3",
            "cmd core/a core/b core/c docs",
        ),
        ("tsdb tsdb/index tsdb/wal tsdb/wal/x", "index tsdb wal"),
        ("std own web", "own-folder std-folder web"),
        (f"a b c d e {many('service/s{}', 120)}", "a b c d e service"),
        (f"a:90 b:90 c:90 {many('pkg/p{}', 30)}", "a b c pkg"),
        (
            f"{many('common/c{}', 8)} {many('a/x/{}', 3)} a/y {many('b/x/{}', 3)} b/y web",
            "a/x a/y b/x b/y common web",
        ),
    ],
)
def test_the_names(tree, names):
    assert [component.name for component in infer_components(folders(tree))] == names.split()


def inferred(tree):
    return {component.name: set(component.folders) for component in infer_components(tree)}


def crowded(small, imports, programs=()):
    """A chain of 27 large folders, from big0 down, leaves three boxes for the small ones."""
    chain = [(f"big{n}", f"big{n + 1}") for n in range(26)]
    return folders(f"{many('big{}:99', 27)} {small}", [*chain, *imports], programs)


def shared(tree):
    return {name: members for name, members in inferred(tree).items() if len(members) > 1}


def test_small_folders_share_a_box_with_those_of_the_same_user_and_the_name_says_so():
    helpers = {"big3": ["doctor", "portlist", "posture", "recording"], "big9": ["derp", "disco"]}
    imports = [(user, name) for user, names in helpers.items() for name in names]
    imports += [(name, "big26") for _, name in imports] + [("big5", "set"), ("big20", "text")]
    tree = crowded("doctor portlist:4 posture recording:8 derp disco set text", imports)
    assert shared(tree) == {
        "portlist+recording+more": set(helpers["big3"]),
        "derp+disco": {"derp", "disco"},
        "set+text": {"set", "text"},
    }


@pytest.mark.parametrize("users", [[], [("big0", "tool")]])
def test_a_program_shares_no_box_with_what_it_imports(users):
    libraries = ["a", "b", "c", "d"]
    imports = [("tool", name) for name in libraries] + [(name, "big9") for name in libraries]
    tree = crowded("tool gen a b c d", [*imports, ("gen", "a"), *users], ["tool", "gen"])
    assert set(libraries) in shared(tree).values()


def test_one_more_file_or_import_regroups_nothing():
    small = [f"s{n}" for n in range(12)]
    imports = [(f"big{n % 3}", name) for n, name in enumerate(small)]
    imports += [(name, f"big{n}") for name in small for n in (20, 21, 22)]
    tree = crowded(" ".join(f"{name}:{4 + n % 3}" for n, name in enumerate(small)), imports)
    assert len(shared(tree)) == 3
    for name in small:
        grown = tree[name]._replace(size=tree[name].size + 1)
        grown = grown._replace(imports={**grown.imports, "big25": 1})
        assert inferred({**tree, name: grown}) == inferred(tree)


def with_registry(users, low=("feature", "feature/flags")):
    """The plugins in `feature` use the core, which uses the `low` packages."""
    core, plugins = many("core/c{}", users).split(), many("feature/p{}", 30).split()
    imports = [(a, b) for a in core for b in low] + [(a, core[0]) for a in plugins]
    imports += [(a, b) for a in plugins for b in (low[0], core[1])]
    return folders(" ".join(["a:99 b:99 c:99 d:99", *core, *plugins, *low]), imports), imports


@pytest.mark.parametrize(
    ("low", "name"),
    [(("feature", "feature/flags"), "feature-base"), (("feature/x", "feature/x/y"), "feature/x")],
)
def test_a_folder_is_divided_where_that_removes_many_upward_imports(low, name):
    found = inferred(with_registry(8, low)[0])
    assert (found[name], len(found["feature"])) == (set(low), 30)


def test_a_leaf_with_a_few_users_stays_in_its_folder():
    assert "feature/events" in inferred(with_registry(4, ["feature/events"])[0])["feature"]


@pytest.mark.parametrize("is_used_by_modules", [True, False])
def test_a_library_in_cmd_does_not_pull_the_entry_point_down(is_used_by_modules):
    imports = [("cmd/app", "cmd"), ("cmd/app", "mods/a"), ("cmd/app/flags", "cmd")]
    imports += [("mods/a", "cmd"), ("mods/b", "cmd")] * is_used_by_modules
    tree = folders("cmd cmd/app cmd/app/flags mods/a mods/b x:9 y:9", imports, ["cmd/app"])
    divided = {"cmd/app", "cmd/app/flags"} if is_used_by_modules else None
    assert inferred(tree).get("cmd/app") == divided


def test_the_high_packages_of_a_low_folder_leave_it():
    core, low = many("core/c{}", 12).split(), many("util/u{}", 4).split()
    imports = [(a, b) for a in core for b in low] + [
        (a, b) for a in ("util/x", "util/y") for b in core
    ]
    found = inferred(folders(" ".join(["a:99 b:99 c:99 d:99 util/x util/y", *core, *low]), imports))
    assert (found["util-top"], found["util"]) == ({"util/x", "util/y"}, set(low))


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
    assert 6 <= len({component.name for component in found}) == len(found) <= 30
    assert sorted(f for component in found for f in component.folders) == sorted(tree)
    name_of = {folder: component.name for component in found for folder in component.folders}
    between = [(name_of[a], name_of[b]) for a, b in imports if name_of[a] != name_of[b]]
    assert networkx.is_directed_acyclic_graph(networkx.DiGraph(between))
    assert infer_components(dict(reversed(tree.items()))) == found


@pytest.mark.parametrize("seed", range(6))
def test_gathering_turns_no_import_upward(seed):
    tree, _ = random_tree(seed, 45 + 15 * seed, upward=3 + 3 * seed)
    stack = Stack.of({folder: folder for folder in tree}, tree)
    groups = gather(stack, tree, (), 30)
    name_of = {part: name for name, parts in groups.items() for part in parts}
    downward = [(name_of[a], name_of[b]) for a, b in stack.imports if not stack.points_up((a, b))]
    assert len(groups) <= 30
    assert stack.upward
    between = networkx.DiGraph(pair for pair in downward if pair[0] != pair[1])
    assert networkx.is_directed_acyclic_graph(between)


def test_the_config_of_init_gives_the_same_map(tmp_path):
    tree, imports = with_registry(8)
    names = [*tree, "", "cmd/a", "std", *many("internal/p{}", 40).split()]
    imports += [("", name) for name in names[-20:]]
    files = {"go.mod": "module example.com/m"}
    for name in names:
        lines = (f'import _ "example.com/m/{b}"' for a, b in imports if a == name)
        files[f"{name}/a.go".lstrip("/")] = "\n".join(["package p", *lines])
    write_tree(tmp_path, files)

    def drawn():
        return godeps_in(tmp_path, "graph", "--level", "component", "--format", "svg").out

    before = drawn()
    assert (">feature-base<" in before, "+more<" in before) == (True, True)
    assert godeps_in(tmp_path, "init").code == 0
    assert drawn() == before


def test_folders_of_other_builds_join_a_component_or_get_their_own():
    tree = {name: GoFolder(f"m/{name}", 1, {}) for name in ("cmd", "internal/a", "internal/b")}
    more = ["", "cmd/win", "internal", "internal/c/x", "internal/c/y"]
    assert {c.name: c.selectors for c in covering(infer_components(tree), [*tree, *more])} == {
        **{c.name: c.selectors for c in infer_components(tree)},
        "root": (".",),
        "internal": ("./internal",),
        "internal/c": ("./internal/c/...",),
    }
