"""Seeded Go packages in which types often implement interfaces, and often just fail to.

To write some to a folder: python -m tests.support.methods FOLDER FIRST_SEED COUNT
"""

import random
import sys
from pathlib import Path

from tests.support.trees import GO_MOD, write_tree

# The spellings in a row are identical, and those in different rows are not. `_.` is package base.
SPELLINGS = [
    ["byte", "uint8", "_.Byte"],
    ["any", "interface{}", "interface{ any }"],
    ["_.ID", "(_.ID)"],
    ["ID"],
    ["[32]rune", "[sha256.Size]int32", "[_.Two << 4]rune", "[0x20]rune", "[_.Third * 16]rune"],
    ["[2]rune", '[len("é")]rune', "[_.Two]rune", "[5 / 2]rune", "[int(_.Third)]rune"],
    ["_.List[byte]", "_.List[_.Byte]", "_.Bytes"],
    ["[]byte", "_.Slice[byte]", "_.Slice[_.Byte]"],
    ["interface{ io.Closer }", "interface{ Close() error }"],
    ["io.Closer"],
    ["os.FileMode", "fs.FileMode"],
    ["chan<- chan int", "chan<- (chan int)"],
    ["chan (<-chan int)"],
    ["func(a, b int)", "func(int, int) ()"],
    ["func(int, ...int)"],
    ["struct{ A, B int }", "struct{ A int; B int }", 'struct{ A, B int "" }'],
    ["struct{ A, B int `x` }", 'struct{ A, B int "\\x78" }'],
    ["struct{ a int }"],
    ["struct{ _.ID }"],
    ["struct{ ID _.ID }"],
]
BASE = """package base
type (ID int; Byte = byte; List[T any] []T; Bytes = List[uint8]; Slice[T any] = []T)
const (First = iota; Second; Third)
const Two = Second + 1
type Box[T any] struct{}
func (*Box[U]) A(U) {}
type Taker[T any] interface{ B(T) }
type Sealed interface{ a() }
type Seal struct{}
func (Seal) a() {}
"""
HEADER = """package p
import ("crypto/sha256"; "io"; "io/fs"; "os"; "bufio"; "sync"; "testing"; %s "example.com/m/base")
var _ = []any{sha256.Size, io.EOF, fs.ErrExist, os.Args, bufio.ErrTooLong, _.Two}
type ID int
type (Locker interface{ sync.Locker }; Closer io.Closer; Test interface{ testing.TB })
type Reader interface{ Read([]byte) (int, error) }
"""
STANDARD = "sync.Mutex *os.File io.ReadCloser bufio.ReadWriter *testing.T error".split()
METHODS = ["A", "B", "a", "Close"]


def generate_methods(seeds):
    files = {"go.mod": GO_MOD, "base/base.go": BASE}
    for seed in seeds:
        files[f"p{seed}/p.go"] = _package(random.Random(seed))
    return files


def _package(rng):
    row = rng.randrange(len(SPELLINGS) - 1)
    rows = [row, row + 1]  # Neighbours are the nearest misses.

    def spelling():
        return rng.choice(SPELLINGS[rng.choice(rows)])

    def method(name):
        fixed = {"a": "a()", "Close": "Close() error"}
        return fixed.get(name) or f"{name}({rng.choice(['', 'x '])}{spelling()})"

    lines, embeddable = [], ["_.Seal", "_.Sealed", *STANDARD]
    for name in (f"I{serial}" for serial in range(6)):
        elements = [method(m) for m in rng.sample(METHODS, rng.randint(1, 2))]
        elements += rng.choice([[], [], [], ["_.Sealed"], ["Locker"]])
        lines.append(f"type {name} interface{{ {'; '.join(elements)} }}")
        embeddable.append(name)
    for serial in range(14):
        name = f"T{serial}"
        choices = [*embeddable, f"_.Box[{spelling()}]", f"_.Taker[{spelling()}]"]
        fields = rng.sample(choices, rng.randint(0, 3))
        own = rng.sample(METHODS, 3)
        if serial and rng.random() < 0.2:
            lines.append(f"type {name} {rng.choice(['', '*', '= '])}T{rng.randrange(serial)}")
            continue
        extra = rng.choice([[], [], [f"{own.pop()} int"], [f"*{name}"]])
        lines.append(f"type {name} struct{{ {'; '.join([*fields, *extra])} }}")
        lines.append(f"type Alias{name} = {name}")
        for chosen in own[: rng.randint(0, 2)]:
            receiver = rng.choice(["", "*", "Alias", "*Alias"]) + name
            lines.append(f"func ({receiver}) {method(chosen)} {{ panic(0) }}")
        embeddable += [rng.choice(["", "*"]) + name, f"Alias{name}"]
    qualifier = rng.choice(["base", "b"])
    text = HEADER % qualifier + "\n".join(lines)
    return text.replace("_.", f"{qualifier}.")


if __name__ == "__main__":
    folder, first, count = sys.argv[1:]
    write_tree(Path(folder), generate_methods(range(int(first), int(first) + int(count))))
