"""A Go package whose members try every diagram language, and what its boxes must say."""

import godeps
from tests.support.trees import GO_MOD, write_tree

FIELDS = [
    "note string",
    "label interface{}",
    "end <-chan struct{}",
    "link chan<- **int",
    "onDone func()",
    "class func(a, b int) (n int, err error)",
    'style struct{ A int `json:"a,omitempty"` }',
    "__init__ map[string][][]byte",
    "世界 Box[string, *Item]",
]
METHODS = [
    "Note(label string, end ...interface{})",
    "End() <-chan struct{}",
    "Get(k [2]int) (*Item, bool)",
    "Each(f func(*Item) bool) func() *Item",
]
TAGS = [
    "<b>x</b> <img:y> &amp; #35; &#35; <U+0041>",
    "**b** //i// __u__ --s-- ~~w~~ ~t~ _e_ *e*",
    "[[x]] [a](b) %date() $x $$y$$ %%c /'c'/",
    '\\n \\N \\l \\\\ ""m"" {static} } ; |a|',
    "direction TB fa:fa-car www.example.com",
]
TAGGED = [f"t{number} struct{{ A int `{tag}` }}" for number, tag in enumerate(TAGS)]
SOURCE = "\n".join(
    [
        "package m",
        "type Cart struct {", *FIELDS, "}",
        *(f"func (c *Cart) {method} {{ panic(0) }}" for method in METHODS),
        "type Item struct {\n*Cart", *TAGGED, "}",
        "type Box[K comparable, V any] struct{ end []Number2 }",
        "type Number interface{ ~int | ~float64 }",
        "type Number2 = []*int",
        "type Ender interface{ End() <-chan struct{} }",
        "type note func(Item) error",
        "type end struct{}",
        "",
    ]
)  # fmt: skip
BOXES = {
    "Cart": (FIELDS, METHODS),
    "Item": (["*Cart", *TAGGED], []),
    "Box[K comparable, V any]": (["end []Number2"], []),
    "Number": (["~int | ~float64"], []),
    "Number2": (["= []*int"], []),
    "Ender": ([], ["End() <-chan struct{}"]),
    "note": (["func(Item) error"], []),
    "end": ([], []),
}
"""The fields and the methods of each box, by its title."""
LABELS = ["end (many)", "世界", "世界"]


def graph_with_members(folder, source=SOURCE, members="all", **files):
    write_tree(folder, {"go.mod": GO_MOD, "a.go": source, **files})
    return godeps.extract_graph(folder, members=members, edges=["declared", "implements"])
