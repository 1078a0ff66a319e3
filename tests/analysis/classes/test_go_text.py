import pytest

from godeps.analysis.classes.go_text import holds_many, shortened


@pytest.mark.parametrize(
    "text",
    [
        "[]*T",
        "[4]p.T",
        "map[T]int",
        "map[int]T[X]",
        "<-chan T",
        "Box[[]T]",
        "[]struct{ a int; b T }",
    ],
)
def test_many(text):
    assert holds_many(text, "T")


@pytest.mark.parametrize(
    "text",
    ["*T", "Box[T]", "T[[]int]", "Pair[[]int, T]", "func([]int) T", "[]TT", "))T",
     'struct{ a []int `T`; b T }'],
)  # fmt: skip
def test_not_many(text):
    assert not holds_many(text, "T")


SIGNATURE = "(ctx context.Context, from, to Place, keep func(a, b int) bool) error"


@pytest.mark.parametrize(
    ("text", "room", "important", "expected"),
    [
        (SIGNATURE, 69, (), SIGNATURE),
        (SIGNATURE, 68, (), "(context.Context, Place, Place, func(a, b int) bool) error"),
        (SIGNATURE, 36, (), "(context.Context, Place, …) error"),
        (SIGNATURE, 36, ["Place"], "(…, Place, Place, …) error"),
        ("func(Item, chan int, chan string)", 26, (), "func(Item, chan int, …)"),
        ("func(Item, struct{ a, b int })", 26, (), "func(Item, …)"),
        ("() map[string]interface{}", 10, (), "() map[st…"),
        ("map[string]interface{}", 10, (), "map[strin…"),
    ],
)
def test_shortened(text, room, important, expected):
    assert shortened(text, room, important) == expected
