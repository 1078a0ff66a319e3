import itertools
import random
import zlib

import pytest

from godeps.analysis.renames.matching import match_renames
from godeps.analysis.renames.side import Side
from godeps.analysis.renames.similarity import Similarity


def test_renames_around_a_hub_are_not_compared_each_with_each():
    size, lookups = 600, []

    def side(stem):
        ids = [f"m.{stem}{number}" for number in range(size)]
        pairs = [pair for node in ids for pair in ((node, "m.Hub"), ("m.Hub", node))]
        return Side(pairs, ids, lambda node: lookups.append(node) or frozenset([node[5:]]))

    found = match_renames(side("Old"), side("New"), are_paths=False)
    assert found == {f"m.New{number}": f"m.Old{number}" for number in range(size)}
    assert len(lookups) < 100 * size


def test_a_moved_tree_of_namesakes_is_not_compared_each_with_each():
    lookups = []

    def side(top, numbers):
        pairs = [(f"m/{top}/p{n}.Client", f"m/{top}/p{n}.Config") for n in numbers]
        ids = [node for pair in pairs for node in pair]
        return Side(pairs, ids, lambda node: lookups.append(node) or frozenset("a"))

    found = match_renames(side("old", range(400)), side("new", range(50, 400)), are_paths=False)
    assert len(found) == 700
    assert all(old == new.replace("new", "old") for new, old in found.items())
    assert len(lookups) < 100 * 700


def renamed_sides(pairs, name, members):
    def side(rename):
        edges = [(f"m.{rename(a)}", f"m.{rename(b)}") for a, b in pairs]
        held = {f"m.{rename(node)}": members(node) for pair in pairs for node in pair}
        return Side(edges, set(held), held.get)

    return side(str), side(name)


SHAPES = {
    "pairs": lambda ids: [(ids[n], ids[n ^ 1]) for n in range(len(ids))],
    "ring": lambda ids: list(zip(ids, ids[1:] + ids[:1], strict=True)),
    "star": lambda ids: [pair for node in ids[1:] for pair in ((node, ids[0]), (ids[0], node))],
}
WORDS = "Ant Bee Cow Doe Elk Fox Gnu Hen Jay Owl".split()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("name", "members"),
    [
        (lambda node: node.removeprefix("Pb"), lambda node: frozenset()),
        (lambda node: f"{node}V2", lambda node: frozenset("a")),
        (lambda node: f"T{zlib.crc32(node.encode())}", lambda node: frozenset([node])),
        (lambda node: f"T{zlib.crc32(node.encode())}", lambda node: frozenset("a")),
    ],
    ids=["prefix", "suffix", "members", "lookalikes"],
)
def test_a_thousand_renames_preserve_every_edge(shape, name, members):
    ids = ["Pb" + "".join(words) for words in itertools.product(WORDS, repeat=3)]
    random.Random(1).shuffle(ids)
    old, new = renamed_sides(SHAPES[shape](ids), name, members)
    found = match_renames(old, new, are_paths=False)
    assert {(found.get(a), found.get(b)) for a, b in new.pairs} == set(old.pairs)


def test_the_pairs_to_compare_grow_with_the_nodes():
    ids = [f"m.{''.join(words)}" for words in itertools.product(WORDS, repeat=3)]
    alike = Similarity(lambda _: frozenset("a"), lambda _: frozenset("a"), are_paths=False)
    pairs = alike.candidates(ids, [f"{node}Impl" for node in ids])
    assert pairs >= {(node, f"{node}Impl") for node in ids}
    assert len(pairs) < 40 * len(ids)
