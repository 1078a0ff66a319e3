"""What holds for every format."""

import codecs
import random
import subprocess
import sys

import pytest

from godeps import readers
from godeps.errors import GodepsError
from godeps.readers import read_graph
from godeps.render import Style, render
from tests.support.pictures import sketch

GRAPH = sketch("Cart>Ítem Ítem>Cart Cart>Store Lone")
SAVES = {
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "no final newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: f"\n \n{text}\n\n".encode(),
    "title": lambda text: f"Types: shop (v2)\n\n{text}".encode(),
    "web page": lambda text: f"Skip to content\n{text}Sign up <here> [1]\nNote: a {{b}}".encode(),
    "code fence": lambda text: f"```text\n{text}```\n".encode(),
    "prompt": lambda text: f"{text.rstrip()}PS C:\\src> ".encode(),
    "summary": lambda text: f"{text}4 types in 1 package, 3 edges\n".encode("utf-16"),
    "licence": lambda text: f"<!--\n  <https://example.com/>\n-->\n{text}".encode(),
    "one-word title": lambda text: f"graph\n{text}".encode(),
}


@pytest.fixture(scope="module", params=["json", "svg", "graphdef"])
def saved(request):
    return render(GRAPH, request.param, Style("light", None, None))


@pytest.mark.parametrize("save", SAVES)
def test_a_file_opens_however_it_was_saved(saved, save):
    graph = read_graph(SAVES[save](saved), "g")
    assert graph == read_graph(saved.encode(), "g")
    assert (len(graph.nodes), len(graph.edges)) == (4, 3)


def test_a_file_cut_short_is_refused_with_a_line(saved):
    for end in range(20, len(saved.rstrip()), 7):
        with pytest.raises(GodepsError, match=r"^g:\d+: "):
            read_graph(saved[:end].encode(), "g")


def test_a_file_that_lost_its_beginning_is_refused(saved):
    with pytest.raises(GodepsError):
        read_graph("\n".join(saved.splitlines()[4:]).encode(), "g")


@pytest.mark.parametrize("between", ["", "And then:\n"])
def test_a_second_graph_is_not_dropped_as_text_below(saved, between):
    with pytest.raises(GodepsError, match=r"^g:\d+: "):
        read_graph(f"{saved}{between}{saved}".encode(), "g")


def test_a_merge_conflict_is_named(saved):
    first, rest = saved.split("\n", 1)
    with pytest.raises(GodepsError, match=r"^g:2: a merge conflict"):
        read_graph(f"{first}\n<<<<<<< HEAD\n{rest}".encode(), "g")


@pytest.mark.filterwarnings("ignore:invalid escape sequence")  # From within protobuf.
def test_random_damage_gives_a_message_or_a_sound_graph(saved):
    rng = random.Random(1)
    for _ in range(300):
        data = bytearray(saved.encode())
        start = rng.randrange(len(data))
        data[start : start + rng.randrange(8)] = rng.choices(b'{}[]<>"\\:,&^0-x \n\xff', k=2)
        try:
            graph = read_graph(bytes(data), "g")
        except GodepsError:
            continue
        ids = [node.id for node in graph.nodes]
        pairs = [(edge.source, edge.target) for edge in graph.edges]
        assert ids == sorted(set(ids))
        assert pairs == sorted(set(pairs))
        assert all(a != b and a in ids and b in ids for a, b in pairs)


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", "empty; expected"),
        (b"a,b\n1,2\n", "not a saved graph; expected"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a binary file; expected"),
        (b"digraph {\n}\n", "not a saved graph"),
        (b'{"name": "x"}', "not a graph from godeps"),
        (b"<graphml/>", "<graphml> is not SVG"),
        (b"<svg><circle/></svg>", 'no <g id="nodes">'),
        pytest.param(b'{"a":' * 100_000, "nested", id="deep JSON"),
        pytest.param(b"<g>" * 100_000, "nested", id="deep XML"),
        pytest.param(b"a {\n" * 100_000, "nested", id="deep GraphDef"),
    ],
)
def test_other_files_are_refused_with_the_cause(data, problem):
    with pytest.raises(GodepsError, match=f"^g:.*{problem}"):
        read_graph(data, "g")


def test_an_oversized_file_is_refused(saved, monkeypatch):
    monkeypatch.setattr(readers, "MAX_GRAPH_BYTES", len(saved.encode()) - 1)
    with pytest.raises(GodepsError, match="the limit"):
        read_graph(saved.encode(), "g")


def test_reading_json_loads_no_other_parser():
    script = """
import sys, godeps.readers
godeps.readers.read_graph(b'{"schema": 1, "nodes": [], "edges": []}', "g")
assert not {"google.protobuf", "defusedxml", "networkx"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
