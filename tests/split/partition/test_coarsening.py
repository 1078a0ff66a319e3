import pytest

from godeps.split.partition.coarsening import Coarsener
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
    coarsener = Coarsener(blocks, LIMITS)
    coarsener.merge_private([name.islower() for name in names])
    assert groups(names, coarsener.grouping()) == expected
