import itertools
from dataclasses import replace

import networkx
import pytest

from godeps.analysis.communities.detection import find_communities
from godeps.graph import Node
from tests.support.pictures import graph_of, node, project, sketch, star


def names(graph):
    return [community.name for community in find_communities(graph)]


def clique(package, *type_names):
    nodes = [node(name, package) for name in type_names]
    return nodes, list(itertools.combinations(nodes, 2))


def test_an_empty_graph_has_none():
    assert find_communities(sketch("")) == ()


def test_two_cliques_joined_by_one_edge_are_told_apart():
    (left, left_pairs), (right, right_pairs) = clique("m/a", *"ABCD"), clique("m/b", *"VWXYZ")
    graph = graph_of(left + right, [*left_pairs, *right_pairs, (left[0], right[0])])
    found = [(c.id, c.name, c.members) for c in find_communities(graph)]
    assert found == [(0, "b", tuple(n.id for n in right)), (1, "a", tuple(n.id for n in left))]


@pytest.mark.parametrize("size", [30, 400, 2000])
def test_they_partition_the_graph_into_connected_parts_as_well_as_plain_louvain(size):
    graph = project(size, seed=size)
    communities = find_communities(graph)
    plain = networkx.Graph([(edge.source, edge.target) for edge in graph.edges])
    plain.add_nodes_from(n.id for n in graph.nodes)
    parts = [c.members for c in communities]
    assert sorted(itertools.chain(*parts)) == [n.id for n in graph.nodes]
    assert [c.id for c in communities] == list(range(len(parts)))
    assert list(map(len, parts)) == sorted(map(len, parts), reverse=True)
    assert len({c.name for c in communities}) == len(parts)
    assert all(networkx.is_connected(plain.subgraph(part)) for part in parts)
    rival = networkx.community.louvain_communities(plain, seed=1)
    modularity = networkx.community.modularity
    assert modularity(plain, parts) > modularity(plain, rival) - 0.01


def test_a_community_that_louvain_leaves_in_pieces_is_split(monkeypatch):
    monkeypatch.setattr(
        "godeps.analysis.communities.detection.louvain", lambda near, _: [0] * len(near)
    )
    assert names(sketch("A>B C>D Lone")) == ["around B", "around D", "Lone"]


def test_the_order_of_the_input_does_not_matter():
    graph = project(200)
    backwards = replace(graph, nodes=graph.nodes[::-1], edges=graph.edges[::-1])
    assert find_communities(backwards) == find_communities(graph)


def test_in_one_package_the_hub_gives_the_name():
    assert names(star(5)) == ["around Hub"]


def test_an_own_type_is_preferred_to_an_outside_hub():
    assert names(sketch("A>UUID B>UUID C>UUID B>A", UUID={"external": True}))[0] == "around A"


def test_a_mixed_community_is_named_by_its_qualified_hub():
    hub, *users = (node(name, f"m/{name.lower()}") for name in ("Log", "Web", "Db", "Cli"))
    assert names(graph_of([hub, *users], [(user, hub) for user in users])) == ["around log.Log"]


@pytest.mark.parametrize(
    ("packages", "expected"),
    [
        (("m/a/store", "m/b/store"), ["a/store", "b/store"]),
        (("m/v2/internal", "m/v2/web"), ["m/v2/internal", "web"]),
        (("m/api/v1", "m/web/internal"), ["api/v1", "web/internal"]),
    ],
)
def test_a_package_name_that_says_too_little_gets_more_of_its_path(packages, expected):
    (left, left_pairs), (right, right_pairs) = (clique(path, *"ABC") for path in packages)
    assert names(graph_of(left + right, left_pairs + right_pairs)) == expected


def test_a_community_of_packages_is_named_by_the_end_of_its_hubs_path():
    a, b, c, d = (
        Node(id=path, name=path.rpartition("/")[2], package=path, package_name="", kind="package")
        for path in ("m/api/v2", "m/cli", "m/core/log", "m/web")
    )
    assert names(graph_of([a, b, c, d], [(b, a), (d, c)])) == ["around api/v2", "around log"]


def test_a_logger_that_all_use_does_not_join_unrelated_types():
    logger = node("Logger", "x.io/zap", external=True)
    pairs = [(node("A", f"m/p{n}"), node("B", f"m/p{n}")) for n in range(6)]
    loners = [node("Lone", f"m/q{n}") for n in range(3)]
    users = [*itertools.chain(*pairs), *loners]
    # A large part elsewhere makes it pay for Louvain to merge the small ones.
    core, core_pairs = clique("m/core", *"ABCDEFGHIJKLMNOPQRST")
    edges = [*pairs, *core_pairs, *((user, logger) for user in users)]
    found = {c.name: c.members for c in find_communities(graph_of([logger, *users, *core], edges))}
    assert found["Lone family"] == (*(n.id for n in loners), logger.id)
    assert [found[f"p{n}"] for n in range(6)] == [(a.id, b.id) for a, b in pairs]


def test_a_common_type_with_few_followers_takes_them_to_its_users():
    logger, lone = node("Logger", "x.io/zap", external=True), node("Lone", "m/lone")
    cliques = [clique(f"m/p{size}", *"ABCDE"[:size]) for size in (5, 4, 3)]
    users = [lone, *(n for nodes, _ in cliques for n in nodes)]
    edges = [*(pair for _, pairs in cliques for pair in pairs), *((u, logger) for u in users)]
    largest = find_communities(graph_of([logger, *users], edges))[0]
    assert largest.members == (lone.id, *(n.id for n in cliques[0][0]), logger.id)


def test_a_community_without_a_hub_is_named_by_its_main_packages(monkeypatch):
    monkeypatch.setattr(
        "godeps.analysis.communities.detection.louvain", lambda near, _: [0] * len(near)
    )
    sizes = {"m/parse": 9, "m/browse": 7, "m/token": 6}
    chain = [node(f"T{n}", path) for path, size in sizes.items() for n in range(size)]
    edges = [*itertools.pairwise(chain), *((user, chain[9]) for user in chain[11:14])]
    assert names(graph_of(chain, edges)) == ["parse and browse"]
