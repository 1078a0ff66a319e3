"""Renames by alias, names that are reused, and many renames at once."""

import itertools
import json
import random
import re

import pytest

from tests.support.repos import Repo, types


@pytest.fixture(params=["baseline", "against", "both"])
def passes(request, tmp_path, git):
    """Give a function that tells whether a change passes. A revision is source, or files."""

    def files(source):
        return source if isinstance(source, dict) else {"a.go": f"package m\n{source}\n"}

    def change(before, after):
        repo = Repo(tmp_path / str(next(numbers)), files(before))
        if request.param != "against":
            assert repo.godeps("baseline").code == 0
        repo.write(files(after))
        flags = [] if request.param == "baseline" else ["--against", "main"]
        done = repo.godeps("check", "--format", "json", *flags)
        assert done.code == (not json.loads(done.out)["passed"])
        return done.code == 0

    numbers = itertools.count()
    change.has_history = request.param != "baseline"
    return change


def shop(declared, used, *aliases):
    """Return a tangle in which the type that is declared under one name is used under another."""
    return "\n".join(
        [
            f"type Cart struct{{ items []{used}; order *Order }}",
            f"type Order struct{{ first *{used} }}",
            f"type {declared} struct{{ cart *Cart; order *Order; price int }}",
            *(f"type {alias}" for alias in aliases),
        ]
    )


STEPS = [
    shop("Item", "Item"),
    shop("Item", "Ware", "Ware = Item"),
    shop("Ware", "Item", "Item = Ware"),
    shop("Ware", "Ware", "Item = Ware"),
    shop("Ware", "Ware"),
    shop("Good", "Item", "Item = Ware", "Ware = Good"),
]


@pytest.mark.parametrize("start", range(len(STEPS)))
def test_any_step_of_a_rename_by_alias_passes_in_either_direction(passes, start):
    assert [step for step in STEPS if not passes(STEPS[start], step)] == []


def test_a_tangle_moves_to_another_package_behind_aliases(passes):
    aliases = 'package m\nimport "example.com/m/n"\ntype Cart = n.Bag\ntype Item = n.Ware\n'
    after = {"a.go": aliases, "n/n.go": types("Bag>Ware Ware>Bag", "n")}
    assert passes({"a.go": types("Cart>Item Item>Cart")}, after)


def test_a_list_names_itself_through_its_old_name(passes):
    after = "type Link struct{ next *Node }\ntype Node = Link"
    assert passes("type Node struct{ next *Node }", after) == passes.has_history


STORE = "type Store struct{ tx *Tx; dsn string }\ntype Tx struct{ s *Store }\n"


def store(name):
    return STORE.replace("Store", name)


@pytest.mark.parametrize(
    "after",
    [
        store("sqlStore") + "type Store interface{ Begin() *Tx }",
        store("storeImpl") + "type Store struct{ impl *storeImpl }",
        store("pg") + "type Store interface{ Close() error }\nfunc (*pg) Close() error",
    ],
)
def test_a_name_goes_to_another_type(passes, after):
    assert passes(STORE, after)


def test_a_struct_that_leaves_its_name_to_an_interface_may_change_its_fields(passes):
    changed = store("sqlStore").replace("dsn string", "url string; pool int")
    assert passes(STORE, changed + "type Store interface{ Close() error }")


def test_two_types_swap_names(passes):
    before = STORE + "type Pool struct{ c *Conn; size int }\ntype Conn struct{ p *Pool }"
    after = re.sub("Store|Pool", lambda m: "Pool" if m[0] == "Store" else "Store", before)
    assert passes(before, after) == passes.has_history


def test_a_type_takes_the_name_of_one_that_is_deleted(passes):
    before = store("StoreV2") + "type Store struct{ path string }"
    assert passes(before, STORE)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (types("A>B B>A"), types("A>Hook Hook>A B")),
        (types("A>B B>A C"), types("A>C C>A B")),
        (types("A>B B>A"), types("A>B B>A A>BImpl BImpl>A")),
        (types("A>B B>A C>D D>C"), types("A>B C>D D>C D>A") + "type B = C"),
        (
            types("A>X B>A C>A B>C") + "type X = B",
            types("A>X B>A C>A B>C A>Y") + "type X = C\ntype Y = B",
        ),
        (
            types("L A>X") + "type X = L[A]",
            types("L>A A>X") + "type X = L[A]",
        ),
    ],
)
def test_a_new_cycle_is_no_reuse_and_no_alias(passes, before, after):
    before, after = (
        re.sub(r"type (.) struct\{  \}\n(?=(?s:.*)type \1 =)", "", s) for s in (before, after)
    )
    assert not passes({"a.go": before}, {"a.go": after})


def test_history_tells_a_deleted_struct_from_an_alias(passes):
    found = passes({"a.go": types("A>B B>C C>A")}, {"a.go": types("A>C C>A")})
    assert found != passes.has_history


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Pb{}", "{}"),
        ("{}", "{}DTO"),
        ("HTTP{}", "Http{}"),
        ("My_{}", "My{}"),
        ("X{}", "{}"),
    ],
)
@pytest.mark.parametrize("form", ["struct{{ to{0} *{0} }}", "struct{{ *{0} }}", "[]{0}"])
def test_many_renames_at_once(passes, old, new, form):
    def source(pattern):
        ends = [[pattern.format(f"{side}{n}") for side in ("RQ", "Resp")] for n in range(80)]
        return "\n".join(f"type {a} {form.format(b)}\ntype {b} {form.format(a)}" for a, b in ends)

    assert passes(source(old), source(new))


@pytest.mark.parametrize("seed", range(12))
def test_random_renames_pass_and_hide_no_new_cycle(passes, seed):
    rng = random.Random(seed)
    stems = ["Cart", "Item", "Order", "User", "Price", "Shelf"]
    possible = list(itertools.permutations(stems, 2))
    ring = list(zip(stems, stems[1:] + stems[:1], strict=True))
    edges = {*ring, *rng.sample(possible, 4)}
    extra = rng.choice(sorted(set(possible) - edges))

    def source(edges, declared, used, more=()):
        lines = list(more)
        for stem in stems:
            fields = [f"f{stems.index(b)} *{used[b]}" for a, b in sorted(edges) if a == stem]
            own = f"a{stem}, b{stem} int"
            lines.append(f"type {declared[stem]} struct{{ {'; '.join([own, *fields])} }}")
        return "\n".join(lines)

    same = dict(zip(stems, stems, strict=True))
    declared, used, more = dict(same), dict(same), []
    for stem in rng.sample(stems, 4):
        name = rng.choice([f"Big{stem}", f"{stem.lower()}Impl", stem.upper()])
        way = rng.choice(["plain", "old alias", "new alias", "reuse"])
        declared[stem] = stem if way == "new alias" else name
        used[stem] = stem if way == "old alias" else name
        if way == "reuse":
            more.append(f"type {stem} interface{{ Close() error }}")
        elif way != "plain":
            more.append(f"type {used[stem]} = {declared[stem]}")
    before = source(edges, same, same)
    assert passes(before, source(edges, declared, used, more))
    assert not passes(before, source({*edges, extra}, declared, used, more))


def test_the_baseline_follows_each_step_and_keeps_its_comments(tmp_path, git):
    repo = Repo(tmp_path, {"a.go": f"package m\n{STEPS[0]}"})
    repo.godeps("baseline")
    file = tmp_path / "godeps.baseline"
    reused = shop("wareImpl", "wareImpl", "Ware interface{}")
    for number, step in enumerate([*STEPS[1:], STEPS[4], reused]):
        marks = (f"note-{number}-{n}." for n in itertools.count())
        lines = file.read_text().splitlines()
        noted = [f"# {next(marks)}\n{x}" if x.startswith("type ") else x for x in lines]
        file.write_text("\n".join(noted) + "\n")
        notes = set(re.findall(r"note-\S+", file.read_text()))
        repo.write({"a.go": f"package m\n{step}"})
        assert "left out" not in repo.godeps("baseline").err
        assert set(re.findall(r"note-\S+", file.read_text())) == notes
        assert repo.godeps("check", "--strict").code == 0
