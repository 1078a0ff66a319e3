"""What would build, or seem to, and still be wrong after a plan is followed."""

import json

import pytest

from tests.support.graphs import run
from tests.support.trees import GO_MOD, write_tree


@pytest.fixture
def split(tmp_path):
    def output(source, arguments, format="json"):
        write_tree(tmp_path, {"go.mod": GO_MOD, "p.go": source})
        done = run("split", ".", *arguments.split(), "--format", format, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) if format == "json" else done.stdout

    return output


def cautions(plan):
    return {caution["code"]: caution["names"] for caution in plan["cautions"]}


def part_with(plan, member):
    return next(part for part in plan["parts"] if member in part["members"])


def member_exports(plan, key):
    found = (export for part in plan["parts"] for export in part["member_exports"])
    return {f"{export['owner']}.{export['name']}": export[key] for export in found}


def test_what_registers_itself_needs_a_blank_import(split):
    source = """package p
import "io"
var registry = map[string]any{}
func Register(n string, v any) bool { registry[n] = v; return true }
type Gzip struct{}
func (Gzip) init() bool { return true }
func init() { Register("gzip", Gzip{}) }
var _ = Register("zip", Gzip{})
var _ = Gzip{}.init()
var _ any = (*Gzip)(nil)
var _ = io.Reader(nil)
var _ = new(Gzip)
var done = Register("z", Gzip{})
"""
    together = "--together Register,registry --together Gzip,init@p.go,_@p.go,_@p.go#2,done"
    plan = split(source, f"--parts 2 --apart Register,Gzip {together}")

    assert cautions(plan)["init"] == ["_@p.go", "_@p.go#2", "done", "init@p.go"]
    assert cautions(plan)["blank-import"] == [part_with(plan, "Gzip")["name"]]


def test_a_name_is_taken_by_what_is_promoted_to_its_type_or_beside_it(split):
    source = """package p
import ("sync"; "image"; "example.org/absent")
type Cost int
type Conn struct { sync.Mutex; image.Point; x int; cost Cost }
func (c *Conn) lock() { c.Lock() }
type Inner struct { size int }
type Outer struct { Inner; Size int }
type Far struct { absent.Base; id int }
func Use(c *Conn, i Inner, f Far) { c.lock(); print(c.x, c.cost, i.size, f.id) }
"""
    plan = split(source, "--apart Conn,Use --apart Inner,Use --apart Far,Use")

    assert member_exports(plan, "needs_new_name") == {
        "Conn.lock": True,
        "Conn.x": True,
        "Conn.cost": False,
        "Inner.size": True,
        "Far.id": False,
    }
    assert cautions(plan)["promoted"] == ["Far"]


def test_anonymous_interfaces_and_generic_types_are_sealed_too(split):
    source = """package p
type Buf struct{}
func (Buf) flush() {}
type Flag struct{ flush bool }
type Other struct{}
func (Other) flush() error { return nil }
func Close(v any) { if f, ok := v.(interface{ flush() }); ok { f.flush() } }
type Node interface{ node() }
type Leaf[T any] struct{ V T }
func (Leaf[T]) node() {}
type Source interface{ next() int }
type Box[T any] struct{}
func (Box[T]) next() (t T) { return }
"""
    plan = split(
        source,
        "--apart Buf,Close --apart Flag,Other,Close --apart Node,Leaf --apart Source,Box",
    )

    seals = sorted(tuple(seal.values()) for part in plan["parts"] for seal in part["seals"])
    assert seals == [
        ("Close", ["flush"], ["Buf"], True),
        ("Node", ["node"], ["Leaf"], True),
        ("Source", ["next"], ["Box"], False),
    ]
    sure = dict.fromkeys(["Buf.flush", "Close.flush", "Leaf.node", "Node.node"], True)
    assert member_exports(plan, "certain") == sure | {"Box.next": False, "Source.next": False}


def test_only_the_members_that_are_used_are_exported(split):
    source = """package p
import ("sync/atomic"; "example.org/absent")
type A struct{ n, idle int }
type B struct{ n, lost int }
type Pair struct{ x, _, y int }
type Far struct{ lost int }
var config struct{ port, host int }
func Use(a atomic.Pointer[A], b B) {
    print(a.Load().n, config.port, absent.Get().lost)
    _ = []Pair{{1, 2, 3}, {}, {}, {}, {}, {}, {}, {}}
}
"""
    plan = split(source, "--parts 2 --apart A,Use --together A,B,Pair,Far,config")

    sure = dict.fromkeys(["A.n", "Pair.x", "Pair.y", "config.port"], True)
    assert member_exports(plan, "certain") == sure | {"B.lost": False, "Far.lost": False}


def test_markdown_counts_members_folds_blanks_and_cuts_no_list(split):
    source = "package p\ntype T struct{ n int }\nfunc Use(t T) int { return t.n }\n"
    source += "var _ = 1\nvar _ = 2\n" + "".join(f"var V{i} int\n" for i in range(6))
    arguments = "--parts 2 --apart T,Use --together T,_@p.go,_@p.go#2,V0,V1,V2,V3,V4,V5"

    text = split(source, arguments, "markdown")

    assert "and 1 name to export.\n\n1 of 1 reference crosses" in text
    assert "| 9 | 9 | 90% | 1 |" in text
    assert ", plus 2 declarations of `_`" in text
    assert "_@" not in text
    assert "would be lost: `V0`, `V1`, `V2`, `V3`, `V4`, `V5`." in text
