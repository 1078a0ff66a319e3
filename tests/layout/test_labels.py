import pytest

from godeps.graph import Node
from godeps.layout.labels import short_labels, short_title, text_width
from tests.support.pictures import node


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        ("m/a.Cart m/b.Item", "Cart Item"),
        ("m/a.Config m/b.Config m/b.Item", "a.Config b.Config Item"),
        ("m/v2/log.Sink m/v2/x/log.Sink", "m/v2/log.Sink x/log.Sink"),
        ("m/x/v1.Pod m/y/v1.Pod m/z.Pod", "x/v1.Pod y/v1.Pod z.Pod"),
        (
            "rand.Rand math/rand.Rand crypto/math/rand.Rand",
            "rand.Rand math/rand.Rand crypto/math/rand.Rand",
        ),
    ],
)
def test_labels_are_qualified_only_as_far_as_needed(ids, expected):
    nodes = [node(*reversed(node_id.split("."))) for node_id in ids.split()]
    assert short_labels(nodes) == expected.split()


def test_the_only_own_type_of_a_name_keeps_it_bare():
    nodes = [node("Node"), node("Node", "gonum.org/graph", external=True)]
    assert short_labels(nodes) == ["Node", "graph.Node"]


def test_nodes_that_are_paths_get_more_of_the_path():
    files = [
        Node(id=f"cmd/{p}/main.go", name="main.go", package=p, package_name="main", kind="file")
        for p in "ab"
    ]
    assert short_labels(files) == ["a/main.go", "b/main.go"]


def test_a_wide_character_takes_at_least_an_em():
    assert text_width("ab", 10) == pytest.approx(12)
    assert text_width("注文", 10) >= 20


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("api/v1.Server", "api/v1.Server"),
        ("example.com/some/long/path/to/store.Row", "some/long/path/to/store.Row"),
        ("discovery.RefreshMetricsInstantiator", "RefreshMetricsInstantiator"),
        ("A" * 40, "A" * 31 + "…"),
    ],
)
def test_long_titles_lose_what_says_least(name, title):
    assert short_title(name) == title


def test_a_major_version_is_never_a_label_or_the_start_of_a_title():
    root = Node(
        id="x.io/caddy/v2", name="v2", package="x.io/caddy/v2", package_name="", kind="package"
    )
    assert short_labels([root]) == ["caddy/v2"]
    assert (
        short_title("caddyserver/v2/internal.LoggableStringArray") == "internal.LoggableStringArray"
    )
