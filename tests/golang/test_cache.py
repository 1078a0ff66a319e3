import os
import random
import shutil
import sqlite3
import subprocess
import sys

import pytest

from godeps.golang import reader
from godeps.golang.factcache import FactCache
from godeps.golang.facts import Detail
from godeps.sources.cache import Cache
from tests.support.repos import godeps_in, types
from tests.support.trees import FIXTURE, GO_MOD, write_tree


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def parsed(monkeypatch):
    sources, read_facts = [], reader.read_facts
    monkeypatch.setattr(reader, "read_facts", lambda *a: sources.append(a[0]) or read_facts(*a))
    return sources


def graph(cache, *flags, tree=FIXTURE):
    done = godeps_in(tree, "graph", "--format", "json", "--cache-dir", cache, *flags)
    assert done.code == 0, done.err
    return done


@pytest.mark.parametrize("detail", [Detail.NAMES, Detail.SIGNATURES | Detail.BODIES])
def test_facts_come_back_as_they_went_in(cache, detail):
    sources = [path.read_bytes() for path in FIXTURE.rglob("*.go")] + [b"package \xff\nfunc {"]
    facts = [reader.read_facts(source, detail) for source in sources]
    store = FactCache(cache, detail)
    for number, one in enumerate(facts):
        store.put(str(number), one)
    store.close()
    assert [repr(store.get(str(number))) for number in range(len(facts))] == list(map(repr, facts))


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


def test_a_damaged_cache_heals(cache, parsed):
    graph(cache)
    next(cache.iterdir()).write_bytes(b"not a database" * 100)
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
    assert {run.communicate()[0] for run in runs} == {graph(cache, "--no-cache").out}


def test_the_oldest_entries_make_room(cache):
    store, rng = Cache(cache, max_bytes=200_000), random.Random(0)
    for number in range(100):
        store.put(str(number), rng.randbytes(10_000))
        store.close()
    assert (store.get("0"), len(store.get("99"))) == (None, 10_000)
    assert next(cache.iterdir()).stat().st_size < 250_000
