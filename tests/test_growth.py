"""Work and memory grow in step with the input. Work is counted in lines of Python, not timed."""

import sys
import tracemalloc

import pytest

from benchmarks import shapes
from tests.support.repos import godeps_in

RULE = '[[rule]]\nname = "r"\nfrom = ["own", "!./p1"]\ndeny = ["./p1"]\ntransitive = true'


def lines_run(work):
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(before)
    return count


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def with_rule(size):
    yield from shapes.many_packages(size)
    yield "godeps.toml", RULE


def with_a_component_for_each_package(size):
    yield from shapes.many_packages(size)
    lines = (f'c{n} = ["./p{n}/..."]' for n in range(size // 2))
    yield "godeps.toml", "\n".join(["[components]", *lines])


def users_of_a_hub(size):
    for start in range(0, size, 20):
        users = (f"type T{n} struct{{ h *Hub }}" for n in range(start, start + 20))
        yield f"p0/f{start}.go", "\n".join(["package p0", *users])
    yield "p0/hub.go", "package p0\ntype Hub struct{}"


IMPLEMENTS = "graph --edges declared,implements --format json"
CASES = [
    (shapes.many_packages, "check --tests", 100, lines_run),
    (shapes.many_modules, "graph --format json", 150, lines_run),
    (shapes.wide_method_sets, IMPLEMENTS, 200, lines_run),
    (shapes.wide_method_sets, IMPLEMENTS, 200, peak_bytes),
    (shapes.wide_method_sets, "split ./p0", 200, peak_bytes),
    (shapes.ring, "check", 300, lines_run),
    (shapes.chain, "split ./p0", 300, lines_run),
    (users_of_a_hub, "split ./p0", 500, lines_run),
    (with_rule, "check", 300, lines_run),
    (with_a_component_for_each_package, "graph --level component --format json", 100, lines_run),
]


@pytest.mark.parametrize(("shape", "command", "size", "measure"), CASES)
def test_four_times_the_input_costs_under_five_times_as_much(
    tmp_path, shape, command, size, measure
):
    def run_on(count):
        def run():
            done = godeps_in(tmp_path / str(count), *command.split(), "--no-cache", "--jobs", "1")
            assert done.code in (0, 1), done.err

        shapes.write(tmp_path / str(count), shape, count)
        return run

    run_on(20)()  # The first run also pays for imports.
    assert measure(run_on(4 * size)) < 5 * measure(run_on(size))
