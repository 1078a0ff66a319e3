import pytest

from godeps.split.partition.dominators import group_dominated
from tests.split.models import LIMITS, blocks_of, groups, package


@pytest.mark.parametrize(
    ("references", "expected"),
    [
        ("A>c A>d c>d", {"A c d", "B", "e", "f"}),
        ("A>c B>c c>d", {"A", "B", "c d", "e", "f"}),
        ("A>B A>c c>d c>e d>f e>f", {"A", "B", "c d e f"}),
    ],
    ids=["an enum and its type", "two users", "large enough for a part"],
)
def test_a_small_unexported_group_stays_with_its_only_user(references, expected):
    names = list("ABcdef")
    blocks = blocks_of(package({"f": " ".join(names)}, references), names)
    assert groups(names, group_dominated(blocks, [n.islower() for n in names], LIMITS)) == expected
