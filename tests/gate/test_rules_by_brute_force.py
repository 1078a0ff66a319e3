"""Each form and modifier agrees with its definition, on small random import graphs."""

import json
import random
from itertools import product

import networkx
import pytest

from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, write_tree

M = "example.com/m/"
OWN = [M + path for path in ("a", "a/x", "b", "b/x", "c", "s/one", "s/one/x", "s/two")]
STANDARD, OTHERS = ["fmt", "net/http"], ["x.org/db", "x.org/db/pool", "y.org/log"]
# What each selector means is spelled out here, and not matched.
TREES = {
    "./a/...": {M + "a", M + "a/x"},
    f"{M}b/...": {M + "b", M + "b/x"},
    "./c": {M + "c"},
    "./s/...": {M + "s/one", M + "s/one/x", M + "s/two"},
}
SELECTORS = {
    **TREES,
    "./*/x": {M + "a/x", M + "b/x"},
    "own": set(OWN),
    "std": set(STANDARD),
    "third-party": set(OTHERS),
    "x.org/db/...": {"x.org/db", "x.org/db/pool"},
    "net/http": {"net/http"},
}


def random_list(draw, first_from):
    written, meant = [first := draw.choice(first_from)], set(SELECTORS[first])
    for name in draw.sample(sorted(SELECTORS), draw.randrange(3)):
        is_negated = draw.random() < 0.4
        written.append("!" * is_negated + name)
        meant = meant - SELECTORS[name] if is_negated else meant | SELECTORS[name]
    return written, meant


def random_rule(draw, form):
    """Return the keys of a rule, and the pairs of packages that it forbids."""
    everything = {*OWN, *STANDARD, *OTHERS}
    if form in ("deny", "only"):
        sources, bound = random_list(draw, [*TREES, "own"])
        listed, named = random_list(draw, sorted(SELECTORS))
        targets = named if form == "deny" else everything - named - bound
        return {"from": sources, form: listed}, set(product(bound, targets))
    names = draw.sample(sorted(TREES), draw.randint(2, 4))
    if form == "independent":
        groups = [TREES[name] for name in names if name != "./s/..."]
        groups += [{M + "s/one", M + "s/one/x"}, {M + "s/two"}] * ("./s/..." in names)
        pairs = {pair for g in groups for h in groups if g != h for pair in product(g, h)}
        return {form: [name.replace("./s/", "./s/*/") for name in names]}, pairs
    depths = sorted(draw.randrange(3) for _ in names)
    layers = [[n for n, d in zip(names, depths, strict=True) if d == depth] for depth in range(3)]
    ranked = list(zip(names, depths, strict=True))
    pairs = {
        pair
        for (low, below), (high, above) in product(ranked, ranked)
        if low != high and above <= below
        for pair in product(TREES[low], TREES[high])
    }
    return {form: [layer[0] if len(layer) == 1 else layer for layer in layers if layer]}, pairs


def grouped(keys):
    """Return the packages at which a chain ends without `transitive`."""
    if "from" in keys:
        return set(OWN)
    (items,) = keys.values()
    names = (name for item in items for name in ([item] if isinstance(item, str) else item))
    return set().union(*(TREES[name.replace("*/", "")] for name in names))


def worst_marks(production, with_tests):
    """Take the lengths of the shortest chains, where 0 is none, and return the lines' endings."""
    if production == 1:
        return [""]
    found = [" (chain)"] * (production > 1) + [" (test)"] * (with_tests == 1)
    return found or [" (chain) (test)"]


def source(path, uses, api):
    """`uses` maps each import to the one name that is taken from it, and whether that shows."""
    lines = [f"package {path.rpartition('/')[2]}"]
    lines += (f'import i{n} "{target}"' for n, target in enumerate(uses))
    for n, (name, is_shown) in enumerate(uses.values()):
        lines.append(f"func {'F' if is_shown else 'f'}{api}{n}(i{n}.{name}) {{}}")
    return "\n".join([*lines, ""])


@pytest.mark.parametrize("form", ["deny", "only", "layers", "independent"])
@pytest.mark.parametrize("seed", range(25))
def test_violations(form, seed, tmp_path):
    draw = random.Random(f"{form} {seed}")
    files, uses, external = {"go.mod": GO_MOD}, {}, set()
    for path, in_test in product(OWN, (False, True)):
        targets = [t for t in (*OWN, *STANDARD, *OTHERS) if t != path and draw.random() < 0.13]
        names = {"fmt": ["State"], "net/http": ["Client"]}
        used = {t: (draw.choice(names.get(t, ["Row", "T"])), draw.random() < 0.5) for t in targets}
        uses[path, in_test] = used
        text = source(path, used, int(in_test)) + "type Row int\ntype T int\n" * (not in_test)
        if in_test and draw.random() < 0.5:
            external.add(path)
            text = text.replace("\n", "_test\n", 1)
        files[f"{path.removeprefix(M)}/f{'_test' * in_test}.go"] = text
    write_tree(tmp_path, files)
    keys, forbidden = random_rule(draw, form)

    modifiers = [m for m in product((False, True), repeat=4) if not (m[0] and m[3])]
    config, expected, distances, lines = "", set(), {}, set()
    for number, (transitive, tests, excepted, api) in enumerate(modifiers):
        table = {"name": f"r{number}", **keys, "transitive": transitive, "tests": tests, "api": api}
        table["except-names"] = ["*.Row"] * excepted
        config += "[[rule]]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in table.items())

        def imports(path, with_tests, excepted=excepted):
            named = [item for t in {False, with_tests} for item in uses[path, t].items()]
            return {target for target, (name, _) in named if not (excepted and name == "Row")}

        for path in OWN:
            if api:
                expected |= {
                    (table["name"], f"{package}.F{int(in_test)}{n}", f"{target}.{name}")
                    for in_test in {False, tests}
                    for package in [path + "_test" * (in_test and path in external)]
                    for n, (target, (name, is_shown)) in enumerate(uses[path, in_test].items())
                    if is_shown and (path, target) in forbidden and not (excepted and name == "Row")
                }
                continue
            passable = set(OWN) if transitive else set(OWN) - grouped(keys)
            graph = networkx.DiGraph([(p, t) for p in passable for t in imports(p, False)])
            for start, with_tests in ("production", False), ("start", tests):
                graph.add_node(start)
                graph.add_edges_from((start, target) for target in imports(path, with_tests))
            production = networkx.shortest_path_length(graph, "production")
            for target, length in networkx.shortest_path_length(graph, "start").items():
                if target != path and (path, target) in forbidden:
                    expected.add((table["name"], path, target))
                    distances[table["name"], path, target] = length
                    endings = worst_marks(production.get(target, 0), length)
                    lines |= {f"rule r{number} {path} -> {target}{end}" for end in endings}
    (tmp_path / "godeps.toml").write_text(config)

    done = godeps_in(tmp_path, "check", "--format", "json")
    if not any(a != b and a in OWN for a, b in forbidden) and done.code == 2:
        assert "can never apply" in done.err
        return
    found = {(v["rule"], v["source"], v["target"]): v for v in json.loads(done.out)["violations"]}
    assert found.keys() == expected
    for key, length in distances.items():
        hops = [(hop["source"], hop["target"]) for hop in found[key]["chain"]]
        assert len(hops) == length
        assert [key[1], *(b for _, b in hops)] == [*(a for a, _ in hops), key[2]]

    assert godeps_in(tmp_path, "baseline").code == 0
    of_imports = tuple(f"rule r{n} " for n, (*_, api) in enumerate(modifiers) if not api)
    written = (tmp_path / "godeps.baseline").read_text().splitlines()
    assert {line for line in written if line.startswith(of_imports)} == lines
    assert godeps_in(tmp_path, "check", "--strict").code == 0
