import itertools

import pytest

from godeps.analysis.communities.detection import find_communities
from godeps.analysis.communities.naming import could_name, guest_packages, name_groups
from godeps.analysis.communities.words import words_of
from godeps.layout.labels import short_title
from tests.support.pictures import graph_of, node, project, sketch


def nodes(package, names, **fields):
    return [node(name, package, **fields) for name in names.split()]


def titles(*groups):
    """Name groups in each of which all the members use the first."""
    graph = graph_of(itertools.chain(*groups), [(n, g[0]) for g in groups for n in g[1:]])
    return name_groups(graph, [[graph.nodes.index(n) for n in g] for g in groups], ())


WEB = nodes("m/web", "Router Page Form Link")


@pytest.mark.parametrize(
    ("name", "words"),
    [("newHTTPClient", "New HTTP Client"), ("im2colOp", "Im2col Op"), ("max_size", "Max Size")],
)
def test_an_identifier_is_split_into_words(name, words):
    assert words_of(name) == words.split()


def test_packages_below_one_folder_are_named_after_it():
    clouds = [node("Finder", f"m/discovery/{name}") for name in ("aws", "gce", "dns", "file")]
    assert titles(clouds, WEB) == ["discovery", "web"]


def test_a_folder_that_only_limits_imports_names_nothing():
    mixed = [node(name, f"m/internal/{name.lower()}") for name in ("Log", "Db", "Mail")]
    assert titles(mixed, WEB)[0] == "around log.Log"


def test_a_package_names_only_the_group_with_its_main_types():
    main = nodes("m/db", "Head Block Chunk Index Series Sample")
    assert titles(nodes("m/db", "Lock Key Door"), main, WEB) == ["around Lock", "db", "web"]


def test_in_one_package_a_shared_word_comes_before_an_interface_and_a_hub():
    assert titles(
        nodes("m", "Sizer", kind="interface") + nodes("m", "addOp sumOp maxOp"),
        nodes("m", "Value", kind="interface") + nodes("m", "Scalar Tensor Dual"),
        nodes("m", "Op BinaryOp UnaryOp", kind="interface"),
        nodes("m", "machine register program"),
    ) == ["Op family", "Value family", "Op interfaces", "around machine"]


def test_a_folder_is_told_from_a_type_of_its_name():
    assert titles(nodes("m/parser", "parser Token Tree"), WEB)[0] == "parser/"


def test_a_caption_lists_only_the_packages_outside_the_title():
    members = [node("A", "m/db"), node("B", "m/db/index"), node("C", "m/log")]
    assert guest_packages("db", members) == ["log"]
    assert guest_packages("db and log", members) == []


def test_a_long_title_keeps_the_words_that_tell_it_from_a_type():
    assert short_title("around ports.GetTrainerAvailableHoursParams") == (
        "around GetTrainerAvailableHoursParams"
    )


@pytest.mark.parametrize("size", [20, 120, 900])
def test_no_group_has_a_types_name_and_a_refresh_keeps_each_name(size):
    graph = project(size, seed=size)
    by_id = {n.id: n for n in graph.nodes}
    types = {name for n in graph.nodes for name in (n.id, n.name, f"{n.package_name}.{n.name}")}
    for community in find_communities(graph):
        assert (community.name in types) == (len(community.members) == 1)
        assert could_name(community.name, [by_id[member] for member in community.members])
        assert not could_name(community.name, [node("Stranger", "elsewhere")])


@pytest.mark.parametrize("edges", ["A>B B>C C>D D>E E>F F>G", "A>B A>C B>C C>D D>E D>F E>F"])
def test_a_small_graph_is_not_divided_without_cause(edges):
    assert len(find_communities(sketch(edges))) == 1


def test_generated_types_neither_name_nor_scatter_the_written_ones():
    messages = nodes("m/pb", "Request Reply Header Status Empty", generated=True)
    router, page, client = written = nodes("m/web", "Router Page Client")
    pairs = [*itertools.combinations(messages, 2), (router, page), *((client, m) for m in messages)]
    found = {c.name: set(c.members) for c in find_communities(graph_of(messages + written, pairs))}
    assert found == {"pb (generated)": {n.id for n in messages}, "web": {n.id for n in written}}


def test_a_lone_generated_type_stays_with_its_user_and_does_not_name_the_group():
    graph = sketch("A>Kind B>Kind C>Kind A>B C>B", Kind={"generated": True})
    assert [(c.name, len(c.members)) for c in find_communities(graph)] == [("around B", 4)]
