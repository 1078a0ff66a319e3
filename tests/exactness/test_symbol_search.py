"""A question about one symbol has the answer that the whole graph has, and that go/types has."""

import json
import os
import random
from collections import defaultdict
from pathlib import Path

from godeps.golang.graphs.symbol_graph import symbol_graph
from godeps.golang.search.symbols import SymbolSearch
from godeps.golang.types.model import deep_recursion
from godeps.graph import SYMBOL_KINDS, USE_KINDS
from tests.support.bodies import generate_bodies
from tests.support.checker import load_program
from tests.support.oracle import next_release, read_godeps, read_truth
from tests.support.repos import godeps_in
from tests.support.trees import write_tree


def compare_with_whole_graph(root, count):
    whole = symbol_graph(load_program(root), SYMBOL_KINDS, "all")
    into, out_of, dispatching, reaching = (defaultdict(list) for _ in range(4))
    for edge in whole.edges:
        if edge.kinds == ("dispatch",):
            dispatching[edge.target].append(edge.source)
            reaching[edge.source].append(edge.target)
        else:
            into[edge.target].append(edge)
            out_of[edge.source].append(edge)
    seeded, by_id = random.Random(1), {node.id: node for node in whole.nodes}
    sample = seeded.sample(whole.nodes, count)
    for ids in dispatching, reaching:
        sample += [by_id[key] for key in seeded.sample(sorted(ids), min(count // 4, len(ids)))]
    search = SymbolSearch(load_program(root))
    with deep_recursion():
        for node in sample:
            users = search.users([node])[node.id]
            assert users.direct == into[node.id], node.id
            assert search.edges_from([node]) == out_of[node.id], node.id
            through = [edge for key in sorted(dispatching[node.id]) for edge in into[key]]
            own = [edge for edge in users.through_interfaces if not by_id[edge.target].external]
            assert sorted(own, key=repr) == sorted(through, key=repr), node.id
            if not node.external:
                assert [n.id for n in search.implementations(node)] == sorted(reaching[node.id])
        together = search.users(sample, only_direct=True)
    assert all(together[node.id].direct == into[node.id] for node in sample)
    return sum(len(into[node.id]) for node in sample)


def test_show_on_the_go_source(typegraph, go_source, tmp_path):
    """`GODEPS_SYMBOLS=300` tries that many in all of it, which takes minutes."""
    seeded, count = random.Random(1), int(os.environ.get("GODEPS_SYMBOLS", "12"))
    tree = Path(go_source, "" if "GODEPS_SYMBOLS" in os.environ else "net")
    graph = read_godeps(tree, "--level", "symbol")
    truth, whole = _uses(read_truth(typegraph, tree, "--level", "symbol")), _uses(graph)
    declared = [n["id"] for n in graph["nodes"] if not n["external"] and n["id"] in truth]
    # A use is likelier to be of a common name, whose namesakes are the hard part.
    weights = [min(len(truth[key]), 100) for key in declared]
    build = "--platform=linux/amd64", f"--tags=!{next_release()}", f"--cache-dir={tmp_path}"
    for key in ["net/http.Header.Clone", *seeded.choices(declared, weights, k=count)]:
        done = godeps_in(tree, "show", key, ".", *build, "--format", "json")
        assert done.code == 0, done.err
        found = json.loads(done.out)
        assert _uses({"edges": found["used_by"]})[key] == whole[key] == truth[key], key
        assert found["possible_uses"] == [], key


def _uses(graph):
    """Give the calls, reads and writes of each symbol that is no type."""
    uses = defaultdict(list)
    for edge in graph["edges"]:
        for site in edge["sites"]:
            if site["kind"] in USE_KINDS:
                uses[edge["target"]].append(
                    (edge["source"], site["file"], site["line"], site["kind"])
                )
    return {key: sorted(its) for key, its in uses.items()}


def test_generated_code(tmp_path):
    tree = write_tree(tmp_path, generate_bodies(range(5), with_chains=True))
    assert compare_with_whole_graph(tree, 30) > 20
