"""Work and memory grow in step with the input. Work is counted in lines of Python, not timed."""

import sys
import tracemalloc

import pytest

from benchmarks import shapes
from tests.support.repos import godeps_in

RULE = '[[rule]]\nname = "r"\nfrom = ["own", "!./p1"]\ndeny = ["./p1"]\n'


def lines_run(work, within=""):
    """`within` counts only the lines of the file with this name, and of all that it calls."""
    count = 0

    def count_line(*_):
        nonlocal count
        count += 1
        return count_line

    def on_call(frame, *_):
        is_counted = frame.f_back.f_trace is count_line or frame.f_code.co_filename.endswith(within)
        return count_line if is_counted else None

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        work()
    finally:
        sys.settrace(before)
    return count


def lines_of_postprocessing(work):
    return lines_run(work, within="postprocessing.py")


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def with_rule(size):
    yield from shapes.many_packages(size)
    yield "godeps.toml", RULE + "transitive = true"


def with_api_rule(shape, more=""):
    def files(size):
        yield from shape(size)
        yield "godeps.toml", f"{RULE}api = true\n{more}"

    files.__name__ = shape.__name__
    return files


def chain_with(rule):
    """Each package imports the one before, and only the last of those imports the target."""

    def chain_of_packages(size):
        yield "go.mod", f"module {shapes.MODULE}"
        yield "godeps.toml", rule
        yield "p1/a.go", "package p1\ntype T struct{ X int }"
        for n in range(2, size):
            code = f"type T struct{{ X int; t p{n - 1}.T }}\nfunc f(t T) {{ _ = t.t.X }}"
            yield f"p{n}/a.go", f'package p{n}\nimport "{shapes.MODULE}/p{n - 1}"\n{code}'

    return chain_of_packages


def leak_through_a_wide_type(size):
    """Each type that embeds `base` breaks the rule, through one of its many methods."""
    yield from shapes.promoted_signatures(size)
    yield "p1/secret.go", "package p1\ntype Secret int"
    yield "p0/leak.go", f'package p0\nimport "{shapes.MODULE}/p1"\nfunc (base[T]) Leak(p1.Secret)'


def a_leak_behind_each_tag(size):
    yield "p1/secret.go", "package p1\ntype Secret int"
    for n in range(2, size):
        head = f'package p{n}\nimport "{shapes.MODULE}/p1"'
        yield f"p{n}/on.go", f"//go:build tag{n}\n\n{head}\ntype T = p1.Secret"
        yield f"p{n}/off.go", f"//go:build !tag{n}\n\npackage p{n}\ntype T int"
        yield f"p{n}/f_windows.go", f"package p{n}\nfunc F(T)"


def two_revisions(shape):
    def files(size):
        for path, text in [("go.mod", f"module {shapes.MODULE}"), *shape(size)]:
            yield f"old/{path}", text
            yield f"new/{path}", text.replace("T7 ", "U7 ").replace("T7)", "U7)")

    files.__name__ = shape.__name__
    return files


def with_a_component_for_each_package(size):
    yield from shapes.many_packages(size)
    lines = (f'c{n} = ["./p{n}/..."]' for n in range(size // 2))
    yield "godeps.toml", "\n".join(["[components]", *lines])


def folders_to_divide_and_gather(size):
    for n in range(size):
        for folder, target in (f"p{n}", "f/base"), (f"f/x{n}", f"p{n}"), (f"f/y{n}", f"p{n}"):
            yield f"{folder}/a.go", f'package p\nimport _ "example.com/m/{target}"'
    yield "f/base/a.go", "package p"


def users_of_a_hub(size):
    for start in range(0, size, 20):
        users = (f"type T{n} struct{{ h *Hub }}" for n in range(start, start + 20))
        yield f"p0/f{start}.go", "\n".join(["package p0", *users])
    yield "p0/hub.go", "package p0\ntype Hub struct{}"


def embedders_of_a_wide_interface(size):
    yield (
        "p0/w.go",
        "package p0\ntype W interface{\n" + "".join(f"M{n}()\n" for n in range(size)) + "}",
    )
    yield (
        "p0/g.go",
        "package p0\ntype G[T any] struct{\n" + "".join(f"f{n} T\n" for n in range(size)) + "}",
    )
    users = (f"type T{n} struct{{ W }}\nvar _ = G[int]{{}}.f{n}" for n in range(size))
    yield "p0/users.go", "\n".join(["package p0", *users])


def closers(size):
    for n in range(size):
        types = "type Closer interface{ Close() error }\ntype T int"
        yield f"p{n}/a.go", f"package p{n}\n{types}\nfunc (T) Close() error"
    yield "p7/b.go", "package p7\ntype T7 struct{ T }"


def calls_through_like_interfaces(size):
    """A chain of functions, each of which converts to an interface of its own, and asserts it."""
    lines = ["package main", "func main() { f0(nil) }", f"func f{size}(any) {{}}"]
    for n in range(size):
        lines += f"type I{n} interface{{ Get() int; Put(int) }}", f"type T{n} struct{{ Next *T0 }}"
        lines += f"func (T{n}) Get() int {{ return 0 }}", f"func (T{n}) Put(int) {{}}"
        lines.append(
            f"func f{n}(v any) {{ I{n}(T{n}{{}}).Get(); f{n + 1}(v.(I{n})); v.(x).Put(1) }}"
        )
    yield "p0/a.go", "\n".join(lines)


def converted_embedders_of_a_wide_interface(size):
    yield from embedders_of_a_wide_interface(size)
    own = (f"func (T{n}) M{n}() {{}}\nvar _ W = T{n}{{}}" for n in range(size))
    yield "p0/converted.go", "\n".join(["package p0", *own])


def a_cycle_in_each_file(size):
    for n in range(size):
        yield f"p0/f{n}.go", f"package p0\ntype A{n} struct{{ b{n} *B{n} }}\ntype B{n} []A{n}"


IMPLEMENTS = "graph --edges declared,implements --format json"
SYMBOLS = "graph --level symbol --format json"
API = "graph --api --format json"
CASES = [
    (shapes.many_packages, "check --tests", 100, lines_run),
    (shapes.many_packages, "check", 500, lines_run),
    (shapes.many_tags, "show Bottom.End", 100, lines_run),
    (shapes.many_modules, "graph --format json", 150, lines_run),
    (shapes.wide_method_sets, IMPLEMENTS, 200, lines_run),
    (shapes.wide_method_sets, IMPLEMENTS, 200, peak_bytes),
    (shapes.promoted_signatures, IMPLEMENTS, 50, lines_run),
    (shapes.wide_method_sets, "split ./p0", 50, peak_bytes),
    (shapes.promoted_signatures, "split ./p0", 150, peak_bytes),
    (shapes.wide_method_sets, SYMBOLS, 100, lines_run),
    (embedders_of_a_wide_interface, SYMBOLS, 100, lines_run),
    (shapes.ring, "check", 300, lines_run),
    (a_cycle_in_each_file, "check", 200, lines_run),
    (shapes.chain, "split ./p0", 150, lines_run),
    (users_of_a_hub, "split ./p0", 100, lines_run),
    (users_of_a_hub, "split ./p0", 250, lines_of_postprocessing),
    (with_rule, "check", 300, lines_run),
    (folders_to_divide_and_gather, "graph --level component --format json", 110, lines_run),
    (with_a_component_for_each_package, "graph --level component --format json", 100, lines_run),
    (with_api_rule(shapes.wide_method_sets), "check", 50, lines_run),
    (with_api_rule(shapes.ring), "check", 50, lines_run),
    (with_api_rule(shapes.ring, "transitive = true"), "check", 50, lines_run),
    (with_api_rule(shapes.many_tags), "check", 700, lines_run),
    (with_api_rule(shapes.many_tags), "check", 250, peak_bytes),
    (with_api_rule(a_leak_behind_each_tag), "check", 140, lines_run),
    (chain_with(RULE + "api = true"), "check", 50, lines_run),
    (chain_with(RULE + "uses = true\ntransitive = true"), "check", 30, lines_run),
    (with_api_rule(leak_through_a_wide_type), "check", 50, lines_run),
    (shapes.ring, API, 50, lines_run),
    (shapes.promoted_signatures, API, 50, lines_run),
    (shapes.ring, "show Top.T9", 200, lines_run),
    (shapes.ring, IMPLEMENTS, 100, lines_run),
    (calls_through_like_interfaces, "unused", 50, lines_run),
    (converted_embedders_of_a_wide_interface, "unused", 50, lines_run),
    (shapes.ring, "unused", 100, lines_run),
    (closers, "show p1.T", 50, lines_run),
    (closers, "show p1.Closer", 50, lines_run),
    (two_revisions(closers), "diff old new", 50, lines_run),
    (two_revisions(shapes.ring), "diff old new", 40, lines_run),
    (two_revisions(shapes.promoted_signatures), "diff old new", 200, lines_run),
]


@pytest.mark.parametrize(("shape", "command", "size", "measure"), CASES)
def test_four_times_the_input_costs_under_five_times_as_much(
    tmp_path, monkeypatch, shape, command, size, measure
):
    # A split makes fewer tries on a larger package, which would hide the growth of each.
    monkeypatch.setattr("godeps.split.partition.search._MOST_TRIES", 2)

    def run_on(count):
        def run():
            done = godeps_in(tmp_path / str(count), *command.split(), "--no-cache", "--jobs", "1")
            assert done.code in (0, 1), done.err

        shapes.write(tmp_path / str(count), shape, count)
        return run

    run_on(20)()  # The first run also pays for imports.
    assert measure(run_on(4 * size)) < 5 * measure(run_on(size))
