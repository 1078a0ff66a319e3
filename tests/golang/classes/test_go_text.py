import pytest

from godeps.golang.classes.go_text import shortened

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
