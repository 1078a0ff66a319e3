import pytest

from godeps.analysis.move_candidates import find_move_candidates
from tests.support.sketches import arrows, sketch

MISPLACED = "p.A>p.B p.C p.D p.E q.X>p.Odd q.Y>p.Odd q.Z>p.Odd"


def test_a_candidate_comes_with_its_helpers_and_its_evidence():
    (candidate,) = find_move_candidates(sketch(f"{MISPLACED} p.Odd>p.Helper"))
    assert (candidate.members, candidate.package, candidate.belongs_with) == (
        ("p.Odd", "p.Helper"),
        "p",
        "q",
    )
    assert arrows(candidate.evidence) == ["q.X>p.Odd", "q.Y>p.Odd", "q.Z>p.Odd"]


@pytest.mark.parametrize(
    "graph",
    [
        pytest.param(sketch(f"{MISPLACED} r.W>p.Odd"), id="another package uses it"),
        pytest.param(sketch(f"{MISPLACED} p.A>p.Odd"), id="its own package uses it"),
        pytest.param(sketch(f"{MISPLACED} q.X>p.A"), id="the whole package serves that one"),
        pytest.param(sketch(MISPLACED.removesuffix("q.Z>p.Odd")), id="two users"),
        pytest.param(sketch("q.X>p.Odd q.Y>p.Odd q.Z>p.Odd"), id="it is the package"),
        pytest.param(sketch(MISPLACED, generated=["p.Odd"]), id="generated"),
        pytest.param(sketch(MISPLACED, kinds={"p.Odd": "const"}), id="a lone constant"),
    ],
)
def test_no_candidate(graph):
    assert not find_move_candidates(graph)
