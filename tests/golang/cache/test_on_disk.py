import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from godeps.golang.cache.serialisation import deserialise, serialise
from godeps.golang.facts import Tier
from godeps.golang.scan import file as parse_file
from godeps.sources.cache import Cache
from tests.support.graphs import run
from tests.support.limits import unprivileged
from tests.support.repos import godeps_in, types
from tests.support.trees import FIXTURE, GO_MOD, write_tree


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def parsed(monkeypatch):
    sources, read = [], parse_file.read_all_facts
    monkeypatch.setattr(parse_file, "read_all_facts", lambda *a: sources.extend(a[0]) or read(*a))
    return sources


def graph(cache, *flags, tree=FIXTURE):
    done = godeps_in(tree, "graph", "--format", "json", "--cache-dir", cache, *flags)
    assert done.code == 0, done.err
    return done


@pytest.mark.parametrize("tier", list(Tier))
def test_facts_come_back_as_they_went_in(tier):
    sources = [path.read_bytes() for path in FIXTURE.rglob("*.go")] + [b"package \xff\nfunc {"]
    for source in sources:
        facts = parse_file.read_facts(source, tier)
        assert repr(deserialise(serialise(facts))) == repr(facts)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_file_skipped_for_one_build_is_read_for_another(cache, tmp_path, jobs, parsed):
    padding = f"// {'x' * 1_500_000}\n"
    files = {f"f{n}.go": f"//go:build t{n % 2}\n\n{types(f'T{n}')}{padding}" for n in range(12)}
    tree = write_tree(tmp_path / "tree", {"go.mod": GO_MOD, **files})
    for tag in "t0", "t1", "t0":
        flags = "--tags", tag, "--jobs", jobs
        off = graph(cache, *flags, "--no-cache", tree=tree)
        parsed.clear()
        assert graph(cache, *flags, tree=tree) == off
        assert jobs == 1 or len(parsed) < 3, "the workers left their share to this process"


def test_an_import_path_that_json_could_change(cache, tmp_path):
    source = r'package m; import x "a.b/\ud83d\ude00"; type A x.B'
    tree = write_tree(tmp_path / "tree", {"go.mod": GO_MOD, "a.go": source})
    assert graph(cache, tree=tree) == graph(cache, tree=tree)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("command", ["graph --level symbol --format json", "unused", "check"])
def test_names_that_are_not_utf8(cache, tmp_path, command):
    source = f"{types('A>B B>A')}\nvar v struct{{ f A }}\nfunc F() {{ _ = v.f; missing() }}\n"
    tree = write_tree(tmp_path / "tree", {"go.mod": GO_MOD, "caf\udce9/th\udce9.go": source})
    off = godeps_in(tree, *command.split(), "--no-cache")
    assert off.code < 2
    assert "xe9" in off.out
    for _ in "cold", "warm":
        assert godeps_in(tree, *command.split(), "--cache-dir", cache) == off


def test_it_serves_a_fresh_checkout_but_no_other_tier(cache, tmp_path, parsed):
    first, second = (shutil.copytree(FIXTURE, tmp_path / name) for name in "ab")
    off = graph(cache, "--no-cache", tree=first)
    assert not cache.exists()
    assert graph(cache, tree=first) == off
    parsed.clear()
    assert (graph(cache, tree=second), parsed) == (off, [])
    assert graph(cache, "--level", "decl") == graph(cache, "--level", "decl", "--no-cache")


def test_an_edit_that_keeps_size_and_time_is_seen(cache, tmp_path):
    tree = write_tree(tmp_path / "tree", {"go.mod": GO_MOD, "a.go": types("A>B")})
    status = (tree / "a.go").stat()
    graph(cache, tree=tree)
    (tree / "a.go").write_text(types("A>C"))
    os.utime(tree / "a.go", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert "m.C" in graph(cache, tree=tree).out


def flip_bytes(file, seed):
    data, rng = bytearray(file.read_bytes()), random.Random(seed)
    for _ in range(40):
        data[rng.randrange(len(data))] = rng.randrange(256)
    file.write_bytes(data)


def execute(statement):
    def damage(file):
        database = sqlite3.connect(file)
        database.executescript(statement)
        database.close()

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        *(lambda file, seed=seed: flip_bytes(file, seed) for seed in range(8)),
        lambda file: file.write_bytes(file.read_bytes()[:5000]),
        lambda file: file.write_bytes(b"not a database" * 100),
        lambda file: (file.unlink(), os.mkfifo(file)),
        lambda file: (shutil.rmtree(file.parent), file.parent.touch()),
        execute("UPDATE entries SET (checksum, value) = (SELECT checksum, value FROM entries)"),
        execute("UPDATE entries SET value = 7, used = 'never'"),
        execute("DROP TABLE entries; CREATE TABLE entries (other)"),
    ],
)
def test_a_damaged_cache_changes_nothing(cache, damage):
    cold = graph(cache)
    damage(next(cache.iterdir()))
    assert graph(cache) == graph(cache) == cold


@pytest.mark.parametrize("word", [b"SQLite format", b"CREATE TABLE"])
def test_a_damaged_cache_heals(cache, parsed, word):
    graph(cache)
    file = next(cache.iterdir())
    file.write_bytes(file.read_bytes().replace(word, word[:-4] + b"\xaa" + word[-3:]))
    graph(cache)
    graph(cache)
    parsed.clear()
    graph(cache)
    assert not parsed


def test_runs_side_by_side_and_with_a_full_disk(cache, tmp_path):
    command = [sys.executable, "-m", "godeps", "graph", "--format", "json", "--cache-dir"]
    full = ["sh", "-c", 'trap "" XFSZ; ulimit -f 16; exec "$@"', "sh", *command, tmp_path / "full"]
    runs = [
        subprocess.Popen(arguments, cwd=FIXTURE, stdout=subprocess.PIPE, text=True)
        for arguments in ([*command, cache], [*command, cache], [*command, cache], full)
    ]
    assert {one.communicate()[0] for one in runs} == {graph(cache, "--no-cache").out}


def test_the_oldest_entries_make_room(cache):
    store, rng = Cache(cache, max_bytes=200_000), random.Random(0)
    for number in range(100):
        store.put(str(number), rng.randbytes(10_000))
        store.close()
    assert list(store.get(["0", "99"])) == ["99"]
    assert next(cache.iterdir()).stat().st_size <= 200_000


def test_one_run_cannot_overfill_it(cache):
    store, rng = Cache(cache, max_bytes=200_000), random.Random(0)
    for number in range(100):
        store.put(str(number), rng.randbytes(10_000))
    store.close()
    assert list(store.get(["0", "99"])) == ["0"]
    assert next(cache.iterdir()).stat().st_size <= 200_000


def test_what_is_used_counts_as_new(cache):
    graph(cache)
    execute("UPDATE entries SET used = 0")(file := next(cache.iterdir()))
    graph(cache)
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("SELECT min(used) FROM entries").fetchone()[0] > 0


def test_a_read_only_cache_changes_nothing(cache, tmp_path):
    tree = write_tree(tmp_path / "tree", {"go.mod": GO_MOD, "a.go": types("A>B")})
    graph(cache, tree=tree)
    write_tree(tree, {"b.go": types("C")})
    file = next(cache.iterdir())
    before = file.read_bytes()
    file.chmod(0o400)
    cache.chmod(0o500)
    done = run("graph", "--format", "json", "--cache-dir", cache, cwd=tree, preexec_fn=unprivileged)
    assert (done.returncode, done.stdout) == (0, graph(cache, "--no-cache", tree=tree).out)
    assert file.read_bytes() == before


def test_a_cache_that_another_run_has_locked_changes_nothing(cache):
    cold = graph(cache)
    with closing(sqlite3.connect(next(cache.iterdir()))) as database:
        database.execute("BEGIN EXCLUSIVE")
        assert graph(cache) == cold


@pytest.mark.parametrize("command", ["show ext.io/bbb.T.Run", "graph --level symbol --format json"])
def test_a_body_that_settles_the_name_of_an_absent_package(cache, tmp_path, command):
    head = 'package m\nimport ("ext.io/aaa"; "ext.io/bbb")\nvar V zzz.T\n'
    tree = write_tree(
        tmp_path / "tree", {"go.mod": GO_MOD, "b.go": "package m\nfunc F() { V.Run() }"}
    )
    for body in "aaa.X()", "bbb := aaa.X(); bbb.Y()":
        write_tree(tree, {"a.go": f"{head}func g() {{ {body} }}\n"})
        off = godeps_in(tree, *command.split(), "--no-cache")
        assert godeps_in(tree, *command.split(), "--cache-dir", cache) == off
