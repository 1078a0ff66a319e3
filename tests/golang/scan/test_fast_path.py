"""The fast paths against tree-sitter on the text as it stands."""

import random
import re
import subprocess
from pathlib import Path

import pytest

from godeps.golang.scan import declarations, fast_path, skim
from godeps.golang.scan import file as parse_file


def without_fast_paths(source):
    with pytest.MonkeyPatch.context() as patch:
        for name in "package_name", "imports", "type_spec", "signature_form":
            patch.setattr(fast_path, name, lambda *_: None)
        patch.setattr(fast_path, "receiver", declarations.receiver)
        patch.setattr(skim, "_FAST_PATH", re.compile(b"(?!)"))
        return parse_file.read_facts(source)


def test_on_real_code(go):
    goroot = Path(subprocess.check_output([go, "env", "GOROOT"], text=True).strip())
    paths = [path for top in ("go", "net/http") for path in goroot.glob(f"src/{top}/**/*.go")]
    for path in filter(Path.is_file, paths):
        assert parse_file.read_facts(path.read_bytes()) == without_fast_paths(path.read_bytes()), (
            path
        )
    assert fast_path.signature_form.cache_info().hits > 100


@pytest.mark.parametrize(
    "declaration",
    [
        "type A struct {\n\ta, b B // c\n\r\n\t*p.C `tag`\n\tD[E]\n\tf func(G) H\r\n}",
        "type A struct {\n\ta,\n\tb B\n}",
        "type A struct {\n\ta func(\n\tB,\n)\n}",
        "type A struct {\n\ta struct {\n\tB\n}\n}",
        "type A struct {\n\ta [N]B\n\tc [3]D\n}",
        "type A struct {\n\ta B; c D\n}",
        "type A struct {\n\ta B }",
        "type A struct {\n\ta b c\n}",
        "type A struct {\n\ta type\n}",
        "type A struct {\n\ta B /* b\n*/ C\n}",
        "type A interface {\n\tM(B) C // d\n\n\tN()\n}",
        "type A interface {\n\tM(B)\n\tC\n\t*D\n}",
        "type A interface {\n\tM(B) `tag`\n}",
        'import (\n\t_ "a" // b\n\n\t. "c"\n\td "e\\x66"\n)',
        'import (\n\t"a"; "b"\n)',
        'import (\n\ta\n"b"\n)',
        "func (a *A[T]) M(T, p.T, B) (c [T.N]C) {}",
        "func (a *A[T]) M(t T, u p.T) nil {}",
        "func (a A) M(b B,, c C) {}",
        "func (a A) M(b B) C\r\nfunc (a A) N()",
        "func (a A) M() chan\nB",
        "func (a A) M() (b /* c */ B)",
        "func (a A) M() type {}",
        "func f() var\ntype A B",
        "var a = &B{\n}.c\ntype A B",
        "var a = b(`\ntype A B`) +\ntype C D",
        "var a = map\ntype A B",
        "type A map[B]struct{ c C }",
        "type A struct\n{ b B }",
        "type A struct {\n\tp .B\n\t* C\n\td, e, f map[*G][]p.H[I]\n\tj chan<- <-chan K\n}",
        "type A struct {\n\ta [N + 1]B /* c */\n\td func(func(E)) F\n\tG[H]\n}",
        "type A interface {\n\tp.B\n\tM(a, b C, d ...E) (F, G)\n\tH[I]\n}",
        "type A interface {\n\tM() {}\n}",
        "func (a A) M(b B, C) {}",
        "func (a A) M(B, c C, chan D) {}",
        "func (a A) M(chan B, ...C) (d, e F[G]) {}",
        "func (a A) M(type B) map[C] {}",
        "type A struct {\n\tCafé\n}",
        "type A = *p.B",
        "type A (B)",
        "type A G[B, p.C]",
        "type A [T any]G[T]",
        "type A[T any] = []T",
        "type A [N]B",
        "type A func(a, b B, c ...C) (D, error)",
        "type A chan<- map[B]interface{}",
        "type A = = B",
        "type A range",
        "type _ B",
        "type (A B)",
        "func type() any",
        "func (a A) var() B {}",
        "func f(b B) { g(C{}) }\nvar v = D{e}\nconst c = 1",
    ],
)
def test_on_near_misses(declaration):
    source = f"package m\n{declaration}\n".encode()
    assert parse_file.read_facts(source) == without_fast_paths(source)


def test_a_very_long_signature_is_left_to_the_parser():
    """The patterns would take quadratic time."""
    signature = b"(%b)" % b", ".join([b"B"] * 2000)
    assert fast_path.signature_form(signature) is None
    assert len([*parse_file.read_facts(b"package m\nfunc (A) M" + signature).mentions()]) == 2000


WORDS = "a b T U p.T p.t _ nil new map type Café é.T pé.T p.Té mapé".split()
CONSTRUCTORS = ["*", "[]", "[3]", "[03]", "[N]", "chan ", "<-chan ", "chan<- ", "..."]


def random_type(rng):
    word = rng.choice(WORDS)
    match rng.randrange(14):
        case 0 | 1 | 2:
            return rng.choice(CONSTRUCTORS) + random_type(rng)
        case 3:
            return f"map[{random_type(rng)}]{random_type(rng)}"
        case 4:
            return f"{word}[{random_type(rng)}]"
        case 5:
            return "func" + random_signature(rng)
        case 6:
            return rng.choice(["interface{}", "struct{}"])
    return word


def random_list(rng):
    named = rng.random()
    names = (f"{rng.choice(WORDS)} " * (rng.random() < named) for _ in range(rng.randrange(3)))
    return f"({', '.join(name + random_type(rng) for name in names)})"


def random_signature(rng):
    result = rng.choice([None, random_type, random_list])
    return random_list(rng) + (f" {result(rng)}" if result else "")


def random_declaration(rng):
    names = rng.choice(["", "a ", "a", "a, b ", "aé ", "a, bé "])
    return rng.choice(
        [
            f"type A {rng.choice(['', '= '])}{random_type(rng)}",
            f"type A struct {{\n\t{names}{random_type(rng)}\n}}",
            f"type A interface {{\n\t{random_type(rng)}\n}}",
            f"type A interface {{\n\tM{random_signature(rng)}\n}}",
            f"func (a A) M{random_signature(rng)} {{}}",
        ]
    )


def test_on_random_types():
    rng = random.Random(0)
    for _ in range(3000):
        source = f"package m\n{random_declaration(rng)}\n".encode()
        assert parse_file.read_facts(source) == without_fast_paths(source), source
