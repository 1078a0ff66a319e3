"""godeps and go/types agree on trees of modules, vendor folders and tests."""

import pytest

from tests.support.oracle import compare_tree
from tests.support.trees import GO_MOD, write_tree

LAYOUTS = {
    "ignore directives": {
        "go.mod": GO_MOD + "ignore ./top\nignore (\n\tany/where // and below\n)\n",
        "top/a.go": "package top; type A int",
        "x/top/a.go": "package top; type A int",
        "x/any/where/y/a.go": "package y; type A int",
        "x/many/where/a.go": 'package where; import "example.com/m/x/top"; type A top.A',
    },
    "empty go.mod": {
        "go.mod": GO_MOD,
        "a.go": "package m; type A int",
        "fenced/go.mod": "",
        "fenced/in/a.go": 'package in; import "example.com/m"; type B []m.A',
    },
    "a stub beside the module that go.work uses": {
        "go.work": "go 1.26\nuse .\nuse ./wire\n",
        "go.mod": GO_MOD,
        "a.go": 'package m; import "x.example/gen"; type A gen.G',
        "pins/go.mod": "module x.example/gen\n",
        "pins/p.go": "package gen; type G []int",
        "wire/go.mod": "module x.example/gen\n",
        "wire/g.go": "package gen; type G int",
    },
    "vendor": {
        "go.mod": GO_MOD,
        "a.go": 'package m; import ("x.example/y"; . "x.example/z"); type A interface{ odd.Y; Z }',
        "vendor/x.example/y/y.go": 'package odd; import "x.example/z"; type Y z.Z',
        "vendor/x.example/z/z.go": "package z; type Z []int",
    },
    "a package called vendor": {
        "go.mod": GO_MOD,
        "cmd/vendor/a.go": "package main; type A []B; type B int",
        "cmd/vendor/below/a.go": "package below; type C int",
    },
    "an import from a skipped folder": {
        "go.mod": GO_MOD,
        "a.go": 'package m; import "example.com/m/testdata/_x"; type A odd.X',
        "testdata/_x/x.go": "package odd; type X func()",
    },
    "a replaced module": {
        "go.mod": GO_MOD + "replace (\n\tup.example/lib v1.0.0 => ./fork\n)\n",
        "a.go": 'package m; import "up.example/lib/sub"; type A odd.X',
        "fork/go.mod": "module up.example/lib\n",
        "fork/sub/x.go": "package odd; type X chan int",
    },
    "modules of one path import their own packages": {
        "go.mod": GO_MOD,
        "one/go.mod": "module demo\n",
        "one/a.go": 'package main; import "demo/lib"; type A lib.T',
        "one/lib/a.go": "package lib; type T int",
        "two/go.mod": "module demo\n",
        "two/a.go": 'package main; import "demo/lib"; type A lib.T',
        "two/lib/a.go": "package lib; type T []int",
    },
    "tests that import each other's packages": {
        "go.mod": GO_MOD,
        "a/a.go": "package a; type A int",
        "a/a_test.go": 'package a; import "example.com/m/b"; type Shown b.B; func (A) M(b.B) {}',
        "a/x_test.go": 'package a_test; import . "example.com/m/a"; type X map[A]Shown',
        "b/b.go": "package b; type B struct{}",
        "b/b_test.go": 'package b; import "example.com/m/a"; type t a.A',
        "only/x_test.go": 'package only_test; import "testing"; type X testing.TB',
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout(typegraph, layout, tmp_path):
    comparison = compare_tree(typegraph, write_tree(tmp_path, LAYOUTS[layout]), "--tests")
    assert comparison.go_errors == []
    assert comparison.differences == []
    assert comparison.edges > 0


def test_import_does_not_reach_into_a_module_of_another_path(typegraph, tmp_path):
    files = {
        "go.mod": GO_MOD,
        "a.go": 'package m; import "example.com/m/sub/x"; type A x.X',
        "sub/go.mod": "module other.example/sub\n",
        "sub/x/a.go": "package x; type X int",
    }
    comparison = compare_tree(typegraph, write_tree(tmp_path, files))
    assert comparison.differences == []
    assert (comparison.edges, comparison.absent_sites) == (0, 1)
