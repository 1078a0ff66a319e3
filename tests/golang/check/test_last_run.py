"""After an edit of a declaration, only the files that it can affect are done again."""

import pytest

from godeps.golang.cache.on_disk import answer_cache
from godeps.golang.check.files import check_file
from godeps.golang.check.results import serialise
from godeps.golang.check.sources import key_of
from tests.support.checker import checked_program

LIB = """package lib
type T struct{ F int }
type U struct{ F int }
type Alias = U
const ( A = iota; B )
func New() T { return T{} }
"""
FILES = {
    "lib/a.go": LIB,
    "lib/b.go": "package lib\nfunc other() {}\n",
    "lib/c.go": "package lib\nvar table = [...]T{B: {}}\nfunc Get() U { return U{} }",
    "mid/a.go": 'package mid\nimport "example.com/m/lib"\nvar V = lib.New()\ntype S struct{lib.U}',
    "mid/b.go": "package mid\nfunc (S) M() {}\nfunc Make() (s S)",
    "top/a.go": 'package top\nimport "example.com/m/mid"\nfunc f() { mid.V.F++ }\n',
    "top/b.go": 'package top\nimport "example.com/m/mid"\nfunc g() { mid.Make().G() }\n',
}


def run(root, files, cache):
    done = set()

    def job(checker, file):
        done.add("/".join(file.scope.path.split("/")[-2:]))
        return serialise(check_file(checker, file))

    checked = checked_program(root, files, cache)
    keys = {file.path: key_of(package) for package, file in checked.program.selected_files()}
    return checked.answers(job, keys, cache and answer_cache(cache)), done


@pytest.mark.parametrize(
    ("edit", "redone"),
    [
        ({"lib/a.go": LIB + "func Added() {}"}, "lib/a.go"),
        ({"lib/a.go": LIB.replace("T { return T", "U { return U")}, "lib/a.go mid/a.go top/a.go"),
        ({"lib/a.go": LIB.replace("A = iota", "A = iota + 1")}, "lib/a.go lib/c.go"),
        (
            {"lib/d.go": "package lib\nfunc (U) G() {}"},
            "lib/a.go lib/c.go lib/d.go mid/a.go mid/b.go top/b.go",
        ),
        ({"lib/d.go": "package lib\nfunc (Alias) G() {}"}, " ".join([*FILES, "lib/d.go"])),
        (
            {"mid/a.go": FILES["mid/a.go"].replace("example.com/m/lib", "far.example/lib")},
            "mid/a.go mid/b.go top/a.go top/b.go",
        ),
    ],
    ids=["function", "result", "constant", "method", "method of an alias", "import"],
)
def test_the_results_are_those_of_a_fresh_run(tmp_path, edit, redone):
    root, cache = tmp_path / "tree", tmp_path / "cache"
    run(root, FILES, cache)
    results, done = run(root, edit, cache)
    assert results == run(root, {}, None)[0]
    assert done == set(redone.split())
    assert run(root, {}, cache) == (results, set())
