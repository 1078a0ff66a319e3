"""What holds for every plan, on random packages."""

import re
from itertools import combinations
from random import Random

import networkx
import pytest

from godeps.errors import GodepsError
from godeps.split.model.package import MustLink
from godeps.split.planner import plan_split
from tests.split.models import model_of

STEMS = ("cart", "Order", "tax", "Stock", "ship", "func", "len")


def random_case(random):
    names = [f"{random.choice(STEMS)}N{i}" for i in range(random.randint(4, 70))]
    pairs = set()
    for _ in range(random.randint(0, 2 * len(names))):
        low, high = sorted(random.sample(range(len(names)), 2))
        pairs.add(
            (names[low], names[high]) if random.random() < 0.04 else (names[high], names[low])
        )

    def groups():
        return [
            sorted(random.sample(names, random.randint(2, 3))) for _ in range(random.randrange(3))
        ]

    return names, pairs, groups(), groups(), groups()


@pytest.mark.parametrize("seed", range(40))
def test_a_plan_places_everything_and_keeps_every_rule(seed):
    random = Random(seed)
    names, pairs, linked, together, apart = random_case(random)
    model = model_of(names, pairs, [MustLink("const", tuple(group)) for group in linked])
    wanted = random.choice([None, None, 2, 4, 7])
    pins = [[",".join(group) for group in groups] for groups in (together, apart)]
    forced = networkx.DiGraph(list(pairs))
    forced.add_nodes_from(names)
    for group in linked + together:
        networkx.add_cycle(forced, group)
    knots = list(networkx.strongly_connected_components(forced))
    if any(len(knot.intersection(group)) > 1 for knot in knots for group in apart):
        with pytest.raises(GodepsError, match="cannot be in different packages"):
            plan_split(model, wanted, *pins)
        return

    plan = plan_split(model, wanted, *pins)

    assert sorted(member for part in plan.parts for member in part.members) == sorted(names)
    home = plan.part_of()
    order = [part.name for part in plan.parts]
    assert len(set(order)) == len(order)
    assert all(re.fullmatch("[a-z][a-z0-9]*", name) for name in order)
    assert not {"func", "len", *names}.intersection(order)
    assert all(order.index(home[a]) >= order.index(home[b]) for a, b in pairs)
    for part in plan.parts:
        assert set(part.imports) == {home[b] for a, b in pairs if home[a] == part.name} - {
            part.name
        }
        used = {b for a, b in pairs if home[b] == part.name != home[a]}
        assert {found.name for found in part.exports} == {
            name for name in used if name[0].islower()
        }
    assert all(len({home[name] for name in group}) == 1 for group in linked + together)
    assert all(home[a] != home[b] for group in apart for a, b in combinations(group, 2))
    if wanted and not apart:
        assert len(order) == min(wanted, len(knots))
    if not wanted and max(map(len, knots)) <= 0.6 * len(names):
        assert max(len(part.members) for part in plan.parts) <= 0.6 * len(names)


def test_planted_clusters_are_found_in_one_shuffled_file():
    random = Random(1)
    clusters = [[f"{stem}N{i}" for i in range(20)] for stem in STEMS[:4]]
    pairs = {(c[i], c[random.randrange(i)]) for c in clusters for i in range(1, 20) for _ in "abcd"}
    pairs |= {(cluster[-1], clusters[0][0]) for cluster in clusters[1:]}
    names = [name for cluster in clusters for name in cluster]
    model = model_of(random.sample(names, len(names)), pairs, per_file=len(names))

    plan = plan_split(model)

    assert {frozenset(part.members) for part in plan.parts} == set(map(frozenset, clusters))


def test_a_knot_is_reported_with_the_cut_that_halves_it():
    left, right = ([f"{stem}N{i}" for i in range(8)] for stem in STEMS[:2])
    pairs = {(a, b) for side in (left, right) for a in side for b in side if a != b}
    pairs |= {(name, left[1]) for name in right} | {(left[0], right[0])}

    plan = plan_split(model_of([*left, *right, "a", "b", "c", "d"], pairs))

    (knot,) = plan.knots
    first = knot.cuts[0]
    assert knot.tangle == 16
    assert [(edge.source, edge.target) for edge in first.references] == [(left[0], right[0])]
    assert (len(first.freed), first.declarations_left) == (8, 8)
    assert "too-large" in [caution.code for caution in plan.cautions]
