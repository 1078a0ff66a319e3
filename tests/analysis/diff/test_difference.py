import random

import pytest

from godeps.analysis.cycles.tangles import cyclic_pairs
from godeps.analysis.diff.difference import difference
from tests.support.sketches import arrows, random_pairs, sketch, sketch_of


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("A>B B>A", "B>A A>B A>B", []),
        ("A>B", "A>B B>A", [("made", "AB", "B>A")]),
        ("A>B B>A B>C", "A>B B>A B>C C>A", [("grown", "ABC", "C>A")]),
        ("A>B B>A C>D D>C A>C", "A>B B>A C>D D>C A>C D>B", [("grown", "ABCD", "D>B")]),
        ("A>B B>C C>A", "A>B B>C C>A B>A", [("tightened", "ABC", "B>A")]),
        ("A>B B>C C>A B>A", "A>B B>C C>A", []),
        ("A>B B>C C>A B>A", "A>B B>C B>A", [("shrunk", "ABC", "C>A")]),
        ("A>B B>A", "A>B", [("untied", "AB", "B>A")]),
        ("A>B B>A C>D", "A>B C>D D>C", [("made", "CD", "D>C"), ("untied", "AB", "B>A")]),
        ("A>B", "A>B B>A:implements", []),
    ],
)
def test_tangles(old, new, changes):
    found = difference(sketch(old), sketch(new)).tangles
    assert [(t.change, "".join(t.members), *arrows(t.causes)) for t in found] == changes


def test_a_rename_moves_no_edge_and_no_tangle():
    old, new = sketch("p.Cart>p.B p.B>p.Cart"), sketch("p.Basket>p.B p.B>p.Basket p.Basket>p.C")
    found = difference(old, new)
    assert [(r.old, r.new) for r in found.renamed_nodes] == [("p.Cart", "p.Basket")]
    assert arrows(found.added_edges) == ["p.Basket>p.C"]
    assert [node.id for node in found.added_nodes] == ["p.C"]
    assert found.removed_nodes == found.removed_edges == found.tangles == ()


@pytest.mark.parametrize(
    ("old", "new", "is_rename"),
    [
        ("x/v1/log.Logger", "y/log.Logger", True),
        ("x/log.Logger", "x/zap.Logger", False),
    ],
)
def test_a_library_may_move_but_another_library_is_another(old, new, is_rename):
    found = difference(*(sketch(f"p.A>{library}", external=[library]) for library in (old, new)))
    assert (bool(found.renamed_nodes), bool(found.added_edges)) == (is_rename, not is_rename)
    assert found.added_nodes == found.removed_nodes == ()


def test_a_difference_turns_the_old_graph_into_the_new_and_misses_no_new_cycle():
    chance = random.Random(1)
    for _ in range(200):
        pairs = random_pairs(chance, 14, 26)
        old, new = (sketch_of(chance.sample(pairs, len(pairs) - 6)) for _ in "ab")
        found = difference(old, new)
        name = {node.id: node.id for node in old.nodes}
        name.update((rename.old, rename.new) for rename in found.renamed_nodes)
        edges = {f"{name[edge.source]}>{name[edge.target]}" for edge in old.edges}
        edges = edges.difference(arrows(found.removed_edges)).union(arrows(found.added_edges))
        assert edges == set(arrows(new.edges))
        fresh = cyclic_pairs(new) - {(name[a], name[b]) for a, b in cyclic_pairs(old)}
        worse = [t for t in found.tangles if t.change not in ("shrunk", "untied")]
        assert all(any({a, b} <= set(t.members) for t in worse) for a, b in fresh)
        assert bool(worse) == bool(fresh)
