import random

import pytest

from godeps.analysis.cycles.cuts import tangles_with_cuts
from tests.analysis.cycles.test_feedback_arcs import cyclic
from tests.support.sketches import arrows, random_pairs, sketch, sketch_of


def test_removing_the_references_that_are_named_unties_each_tangle():
    chance = random.Random(4)
    for _ in range(50):
        size = chance.randint(2, 50)
        pairs = random_pairs(chance, size, chance.randint(size, 3 * size))
        knots = tangles_with_cuts(sketch_of(pairs + chance.choices(pairs, k=size)))
        assert {m for knot in knots for m in knot.members} == {a for a, _ in cyclic(pairs)}
        for knot in knots:
            named = {(cut.edge.source, cut.edge.target) for cut in knot.cut}
            assert not {a for a, _ in cyclic(set(pairs) - named)} & set(knot.members)


@pytest.mark.parametrize(
    ("text", "generated", "cut"),
    [
        ("A>B A>B B>A", "", "B>A"),
        ("A>B:embed B>A B>A", "", "B>A"),
        ("A>B B>A:method", "", "B>A"),
        ("A>B B>A B>A B>A", "A", "B>A"),
        ("A>B:method B>A", "", "A>B"),
        ("A>B:underlying B>A B>A B>A B>A", "", "B>A"),
    ],
)
def test_the_least_work_is_proposed(text, generated, cut):
    (knot,) = tangles_with_cuts(sketch(text, generated=generated))
    assert arrows(found.edge for found in knot.cut) == [cut]


def test_the_cut_that_frees_most_is_first_and_generated_tangles_are_last():
    text = "A>B A>B B>A A>C A>C C>D C>D D>E E>A E>A " + "S>T T>U U>V V>W W>X X>S"
    written, generated = tangles_with_cuts(sketch(text, generated="STUVWX"))
    assert [(cut.edge.source, cut.frees) for cut in written.cut] == [("D", 3), ("B", 1)]
    assert (written.generated, generated.generated) == (False, True)
