"""Go trees of any size, in the shapes on which a graph algorithm is most likely to be slow.

Each has packages `p0` and `p1`, and a type `Top` whose field `Next` leads to a type `Bottom`.
Those of `BODY_SHAPES` also have a method `Top.Run`, whose calls lead to `Bottom.End`.
Its source and its graph grow in proportion to `size`, which is roughly the number of types.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

Files = Iterator[tuple[str, str]]
Shape = Callable[[int], Files]

MODULE = "example.com/m"
_DECLARATIONS_PER_FILE = 20
_ENDS = ["type Top struct{ Next *Bottom }", "type Bottom struct{}"]


def write(root: Path, shape: Shape, size: int) -> None:
    """Write a tree of this shape and size."""
    for path, text in [
        ("go.mod", f"module {MODULE}\n"),
        ("p1/doc.go", "package p1\n"),
        *shape(size),
    ]:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)


def _package(folder: str, declarations: Sequence[str], **imports: str) -> Files:
    """The imports are in the first file only."""
    for start in range(0, len(declarations), _DECLARATIONS_PER_FILE):
        lines = [f"package {folder.rpartition('/')[2]}"]
        lines += [f'import {name} "{path}"' for name, path in imports.items() if not start]
        lines += declarations[start : start + _DECLARATIONS_PER_FILE]
        yield f"{folder}/f{start}.go", "\n".join(lines) + "\n"


def _ordinary_types(count: int, rng: random.Random) -> list[str]:
    """Types mostly name those just before them, and now and then close a cycle."""
    types = []
    for n in range(count):
        a, b, c = (min(count - 1, max(0, n - rng.randint(-1, 30))) for _ in range(3))
        method = f"func (t T{n}) M(*T{c}) {{ println(t.a{n}) }}"
        types.append(f"type T{n} struct {{\n\ta{n} *T{a}\n\tb []T{b}\n}}\n{method}")
    return types


def ordinary(size: int) -> Files:
    """Packages of 50 types that each import an earlier one, and one with a fifth of all types."""
    rng = random.Random(0)
    # The gate follows renames only on a cycle, so one that will be renamed is there at any size.
    cycle = ["type CycleT7 struct{ c *Cycle }", "type Cycle struct{ t *CycleT7 }"]
    yield from _package("p0", [*_ENDS, *cycle, *_ordinary_types(size // 5, rng)])
    for n in range(1, size // 60):
        types = ["func (T0) Below(below.T0) {}", *_ordinary_types(50, rng)]
        yield from _package(f"p{n}", types, below=f"{MODULE}/p{rng.randrange(n)}")


def hub(size: int) -> Files:
    """All types use one. Every tenth also forms a cycle with another, which lists them."""
    fields = "".join(f"\tf{n} *T{n}\n" for n in range(0, size, 10))
    hubs = ["type Hub struct{}", f"type Registry struct {{\n{fields}}}"]
    users = [
        f"type T{n} struct{{ h *Hub{'' if n % 10 else '; r *Registry'} }}" for n in range(size)
    ]
    yield from _package("p0", [*_ENDS, *hubs, *users])


def ring(size: int) -> Files:
    """Each type embeds the next, and the last embeds the first."""
    types = [f"type T{n} struct{{ *T{(n + 1) % size} }}" for n in range(size)]
    yield from _package("p0", ["type Top struct{ *T0; Next *Bottom }", _ENDS[1], *types])


def chain(size: int) -> Files:
    """Each type holds the next, and reads a field of it."""
    link = "type T{0} struct{{ f{0} *T{1} }}\nfunc (t T{0}) M() {{ _ = t.f{0}.f{1} }}"
    ends = ["type Top struct{ Next T0 }", f"type T{size} struct{{ f{size} Bottom }}", _ENDS[1]]
    yield from _package("p0", [*ends, *(link.format(n, n + 1) for n in range(size))])


def wide_method_sets(size: int) -> Files:
    """Types embed one with as many methods, override one, and so implement a wide interface."""
    numbers = range(size // 2)
    methods = "".join(f"\tM{n}()\n" for n in numbers)
    shared = ["type Base struct{ s Server }", f"type Server interface {{\n{methods}}}"]
    each = "func (Base) M{0}() {{}}\ntype T{0} struct{{ Base }}\nfunc (T{0}) M{0}() {{}}"
    yield from _package("p0", [*_ENDS, *shared, *map(each.format, numbers)])


def promoted_signatures(size: int) -> Files:
    """Types embed an unexported generic one with as many methods, whose signatures name types."""
    shared = ["type base[T any] struct{}", "func (base[T]) Renamed(T7) {}"]
    each = (
        "type In{0} struct{{}}\nfunc (base[T]) M{0}(In{0}, *Bottom) *T {{ return nil }}\n"
        "type S{0} struct{{ base[S{0}] }}"
    )
    yield from _package("p0", [*_ENDS, "type T7 int", *shared, *map(each.format, range(size // 2))])


def _linked_package(folder: str, used: str) -> Files:
    """A package with a tangle, and another in its tests, that uses `p0` and one other package."""
    types = ["type T7 struct{ b *B; u *used.T7 }", "type B struct{ t *T7; h hub.Top }"]
    yield from _package(folder, types, used=used, hub=f"{MODULE}/p0")
    fakes = "type fake struct{ c *call }\ntype call struct{ f *fake }"
    yield f"{folder}/a_test.go", f"package {folder.rpartition('/')[2]}\n{fakes}\n"


def _hub_package() -> Files:
    yield from _package("p0", [*_ENDS, *_ordinary_types(20, random.Random(0))])


def many_packages(size: int) -> Files:
    """Small packages side by side, which each import the one before and the first."""
    yield from _hub_package()
    for n in range(1, size // 2):
        yield from _linked_package(f"p{n}", f"{MODULE}/p{n - 1}")


def ring_of_packages(size: int) -> Files:
    """Each package imports the next, and the last imports the first, as in a half-done move."""
    yield from _hub_package()
    count = size // 2
    for n in range(1, count + 1):
        yield from _linked_package(f"p{n}", f"{MODULE}/p{n % count + 1}")


def many_modules(size: int) -> Files:
    """A workspace of modules that each replace five siblings, and import one absent package."""
    yield from _hub_package()
    numbers = range(1, size // 3)
    yield "go.work", "use .\n" + "".join(f"use ./p{n}\n" for n in numbers)
    for n in numbers:
        replaces = (f"replace {MODULE}/p{d} => ../p{d}\n" for d in range(max(1, n - 5), n))
        yield f"p{n}/go.mod", f"module {MODULE}/p{n}\n" + "".join(replaces)
        yield from _linked_package(f"p{n}", f"{MODULE}/p{n - 1}")
        yield f"p{n}/absent.go", f'package p{n}\nimport "github.com/x/y"\ntype Y y.Y\n'


def deep_folders(size: int) -> Files:
    """Branches that are 40 folders deep. A greater depth would also make each name longer."""
    yield from _hub_package()
    for branch in range(1, size // 80 + 1):
        folder, used = f"p{branch}", f"{MODULE}/p0"
        for _ in range(40):
            yield from _linked_package(folder, used)
            folder, used = f"{folder}/d", f"{MODULE}/{folder}"


def _with_run(body: str, declarations: Sequence[str], **imports: str) -> Files:
    run = f"func (t Top) Run() {{ {body} }}", "func (Bottom) End() error { return nil }"
    yield from _package("p0", [*_ENDS, *run, *declarations], **imports)


def deep_expressions(size: int) -> Files:
    """One long chain of selectors and one long sum, each of which is a tree as deep as long."""
    links = "func (t Top) Same() Top { return t }", "func (Top) One() int { return 1 }"
    body = f"t{'.Same()' * size}.Next.End(); _ = 0{' + t.One()' * size}"
    yield from _with_run(body, links)


def chain_of_calls(size: int) -> Files:
    """Each function calls the next."""
    calls = [f"func F{n}(b *Bottom) {{ F{n + 1}(b) }}" for n in range(size)]
    yield from _with_run("F0(t.Next)", [*calls, f"func F{size}(b *Bottom) {{ b.End() }}"])


def many_tags(size: int) -> Files:
    """Small packages, each with a tag of its own that chooses between two files."""
    yield from _with_run("t.Next.End()", [])
    for n in range(2, size // 5):
        for name, sign in ("on", ""), ("off", "!"):
            head = f'//go:build {sign}tag{n}\n\npackage p{n}\nimport "{MODULE}/p0"\n'
            types = "type A struct{ b *B }\ntype B struct{ a *A; p0.Bottom }\n"
            yield f"p{n}/{name}.go", f"{head}{types}func F(a A) {{ a.b.End() }}\n"


def like_interfaces(size: int) -> Files:
    """Each package has an interface with the same method, which one type implements."""
    yield from _with_run("Ender(t.Next).End()", ["type Ender interface{ End() error }"])
    for n in range(2, size // 2):
        own = "type Ender interface{ End() error }", "func F(e Ender) { e.End() }"
        yield from _package(f"p{n}", own)


BODY_SHAPES: dict[str, Shape] = {
    "expressions": deep_expressions,
    "calls": chain_of_calls,
    "tags": many_tags,
    "interfaces": like_interfaces,
}
SHAPES: dict[str, Shape] = {
    "ordinary": ordinary,
    "hub": hub,
    "ring": ring,
    "chain": chain,
    "methods": wide_method_sets,
    "promoted": promoted_signatures,
    "packages": many_packages,
    "import ring": ring_of_packages,
    "modules": many_modules,
    "deep": deep_folders,
    **BODY_SHAPES,
}
